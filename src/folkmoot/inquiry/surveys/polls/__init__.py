"""Answers by segment, forecast from a question's words and from past polls."""
