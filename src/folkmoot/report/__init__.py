"""Cited claims, charts and pages."""
