"""Commands that question the report and its runs."""
