"""Which sentences of a text are claims, and the things that each of them states."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from reactcli import language
from reactcli.document.blocks import ITEM, Kind, Page, block_at
from reactcli.document.cells import cells
from reactcli.document.tables import Table, is_blank
from reactcli.facts.numbers import numbers_in
from reactcli.language.directions import MOVE
from reactcli.language.logic import answered
from reactcli.language.sentences import Span
from reactcli.language.wording import wording
from reactcli.language.words import STOP_WORDS

MAX_TITLE = 8
"""Words. A longer line with no full stop is a sentence that lacks one."""
MAX_SUBJECT = 7
_JOINS = language.pattern(lambda lexicon: lexicon.joins)
_ADVISES = language.pattern(lambda lexicon: lexicon.advises)
_BECAUSE = language.pattern(lambda lexicon: lexicon.because)
_LETTERHEAD = language.pattern(lambda lexicon: lexicon.letterhead)
_PRONOUNS = language.meanings(lambda lexicon: lexicon.pronouns)
_REPORTS = language.listed(lambda lexicon: lexicon.reports)
_COPULAS = language.listed(lambda lexicon: lexicon.copulas)
_VERBS = {*_REPORTS, *_COPULAS, *language.listed(lambda lexicon: lexicon.auxiliaries)}
_REPLIES = language.listed(lambda lexicon: (*lexicon.agrees, *lexicon.disagrees))
_YES_OR_NO = re.compile(rf"(?:{language.any_of(_REPLIES)})(?:[,.!:] *|$)", re.IGNORECASE)
_OPENING = re.compile(r"(?:[^, ]+(?: [^, ]+){0,3}, )?")
"""As in "Under Article 33, it must…". A longer one has a subject of its own."""


@dataclass(frozen=True)
class Statement:
    """One of the things that a sentence states."""

    span: Span
    text: str
    """With a pronoun's subject in its place."""
    given: str = ""
    """What its sentence has said before it. It is read as carrying on from that."""
    asked: str = ""
    """The question, if it is a reply of a few words that states nothing without that."""

    @property
    def whole(self) -> str:
        said = self.given + self.text
        return answered(self.asked, said) if self.asked else said


@dataclass(frozen=True)
class Sentence:
    span: Span
    statements: tuple[Statement, ...]

    @property
    def text(self) -> str:
        last = self.statements[-1]
        return last.whole if last.given else " ".join(one.text for one in self.statements)


def read(page: Page) -> tuple[list[Sentence], list[Span]]:
    """Its claims, and what is no claim: headings, questions, comments and the writer's advice."""
    claims, skipped, subjects = list[Sentence](), list[Span](), _Subjects()
    for piece in page.pieces:
        start, end = span = _trimmed(page.text, piece)
        text, block = page.text[start:end], block_at(page.blocks, end - 1)
        if not any(map(str.isalnum, text)):
            continue
        if block and block.table:
            if statements := _cells(block.table, piece):
                claims.append(Sentence(span, statements))
            else:
                skipped.append(span)
        elif (block and block.kind in (Kind.HEADING, Kind.NOTE)) or _is_no_claim(page.text, span):
            skipped.append(span)
        else:
            claims.append(Sentence(span, _statements(text, start, subjects)))
            subjects.note(claims[-1].text)
    return claims, skipped


def is_bare(text: str, figures: int) -> bool:
    """It gives its figures and their units alone."""
    return sum(word.isalpha() for word in wording(text).words) <= figures


def as_reply(sentence: Sentence, question: str) -> Sentence:
    """The first sentence of an answer. "Maria Okafor" and "Yes" lean on their question."""
    first, *rest = sentence.statements
    said, asked = wording(first.text).words, wording(question).words
    if opening := _YES_OR_NO.match(first.text):
        if len(said) > 1:  # what follows says it in full
            return replace(
                sentence, statements=(replace(first, text=first.text[opening.end() :]), *rest)
            )
    elif (len(said & asked) > 1 and said - asked) or (  # with no word of its own, it is a choice
        subject_of(first.text) and first.text.split()[0].lower() not in _PRONOUNS
    ):
        return sentence
    return replace(sentence, statements=(replace(first, asked=question), *rest))


def _cells(table: Table, row: Span) -> tuple[Statement, ...]:
    """Each cell of a row says something of its label and its header."""
    found = []
    for cell in cells(table):
        is_body = cell.row >= table.header_rows and cell.column and not is_blank(cell.text)
        if is_body and cell.start is not None and row[0] <= cell.start < row[1]:
            text = f"{table.lines[cell.row][0].text}, {' '.join(cell.above)}: {cell.text}"
            found.append(Statement((cell.start, cell.start + len(cell.text)), text))
    return tuple(found)


def _trimmed(text: str, span: Span) -> Span:
    """Without the space around it, or the mark of a list's item."""
    start, end = span
    start += len(text[start:end]) - len(text[start:end].lstrip())
    mark = ITEM.match(text, start, end) or re.compile("#+ ").match(text, start, end)
    start = mark.end() if mark else start
    return end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip())


def _is_no_claim(text: str, span: Span) -> bool:
    start, end = span
    sentence = text[start:end]
    if sentence.rstrip("\"”')").endswith(("?", "？")) and not re.search('["“]', sentence):
        return True
    if advice := _ADVISES.search(sentence):
        reason = _BECAUSE.search(sentence)
        return not (reason or numbers_in(sentence[: advice.start()]))
    if numbers_in(sentence) and not _LETTERHEAD.match(sentence):
        return False
    leading = text[text.rfind("\n", 0, start) + 1 : start]
    opens_line = not leading.strip()
    if (
        not any(map(str.isalpha, leading))
        and len(sentence.split()) <= 2
        and text[end:].partition("\n")[0].strip()
    ):
        return True  # a heading that runs into its paragraph
    is_short = len(sentence.split()) <= MAX_TITLE and not _VERBS & {*sentence.split()}
    heads = is_short and sentence[-1] not in '.!。"”' and bool(text[end:].strip())
    return opens_line and bool(heads or _LETTERHEAD.match(sentence))


def parts(sentence: str) -> list[Span]:
    """The spans of the things that it states."""
    found, start = [], 0
    for join in _JOINS.finditer(sentence):
        before, after = sentence[start : join.start()], sentence[join.end() :]
        is_inside = before.count("(") > before.count(")") or before.count('"') % 2
        is_whole = _states(before) and before.split()[-1].lower() not in {*STOP_WORDS, *_VERBS}
        # As in "ropes, nets, and spare sails".
        ends_list = after.startswith("and ") and not _states(before.rpartition(", ")[2])
        if is_whole and _states(after) and not (is_inside or ends_list):
            found.append((start, join.start()))
            start = join.end()
    return [*found, (start, len(sentence))]


def _statements(sentence: str, at: int, subjects: "_Subjects") -> tuple[Statement, ...]:
    (_, end), *later = parts(sentence)
    opening = subjects.resolved(sentence[:end])
    return (
        Statement((at, at + end), opening),
        *(Statement((at + a, at + b), sentence[a:b], opening + sentence[end:a]) for a, b in later),
    )


def _states(text: str) -> bool:
    return len(text.split()) > 2 and bool(wording(text).words)


class _Subjects:
    """What "it" stands for."""

    def __init__(self) -> None:
        self._last = ""
        self._actor = ""
        """The last that was no amount. In "Sales were 5. It spent 3", sales spent nothing."""

    def note(self, sentence: str) -> None:
        self._last = subject_of(sentence)
        verb = sentence.partition(self._last or " ")[2].split()[:1]
        is_amount = numbers_in(sentence) and verb and (verb[0] in _COPULAS or MOVE.match(verb[0]))
        self._actor = self._actor if is_amount else self._last

    def resolved(self, text: str) -> str:
        opening = _OPENING.match(text)
        for at in (0, opening.end() if opening else 0):
            word, _, rest = text[at:].partition(" ")
            ending = _PRONOUNS.get(word.lower())
            acts = ending or rest.partition(" ")[0] in _REPORTS
            subject = self._actor if acts else self._last
            if subject and ending is not None:
                return f"{text[:at]}{subject}{ending} {rest}"
        return text


def subject_of(sentence: str) -> str:
    """The words before its verb, where English makes that plain. Else nothing."""
    opening = _OPENING.match(sentence)
    for at in dict.fromkeys((0, opening.end() if opening else 0)):
        words = sentence[at:].split()[: MAX_SUBJECT + 1]
        for count, (last, word) in enumerate(pairwise(words), 1):
            if last.endswith(","):
                break
            follows_noun = bool(wording(last).words) and not last.endswith(("'s", "’s"))
            is_inflected = word.islower() and (word.endswith("ed") or MOVE.fullmatch(word))
            is_name = last.isupper() or (count > 1 and last[0].isupper())
            follows_name = is_name and len(last) > 1 and word.islower() and word[-1] == "s"
            if word in _VERBS or (follows_noun and is_inflected) or follows_name:
                return " ".join(words[:count])
    return ""
