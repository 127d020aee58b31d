"""How far a post spreads."""
