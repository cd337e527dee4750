"""Text from stdin. A pipe's bytes are decoded as a file's are."""

import sys

from reactcli.textfiles import decode

BYTES_A_CHARACTER = 4
"""At most, in any encoding that is read."""


def read(limit: int) -> str:
    """All of it, or else something over `limit` characters."""
    return decode(sys.stdin.buffer.read(BYTES_A_CHARACTER * (limit + 2)))


def read_line() -> str:
    """Empty at the end of the input."""
    return decode(sys.stdin.buffer.readline())
