"""Words and rules with their places, to paragraphs and tables. Start with `compose.py`."""
