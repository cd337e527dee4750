"""`extract`: named figures from each of many reports."""
