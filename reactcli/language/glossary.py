"""The lines of financial statements, and which of them some words name, in any language.

A lexicon gives each line's names, parted by commas. The words of a name may come in any order, and
fillers such as "of" and "total" do not count:

    gross profit/loss      "gross", and one or both of the others
    cash [equivalents]     what is in brackets may be there or not
    attributable to *      any other words may follow, such as a company's name

Korean names are written without spaces, and matched whatever the spacing.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from reactcli.language import LEXICONS
from reactcli.language.lexicon import Lexicon
from reactcli.language.wording import core, joined
from reactcli.language.words import UNSPACED_CHARACTER, fold, stem, terms

KINDS = INCOME, BALANCE, CASH_FLOW = "income", "balance", "cash flow"
LONGEST_NAME = 8
"""Words."""


class Line(NamedTuple):
    name: str
    statements: tuple[str, ...]
    """The kinds of statement that give it. The first is its home."""
    is_cost: bool = False
    """Money that goes out, or is owed. Reports print it with either sign."""


def _lines(names: str, *statements: str, is_cost: bool = False) -> dict[str, Line]:
    return {name: Line(name, statements, is_cost) for name in names.split(", ")}


LINES = (
    _lines("revenue, total income, gross profit, operating profit, finance income", INCOME)
    | _lines("net interest income, profit before tax, owners' profit", INCOME)
    | _lines("net profit", INCOME, CASH_FLOW, BALANCE)  # in German accounts, a part of equity
    | _lines("minorities' profit, comprehensive income", INCOME)
    | _lines("basic EPS, diluted EPS, dividends per share", INCOME, CASH_FLOW)
    | _lines("cost of sales, research, overheads, administration, selling", INCOME, is_cost=True)
    | _lines("staff costs, materials, operating expenses", INCOME, is_cost=True)
    | _lines("finance costs, income tax", INCOME, is_cost=True)
    | _lines("depreciation and amortisation", CASH_FLOW, INCOME, is_cost=True)
    | _lines("cash, receivables, inventories, current assets, fixed assets, goodwill", BALANCE)
    | _lines("intangible assets, non-current assets, total assets", BALANCE)
    | _lines("payables, current liabilities, long-term debt", BALANCE, is_cost=True)
    | _lines("non-current liabilities, total liabilities", BALANCE, is_cost=True)
    | _lines("share capital, retained earnings, equity", BALANCE)
    | _lines("owners' equity, minorities' equity, equity and liabilities", BALANCE)
    | _lines("operating cash flow, investing cash flow, financing cash flow", CASH_FLOW)
    | _lines("capital expenditure, dividends paid, buybacks", CASH_FLOW, is_cost=True)
    | _lines("share-based pay, interest paid, tax paid", CASH_FLOW, is_cost=True)
)

_PER_SHARE = ("basic EPS", "diluted EPS", "dividends per share")
WITHOUT_MINORITIES = {
    "net profit": "owners' profit",
    "owners' profit": "net profit",
    "equity": "owners' equity",
    "owners' equity": "equity",
}
"""Lines that are the same figure in a group with no minority shareholders."""
_TITLES = {
    kind: re.compile(
        "|".join(one.statements[kind] for one in LEXICONS.values() if one.statements), re.IGNORECASE
    )
    for kind in KINDS
}


class Named(NamedTuple):
    lines: tuple[Line, ...]
    """One, or for a measure such as a margin, those that it is worked out from."""
    language: str
    is_measure: bool = False

    @property
    def line(self) -> Line:
        return self.lines[0]


class _Name(NamedTuple):
    needs: tuple[frozenset[str], ...]
    """At least one word of each."""
    allows: frozenset[str]
    is_open: bool
    meaning: Named

    def fits(self, words: list[str], openly: bool) -> bool:
        if not all(choice.intersection(words) for choice in self.needs):
            return False
        if self.is_open and openly:
            last = next(at for at, word in enumerate(words) if word in self.needs[-1])
            words = words[:last]
        return self.allows.issuperset(words)


def _tokens(text: str, lexicon: Lexicon) -> list[str]:
    """Its words, or for Korean its letters as one word."""
    if not lexicon.stemmer:
        return ["".join(filter(str.isalpha, fold(text)))]
    found = terms(joined(text).replace("-", " "))
    return [term for term in found if len(term) > 1 or term.isdigit()]


def _words(text: str, lexicon: Lexicon) -> list[str]:
    tokens = _tokens(text, lexicon)
    return [stem(token, lexicon.stemmer) for token in tokens] if lexicon.stemmer else tokens


@cache
def _unimportant(language: str) -> frozenset[str]:
    lexicon = LEXICONS[language]
    words = " ".join({*lexicon.fillers, *lexicon.function_words} - lexicon.qualifiers)
    return frozenset(_words(words, lexicon)) if lexicon.stemmer else frozenset()


def _parsed(written: str, lexicon: Lexicon, meaning: Named) -> _Name:
    """A filler counts where a name spells it out: total income is more than income."""
    required, _, optional = written.replace("*", "").partition("[")
    optional, _, rest = optional.partition("]")
    idle = lexicon.function_words - lexicon.qualifiers
    parts = [part for part in f"{required} {rest}".split() if fold(part) not in idle]
    needs = tuple(frozenset(_words(part.replace("/", " "), lexicon)) for part in parts)
    allows = _unimportant(lexicon.name).union(*needs, _words(optional, lexicon))
    return _Name(needs, allows, "*" in written, meaning)


@cache
def _names(language: str) -> dict[str, list[_Name]]:
    """By each word that they need."""
    lexicon = LEXICONS[language]
    meanings = [
        (names, Named((LINES[line],), language)) for line, names in lexicon.glossary.items()
    ] + [
        (names, Named(tuple(LINES[line] for line in lines.split(", ")), language, True))
        for names, lines in lexicon.measures.items()
    ]
    found: dict[str, list[_Name]] = defaultdict(list)
    for names, meaning in meanings:
        for name in (_parsed(written, lexicon, meaning) for written in names.split(", ")):
            for word in frozenset().union(*name.needs):
                found[word].append(name)
    return dict(found)


def _meanings(words: list[str], language: str, openly: bool = True) -> list[Named]:
    """Best first: an open name such as "attributable to *" yields to one that is spelled out."""
    names = _names(language)
    fitting = [name for word in words for name in names.get(word, ()) if name.fits(words, openly)]
    fitting.sort(key=lambda name: (name.is_open, -len(name.needs)))
    return list(dict.fromkeys(name.meaning for name in fitting))


def _lexicons(text: str) -> list[Lexicon]:
    is_unspaced = bool(UNSPACED_CHARACTER.search(text))
    return [one for one in LEXICONS.values() if one.glossary and bool(one.stemmer) != is_unspaced]


@lru_cache(maxsize=50_000)
def named_by(label: str) -> tuple[Named, ...]:
    """What a whole label or field names, best first. What it says in passing is first taken as a
    part of it, since that may matter: "Earnings per share (diluted)"."""
    for text in dict.fromkeys([label, core(label)]):
        for lexicon in _lexicons(text):
            if found := _meanings(_words(text, lexicon), lexicon.name):
                return tuple(found)
    return ()


def of_row(label: str, group: str = "") -> Named | None:
    """The line that a row is. "Diluted" is completed by the label that it stands under."""
    own, above = _line_named_by(label), _line_named_by(group)
    if own and above and above.line.name in _PER_SHARE and own.line.name not in _PER_SHARE:
        return above if own.line.name in WITHOUT_MINORITIES else None  # "Net income", per share
    return own or (_line_named_by(f"{core(group)} {label}") if group and label else None)


def _line_named_by(label: str) -> Named | None:
    return next((one for one in named_by(label) if not one.is_measure), None)


@lru_cache(maxsize=5000)
def named_in(sentence: str) -> dict[Named, str]:
    """The lines and measures that stretches of a sentence name, each with its words. The longest
    stretch wins, so "cost of sales" does not name revenue too."""
    found: dict[Named, str] = {}
    for lexicon in _lexicons(sentence):
        taken: set[int] = set()
        for stretch, text, words in _stretches(sentence, lexicon):
            if taken.isdisjoint(stretch) and (meant := _meanings(words, lexicon.name, False)):
                found = dict.fromkeys(meant, text) | found
                taken.update(stretch)
    return found


def _stretches(sentence: str, lexicon: Lexicon) -> Iterator[tuple[range, str, list[str]]]:
    """Longest first: each one's place, text and stems. One ends with a word that counts."""
    tokens, words = _tokens(sentence, lexicon), _words(sentence, lexicon)
    if not lexicon.stemmer:
        for name in sorted(_names(lexicon.name), key=len, reverse=True):
            if (at := tokens[0].find(name)) >= 0:
                yield range(at, at + len(name)), name, [name]
        return
    for size in range(min(LONGEST_NAME, len(words)), 0, -1):
        for at in range(len(words) - size + 1):
            is_whole = tokens[at] not in lexicon.function_words
            if is_whole and words[at + size - 1] not in _unimportant(lexicon.name):
                yield range(at, at + size), " ".join(tokens[at : at + size]), words[at : at + size]


def statements_in(text: str) -> list[str]:
    """The kinds of statement whose title it holds."""
    return [kind for kind, title in _TITLES.items() if title.search(text)]


@cache
def plain_names(language: str) -> dict[Line, list[str]]:
    """Each line's names as plain words, the usual one first."""
    own = LEXICONS[language].glossary if language in LEXICONS else {}
    return {
        LINES[line]: [plain for name in names.split(", ") for plain in _spellings(name)]
        for line, names in own.items()
    }


def _spellings(name: str) -> list[str]:
    """With each of its choices in turn, and once with all its optional words."""
    choices = [part.split("/") for part in re.sub(r"\[.*?\]|\*", "", name).split()]
    turns = range(max(map(len, choices)))
    found = [" ".join(words[turn % len(words)] for words in choices) for turn in turns]
    optional = re.findall(r"\[(.*?)\]", name)
    return [text.lower() for text in found + [f"{found[0]} {words}" for words in optional]]
