"""The vocabulary: blocks, tables, quantities, passages and words. Nothing here does I/O."""
