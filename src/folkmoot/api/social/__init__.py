"""Who knows what, the guard, and the bridge to a chat host."""
