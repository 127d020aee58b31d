"""Rehearse a decision on a simulated society."""
