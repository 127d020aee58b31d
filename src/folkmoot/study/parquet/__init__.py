"""Parquet files of whole numbers and names, written and read a part at a time."""
