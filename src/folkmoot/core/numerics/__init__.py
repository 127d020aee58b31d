"""The few numerical functions that NumPy and the standard library lack.

They keep SciPy, and its size, out of an install. The tests hold each of them to SciPy's.
"""
