"""`check`: every figure of a memo, traced to its page."""
