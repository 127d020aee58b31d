"""Follow graphs as data: how they are measured, and how a user's own is read and fitted."""
