"""Korean."""

from reactcli.language.lexicon import Lexicon

LEXICON = Lexicon(
    name="Korean",
    decimal=".",
    endings=frozenset(
        """은 는 을 를 의 에 와 과 로 으로 에서 에게 에는 에도 에서는 부터 까지 보다
        다 니다 습니다 입니다 합니다 이다 였다 었다 았다 이며
        며 고 여 서 으며 였으며 하였다 하였으며""".split()
    ),
    numerals={"십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12},
    currencies={"원": "KRW", "달러": "$", "유로": "EUR", "엔": "JPY", "위안": "CNY"},
    counters=("주", "명", "톤", "건", "개", "대"),
    unit_is=("단위",),
    counts="인원|직원 ?수",
    shares="주식 ?수|수량",
    per_share="주당",
    unit_header="단 ?위",
    totals="[합소총] ?계",
    references="주 ?석",
    accounts="재무 ?(제표|상태표|정보)|손익 ?계산서|현금 ?흐름표|자본 ?변동표",
    group="연 ?결",
    company="별도(?![로의])|개별(?= ?(재무|기준))",
    company_in_prose="별도(?![로의])|개별(?= ?(재무|기준))",
    segment="부문",
    company_accounts="(요약 ?)?(재무 ?(제표|상태표)|(포괄 ?)?손익 ?계산서|현금 ?흐름표"
    "|자본 ?변동표)( ?주석)?",
    annex_words=("부칙",),
)
