"""Fitting the platforms' priors to real cascades."""
