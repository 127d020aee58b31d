"""The command that tests a model."""
