"""What reactcli knows of one language. Each language is a module here that has a LEXICON."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    """Words are in lower case, and match in any. A pattern is a regular expression."""

    name: str
    decimal: str = ""
    """The decimal mark of its writers, if they agree on one."""
    function_words: frozenset[str] = frozenset()
    """Its commonest words, without accents. They tell the language of a text."""
    abbreviations: frozenset[str] = frozenset()
    """Their full stop ends no sentence."""
    months: tuple[str, ...] = ()
    endings: frozenset[str] = frozenset()
    """Particles and endings, which never stand alone."""

    number_words: Mapping[str, int] = field(default_factory=dict)
    scales: Mapping[str, int] = field(default_factory=dict)
    """Powers of ten."""
    numerals: Mapping[str, int] = field(default_factory=dict)
    """Characters for powers of ten, which combine: 백만 is a million."""
    currencies: Mapping[str, str] = field(default_factory=dict)
    """To the ISO code, or to the sign where several currencies share a name."""
    hundredths: Mapping[str, str] = field(default_factory=dict)
    """Small change, to the currency that it is of unless its table says otherwise."""
    counters: tuple[str, ...] = ()
    """What is counted or measured, where a label gives it as its unit: "(tonnes)"."""
    unit_is: tuple[str, ...] = ()
    """Words that lead to a unit: "in", "단위"."""

    counts: str = ""
    """A pattern for the label of a count or a ratio, which no table's scale applies to."""
    shares: str = ""
    """A pattern for the label of a number of shares."""
    per_share: str = ""
    """A pattern for the label of an amount for one share."""
    rates: str = ""
    """A pattern for the label of what is a rate or a multiple, if its figure is small."""
    unit_header: str = ""
    """A pattern for the whole header of a column that gives each row's unit."""
    totals: str = ""
    """A pattern for the start of a total's label."""
    references: str = ""
    """A pattern for the whole header of a column that points to notes or pages."""

    accounts: str = ""
    """A pattern for the name of a financial statement, or of all of them."""
    group: str = ""
    """A pattern for what makes accounts a group's."""
    company: str = ""
    """The same for a parent company's own."""
    company_in_prose: str = ""
    """The part of that which means nothing else in a sentence."""
    segment: str = ""
    company_accounts: str = ""
    """A pattern for a whole title that is the company's because it does not say "group"."""

    clause_words: Mapping[str, str] = field(default_factory=dict)
    """What is cited by its number, to the word that is written out in a citation."""
    part_words: tuple[str, ...] = ()
    """What a clause's parts are called."""
    division_words: tuple[str, ...] = ()
    """What only gathers clauses, whose numbers run on through it."""
    annex_words: tuple[str, ...] = ()
    """What starts its numbers anew."""
