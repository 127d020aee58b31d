"""The crowd as arrays, stepped in compiled code."""
