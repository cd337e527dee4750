"""Work over many documents or runs."""
