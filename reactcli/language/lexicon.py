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
    stemmer: str = ""
    """The name of its Snowball stemmer, if it has one."""

    number_words: Mapping[str, int] = field(default_factory=dict)
    scales: Mapping[str, int] = field(default_factory=dict)
    """Powers of ten."""
    numerals: Mapping[str, int] = field(default_factory=dict)
    """Characters for powers of ten, which combine: 백만 is a million."""
    scale_names: Mapping[int, str] = field(default_factory=dict)
    """How it writes a power of ten that takes several such characters."""
    currencies: Mapping[str, str] = field(default_factory=dict)
    """To the ISO code, or to the sign where several currencies share a name."""
    hundredths: Mapping[str, str] = field(default_factory=dict)
    """Small change, to the currency that it is of unless its table says otherwise."""
    counters: tuple[str, ...] = ()
    """What is counted or measured, where a label gives it as its unit: "(tonnes)"."""
    units: Mapping[str, str] = field(default_factory=dict)
    """Units of time, length and weight, to their English name: 60 days are not 60 months."""
    unit_is: tuple[str, ...] = ()
    """Words that lead to a unit: "in", "단위"."""

    amounts: tuple[str, ...] = ()
    """What a line that gives a table's unit calls its figures: "amounts in euros"."""
    standing_unit: str = ""
    """A pattern for a sentence that gives the unit of all the tables after it."""
    excepts: str = ""
    """A pattern for a word that exempts some rows from a table's unit."""
    percent: str = ""
    """A pattern for a label that makes its figures percentages."""
    dealings: str = ""
    """A pattern for a label that is of an amount of money, although it speaks of shares."""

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
    bibliography: str = ""
    """A pattern for the whole heading of a list of cited works."""
    citing: str = ""
    """A pattern for a question about such a list."""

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

    fillers: frozenset[str] = frozenset()
    """Words that stand around a figure and do not say what it is of: "reported", "roughly"."""
    particles: str = ""
    """A pattern for fillers that are written onto a word, or are parts of one."""
    results: str = ""
    """A pattern for the words for profit and loss. They name one thing, with either sign."""
    result: str = ""
    """The one of those that stands for them all."""
    qualifiers: frozenset[str] = frozenset()
    """Words that make a row another thing if they are in its label: net assets are not assets."""
    bases: frozenset[str] = frozenset()
    """Words that do so even from a column's header or a group's label: "underlying"."""
    in_passing: str = ""
    """A pattern for the rest of a label, where that only explains: ", net of allowances"."""
    glossary: Mapping[str, str] = field(default_factory=dict)
    """For each line in `glossary.py`, its names. That file says how they are written."""
    measures: Mapping[str, str] = field(default_factory=dict)
    """Ratios and the like, written as names are, to the lines that they are worked out from."""
    statements: Mapping[str, str] = field(default_factory=dict)
    """For each kind of primary statement, a pattern for its title."""

    rises: str = ""
    """A pattern for a word that says that a figure went up."""
    falls: str = ""
    improves: str = ""
    """The same for a move whose direction depends on what moved."""
    changes: str = ""
    """The same for a move with no direction."""
    gains: str = ""
    """A pattern for a word that makes a figure positive."""
    losses: str = ""
    two_sided: str = ""
    """The same for one word that means both."""
    previous_year: str = ""
    """A pattern for what says, in a label's brackets, that those are about the other column."""
    spending: str = ""
    """A pattern for a word for money going out, which is printed with either sign."""
    credits: str = ""
    """The same for such money coming back."""
    hedges: Mapping[str, str] = field(default_factory=dict)
    """A pattern for each of over, under and about."""
    clause_breaks: str = ""
    """A pattern for a word that ends what a sentence says of one figure."""
    fractions: Mapping[str, int] = field(default_factory=dict)
    """Names of parts, to how many make a whole."""
    numbered: tuple[str, ...] = ()
    """Words whose number is a name and no amount: "table", "phase"."""
    name_endings: str = ""
    """A pattern for what is written onto the end of a name in a sentence."""
    reports: tuple[str, ...] = ()
    """Verbs whose subject is the owner of a figure."""
    agrees: tuple[str, ...] = ()
    """What opens a reply that agrees with its question."""
    disagrees: tuple[str, ...] = ()
    asks_last: str = ""
    """A pattern for the end of a question, where the reply can be put to make it a statement."""
    states_last: str = ""
    """What then follows the reply."""

    negates: str = ""
    """A pattern for a word that denies what it stands with."""
    without: tuple[str, ...] = ()
    """Those of them that deny only the next word."""
    obliges: str = ""
    """The same for a word that makes it a duty."""
    permits: str = ""
    """The same for a word that makes it a right, or only possible."""
    foresees: str = ""
    """The same for a word that makes it a plan or a forecast."""
    doubts: str = ""
    """The same for a word that makes it a guess or hearsay."""
    unless: str = ""
    """The same for a word that opens an exception or a condition."""
    supposes: str = ""
    """The same for a word that opens a case, which runs up to the next comma."""
    always: str = ""
    """The same for a word that allows no exception."""
    joins: str = ""
    """A pattern for what stands between two things that a sentence states."""
    advises: str = ""
    """A pattern for a writer's own advice or request."""
    because: str = ""
    """A pattern for a word that gives the reason for such advice, which is a claim."""
    letterhead: str = ""
    """A pattern for the start of a line that says who writes to whom."""
    pronouns: Mapping[str, str] = field(default_factory=dict)
    """Those that may stand for the last sentence's subject, to what is written after that."""
    persons: tuple[str, ...] = ()
    """Those of them that stand for one person."""
    nouns: str = ""
    """A pattern for a noun, or two that make one, where no capital tells a name from the others."""
    copulas: tuple[str, ...] = ()
    auxiliaries: tuple[str, ...] = ()
    """Verbs before which a subject ends."""
    comparisons: Mapping[str, str] = field(default_factory=dict)
    """A pattern for each of >, <, >=, <=, max and min."""
    every: str = ""
    """A pattern for a word that says something of all of a kind."""
    ranks: str = ""
    """A pattern for any other word that compares, orders or covers several things."""

    charts: tuple[str, ...] = ()
    """What a question calls a chart or a picture."""
    captions: Mapping[str, str] = field(default_factory=dict)
    """Words that open a caption, to what it is of: a table or a chart."""
    leads_to_table: str = ""
    """A pattern for a word of a sentence that introduces a table."""
    page_number: str = ""
    """A pattern for a page that is named by its number, which is the one group."""
    first_page: str = ""
    last_page: str = ""
    contents: tuple[str, ...] = ()
    """Words of a question that a table of contents can answer."""
    abstract: str = ""
    """A pattern for how a paper's abstract opens."""
    published: str = ""
    """A pattern for what stands before the year in which a paper came out."""
    submitted: str = ""
    """The same for an earlier date, which is not the paper's year."""
    institutions: str = ""
    """A pattern for a word that shows a name to be no person's."""
    continued: str = ""
    """A pattern for the mark of a heading or a table that carries on."""
    field_headers: tuple[str, ...] = ()
    """What heads a user's list of fields."""
    heading_words: tuple[str, ...] = ()
    """What stands before a heading's number."""
    remarks: str = ""
    """A pattern for the start of a line under a table that is no part of it."""
    unfinished: tuple[str, ...] = ()
    """Words that cannot end a label, so that the next line carries it on."""
