"""Lists of references. Their titles sound like findings, and are none of the document's."""

from reactcli import language

_HEADING = language.pattern(lambda lexicon: lexicon.bibliography)
_CITING = language.pattern(lambda lexicon: lexicon.citing)


def is_bibliography(section: str) -> bool:
    return bool(_HEADING.fullmatch(section.rpartition(" / ")[2]))


def is_asked_for(query: str) -> bool:
    return bool(_CITING.search(query))
