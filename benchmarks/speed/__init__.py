"""The figures of docs/speed.md, from one run. Needs Linux."""
