"""Run a scenario many times, and estimate from the runs."""
