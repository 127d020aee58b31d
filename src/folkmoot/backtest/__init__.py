"""Forecasts, scored against what really happened."""
