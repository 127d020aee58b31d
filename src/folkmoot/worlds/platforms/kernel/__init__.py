"""One round on the two platforms, in compiled code."""
