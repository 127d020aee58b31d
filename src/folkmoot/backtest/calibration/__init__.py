"""Fit the platforms to real cascades, and narrow a study by the first hours of an event."""
