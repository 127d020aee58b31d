"""Compile evidence and a question into a scenario."""
