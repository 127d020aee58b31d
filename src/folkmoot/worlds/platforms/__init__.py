"""Two linked social platforms with one population."""
