"""What the embedder reads of a chunk. Its time goes by the token, and many tokens tell it little.

A gist's vector lies close to that of the whole chunk, so a library may hold both kinds. To drop the
punctuation and the numbers of prose as well would save more, and lose questions in other languages.
"""

from reactcli.document.tables import BAR
from reactcli.language.words import STOP_WORDS


def gist(text: str) -> str:
    """Without small words, and cells that are only numbers. If nothing is left, it stays whole."""
    words = (word for line in text.split("\n") for word in _worded(line).split())
    return " ".join(filter(_tells, words)) or text


def _worded(line: str) -> str:
    if BAR not in line:
        return line
    return " ".join(cell for cell in line.split(BAR) if any(map(str.isalpha, cell)))


def _tells(word: str) -> bool:
    is_abbreviation = len(word) > 1 and word.isupper()  # such as WHO and IT
    return is_abbreviation or word.lower() not in STOP_WORDS
