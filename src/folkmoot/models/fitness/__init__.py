"""A short examination of a model, on probes whose answers nobody would dispute."""
