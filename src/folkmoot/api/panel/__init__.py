"""The expert panel, on a hypothesis or on a finished study."""
