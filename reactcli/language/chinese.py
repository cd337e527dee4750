"""Chinese."""

from reactcli.language.lexicon import Lexicon

LEXICON = Lexicon(
    name="Chinese",
    decimal=".",
    numerals={"十": 1, "百": 2, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8},
    currencies={"元": "CNY", "美元": "USD", "港元": "HKD"},
    counters=("股", "人"),
    unit_is=("单位", "單位"),
    per_share="每股",
    totals="[合小总][计計]",
    references="附[注註]",
)
