"""Bring a scenario up to date with what its user changed, and redo nothing else."""
