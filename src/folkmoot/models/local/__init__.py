"""The back end that needs no key: three small encoders on the CPU."""
