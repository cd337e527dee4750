"""French."""

from reactcli.language.lexicon import Lexicon

LEXICON = Lexicon(
    name="French",
    decimal=",",
    function_words=frozenset(
        "le la les des est et une du quel quelle que dans pour combien de qui".split()
    ),
    scales={"millier": 3, "milliard": 9},
    unit_is=("en",),
    counts=r"^(nombre d|effectifs?\b)",
    per_share=r"\bpar action\b",
)
