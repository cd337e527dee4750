"""Question sets, measures and the classic baseline."""
