"""Spanish. Spain writes a decimal comma, and Mexico a point."""

from reactcli.language.lexicon import Lexicon

LEXICON = Lexicon(
    name="Spanish",
    function_words=frozenset(
        "el los las es y una del cual que en por cuantos de la para fue".split()
    ),
    scales={"miles de": 3, "millones": 6, "mil millones": 9, "miles de millones": 9},
    unit_is=("en",),
    per_share=r"\bpor acción\b",
    references="notas?",
)
