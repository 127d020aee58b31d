"""Modules, their configs, and the studies of their worlds."""
