"""The `forecast` and `backtest` commands."""

from folkmoot.cli.forecasts import app, calibration, messages, network, spread, surveys  # noqa: F401
