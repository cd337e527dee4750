"""Tables of contents."""

import re
from itertools import pairwise


def is_contents(text: str) -> bool:
    """A list of titles with their pages, which says where a thing is and never what it is."""
    lines = [line for line in text.splitlines() if line.strip()]
    short = (line for line in lines if line[-1].isdecimal() and len(line) < 300)
    ends = [re.match(r"(?:\D*\d\S* )?\D+[ |…](\d{1,3})$", line) for line in short]
    pages = [int(end[1]) for end in ends if end]
    rising = sum(a <= b for a, b in pairwise(pages))
    return len(pages) >= max(4, 0.6 * len(lines)) and rising >= 0.9 * (len(pages) - 1)
