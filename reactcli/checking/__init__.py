"""Sentence to claims to findings, against passages. No I/O and no chat model."""
