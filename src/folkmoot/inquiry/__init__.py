"""Questions to a finished study: interviews, surveys, and its runs as evidence."""
