"""Pages from Markdown, for tests that need no file."""

from dataclasses import replace

from reactcli.document.drafts import draft
from reactcli.facts.of_document import understand
from reactcli.facts.packing import pack
from reactcli.facts.passages import Passage


def table(*rows, header="| 2024 | 2023", title=""):
    """A row with no bar gets the figures of its place: 101 and 91, 102 and 92, and so on."""
    lines = [row if "|" in row else f"{row} | {101 + n} | {91 + n}" for n, row in enumerate(rows)]
    return "\n".join([f"# {title}" if title else "", *(f"| {line} |" for line in (header, *lines))])


def understood(*texts, language="English"):
    return understand([replace(draft(t), number=n) for n, t in enumerate(texts, 1)], language)


def facts_of(text):
    return understood(text).facts[0]


def passage_of(text, language="English"):
    """With stored facts, as a library gives it."""
    profile, [page], [facts] = understood(text, language=language)
    whole = Passage("a.pdf", 1, None, page.text, version=page.version, blocks=page.blocks)
    return replace(whole, calendar=profile.calendar, offset=0, packed_facts=pack(facts))
