"""The tasks, done by a chat model."""
