"""Societies of mind, and committees of them."""
