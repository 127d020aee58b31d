"""A back end that calls no model, and counts what a real one would be asked.

What the ledger holds is answered from it. The rest gets the mock's guess, so that the real
pipeline runs to its end and the estimate cannot drift from it.
"""
