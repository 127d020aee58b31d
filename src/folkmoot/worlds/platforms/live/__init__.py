"""Live voices: a model moves the principals, and the crowd reads what they write."""
