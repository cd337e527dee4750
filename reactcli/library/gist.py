"""What the embedder reads of a chunk. Its time goes by the token, and digits tell it little.

A gist's vector lies close to that of the whole chunk, so a library may hold both kinds. Prose stays
whole: without its small words, its punctuation or its numbers, search loses pages.
"""

from reactcli.document.tables import BAR


def gist(text: str) -> str:
    """Without the cells that are only numbers. If nothing is left, it stays whole."""
    return " ".join(word for line in text.split("\n") for word in _worded(line).split()) or text


def _worded(line: str) -> str:
    if BAR not in line:
        return line
    return " ".join(cell for cell in line.split(BAR) if any(map(str.isalpha, cell)))
