"""A short note in which every sentence has a source and has been checked."""
