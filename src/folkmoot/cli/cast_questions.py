"""Commands that question the cast."""
