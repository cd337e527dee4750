"""What the embedder reads of a chunk. Its time goes by the token, and many tokens tell it little.

Keywords and facts find the numbers and the small words. A gist's vector lies close to that of the
whole chunk, so a library may hold both kinds.
"""

from reactcli.language.words import STOP_WORDS

PUNCTUATION = '.,;:()"“”[]|•'


def gist(text: str) -> str:
    """Its words and its years, in order. A chunk that has none stays whole."""
    words = (word.strip(PUNCTUATION) for word in text.split())
    return " ".join(filter(_tells, words)) or text


def _tells(word: str) -> bool:
    if not any(map(str.isalpha, word)):
        return len(word) == 4 and word.isdigit()
    is_abbreviation = len(word) > 1 and word.isupper()  # such as WHO and IT
    return is_abbreviation or word.lower() not in STOP_WORDS
