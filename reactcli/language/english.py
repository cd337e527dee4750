"""English, as written in the US, Britain and India."""

from reactcli.language.lexicon import Lexicon

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()

LEXICON = Lexicon(
    name="English",
    decimal=".",
    function_words=frozenset(
        """a about after all also am an and any are as at be been before being between both but by
        can could did do does doing during each for from had has have having he her here him his
        how i if in into is it its many me more most much my of on only or other our over s she
        should so some such t than that the their them then there these they this those through to
        under up was we were what when where which while who whom whose why will with would you
        your""".split()
    ),
    abbreviations=frozenset(
        "Mr Ms Dr St No Co vs Jr Mt pp al Mrs Inc Fig Ltd Rev Gen v Rs Art Sec".split()
    ),
    months=tuple(
        """january february march april may june july august september october november
        december""".split()
    ),
    number_words={word: value for value, word in enumerate(_SMALL)}
    | {word: 10 * value for value, word in enumerate(_TENS, 2)},
    scales={"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
    | {"lakh": 5, "lac": 5, "crore": 7, "thousand crore": 10, "lakh crore": 12}
    | {"mn": 6, "mln": 6, "bn": 9, "bln": 9, "tn": 12},
    currencies={"dollar": "$", "euro": "EUR", "yen": "JPY", "won": "KRW", "yuan": "CNY"}
    | {"rupee": "INR", "ringgit": "MYR", "pounds sterling": "GBP", "franc": "CHF"},
    hundredths={"cents": "$", "pence": "GBP", "paise": "INR"},
    counters=tuple(
        """number no. units times x years months days hours people persons employees fte ftes
        headcount tonnes tons km mw mwh gwh""".split()
    ),
    unit_is=("in",),
    counts=r"^(total |average |weighted average )?(number|no\.) of\b|^(\d{4} )?(number|no\.)$"
    r"|\bratio\b|\bheadcount\b|^((total|average|full-time) )*(employees|workforce|ftes?)"
    r"(?=$| ?[(,]| (at|as)\b)",
    shares=r"\bshares\b|\bshare count\b|\bnumber of (options|units)",
    per_share=r"\bper[ -](\w+ ){0,3}(share|unit|ADS)\b|\bEPS\b|\b(exercise|share|stock) price"
    r"|grant[ -]date fair value",
    rates=r"\b(margin|rate|yield|cover|gearing)$|\w ?/ ?EBIT"
    r"|\breturn on (average |invested |total |net )?(capital|equity|assets|investment)",
    unit_header="units?|uom|unit of measure(ment)?",
    totals=r"(sub-?)?total\b|net cash\b",
    references=r"(notes?|schedules?|refs?\.?|pages?)( (nos?|ref)\.?)?|note\(s\)",
    accounts=r"balance sheets?|(financial|income|cash flow) statements?"
    r"|(?<!separate )accounts$|statements? of (\w+ ){0,2}"
    r"(income|operations|earnings|financial position|profit|cash flows?|changes|equity)",
    group=r"(?<![-\w])consolidated\b|\bgroup\b",
    company=r"\b(company(?!['’])|parent|stand-?alone|separate|(non-|un)consolidated|registrant)\b",
    company_in_prose=r"(?<! of the )(?<! to the )\bparent[ -](company|only|entity)\b"
    r"|\bcompany[ -](only|alone)\b|\bstand-?alone\b|\bseparate financial statements",
    segment=r"\bsegment(s|al)?\b",
    clause_words={"article": "Article", "art.": "Article", "section": "Section", "sec.": "Section"}
    | {"clause": "Clause", "rule": "Rule", "regulation": "Regulation", "item": "Item"}
    | {"note": "Note", "§": "§"},
    part_words=("paragraph", "para", "point", "subsection", "subclause"),
    division_words=("chapter", "part", "title"),
    annex_words=("annex", "appendix", "schedule", "exhibit"),
)
