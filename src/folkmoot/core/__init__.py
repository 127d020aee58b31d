"""The nouns, task protocols and errors that every layer shares."""
