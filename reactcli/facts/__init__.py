"""Numbers with their meaning and identity, the matcher of their labels, and formulas over them."""
