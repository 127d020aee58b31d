"""Which message draws the most response."""
