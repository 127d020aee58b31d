"""Forecasts, their backtests, and fitting to past cases."""
