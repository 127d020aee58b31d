"""Chapters by a chat model with tools. Code checks each sentence before it is kept."""
