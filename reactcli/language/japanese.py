"""Japanese."""

from reactcli.language.lexicon import Lexicon

LEXICON = Lexicon(
    name="Japanese",
    decimal=".",
    numerals={"十": 1, "百": 2, "千": 3, "万": 4, "億": 8, "兆": 12},
    currencies={"円": "JPY", "ドル": "$"},
    counters=("株", "人", "名", "件"),
    unit_is=("単位",),
    counts="従業員数|人数",
    shares="株式数|株式総数",
    per_share="株当たり",
    totals="[合小]計",
    references="注記(番号)?",
    accounts="財務諸表|貸借対照表|損益計算書",
    group="連結",
    company="個別|単体",
    company_in_prose="単体",
    segment="セグメント",
    company_accounts="【?(財務諸表等?|貸借対照表|損益計算書)】?",
)
