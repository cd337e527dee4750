"""`diff`: what changed between two documents. Start with `comparison.py`."""
