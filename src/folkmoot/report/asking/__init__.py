"""Answers to a reader's questions, from a finished study."""
