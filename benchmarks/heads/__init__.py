"""Fit and cross-validate the local back end's heads."""
