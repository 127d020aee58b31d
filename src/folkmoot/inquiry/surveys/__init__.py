"""One question to whole groups, tallied over the runs."""
