"""Korean."""

from reactcli.language.lexicon import Lexicon

# The terms are those of K-IFRS 1001, 1007 and 1033.
_GLOSSARY = {
    "revenue": "매출액, 매출, 영업수익, 수익, 순매출액",
    "cost of sales": "매출원가",
    "gross profit": "매출총이익, 매출총손실, 매출총손익",
    "research": "연구개발비, 연구개발비용, 경상연구개발비",
    "overheads": "판매비와관리비, 판매비및관리비, 판매관리비, 판관비",
    "staff costs": "종업원급여, 인건비",
    "depreciation and amortisation": "감가상각비및무형자산상각비",
    "operating expenses": "영업비용",
    "operating profit": "영업이익, 영업손실, 영업손익",
    "finance income": "금융수익",
    "finance costs": "금융비용, 금융원가",
    "net interest income": "순이자이익, 순이자손익",
    "profit before tax": "법인세비용차감전순이익, 법인세비용차감전순손실, 법인세비용차감전순손익, "
    "법인세차감전순이익, 법인세비용차감전이익, 세전이익",
    "income tax": "법인세비용, 법인세",
    "net profit": "당기순이익, 당기순손실, 당기순손익, 순이익, 순손실, 분기순이익, 반기순이익",
    "owners' profit": "지배기업소유주지분순이익, 지배기업의소유주에게귀속되는당기순이익, "
    "지배주주순이익",
    "comprehensive income": "총포괄손익, 총포괄이익, 당기총포괄손익, 당기총포괄이익",
    "basic EPS": "기본주당이익, 기본주당순이익, 기본주당손익, 주당이익, 주당순이익",
    "diluted EPS": "희석주당이익, 희석주당순이익, 희석주당손익",
    "dividends per share": "주당배당금, 주당현금배당금",
    "cash": "현금및현금성자산",
    "receivables": "매출채권",
    "inventories": "재고자산",
    "current assets": "유동자산",
    "fixed assets": "유형자산",
    "goodwill": "영업권",
    "intangible assets": "무형자산",
    "non-current assets": "비유동자산",
    "total assets": "자산총계, 총자산, 자산총액, 자산합계",
    "payables": "매입채무",
    "current liabilities": "유동부채",
    "long-term debt": "장기차입금",
    "non-current liabilities": "비유동부채",
    "total liabilities": "부채총계, 총부채, 부채총액, 부채합계",
    "share capital": "자본금",
    "retained earnings": "이익잉여금, 결손금",
    "minorities' equity": "비지배지분",
    "equity": "자본총계, 총자본, 자기자본, 순자산, 자본합계",
    "owners' equity": "지배기업소유주지분, 지배기업의소유주에게귀속되는자본, 지배주주지분",
    "equity and liabilities": "부채와자본총계, 자본과부채총계, 부채및자본총계",
    "operating cash flow": "영업활동현금흐름, 영업활동으로인한현금흐름, 영업활동순현금흐름, "
    "영업현금흐름",
    "investing cash flow": "투자활동현금흐름, 투자활동으로인한현금흐름, 투자활동순현금흐름",
    "financing cash flow": "재무활동현금흐름, 재무활동으로인한현금흐름, 재무활동순현금흐름",
    "capital expenditure": "유형자산의취득, 유형자산취득, 설비투자, 자본적지출",
    "dividends paid": "배당금의지급, 배당금지급",
    "buybacks": "자기주식의취득, 자기주식취득, 자사주매입",
    "interest paid": "이자의지급, 이자지급",
    "tax paid": "법인세의납부, 법인세납부, 법인세납부액",
}
_MEASURES = {
    "영업이익률": "operating profit, revenue",
    "순이익률": "net profit, revenue",
    "부채비율": "total liabilities, equity",
    "유동비율, 당좌비율, 운전자본": "current assets, current liabilities",
    "자기자본이익률": "net profit, equity",
    "잉여현금흐름": "operating cash flow, capital expenditure",
    "배당성향": "dividends paid, net profit",
}

_STEM = r"(?!경우|때문|이후|이전|다음|동안|사이|대하|대해|위하|위해|관련|사실|자신)[가-힣]{2,}?"
"""Of a word that names something, and does not only join the others."""
_VERBAL = "하되있없않받했였었았다라려리지기음함주오가내서도까터으"
"""Before 은, 는, 을 or 로, these show a verb or another particle."""
_INFLECTED = (
    "은는이가을를의에와과로도만한된할될인던운른난진간온힌자적고며면서게어아여해히지야다나라터까께"
)
"""A word that ends so has an ending, and is not the first half of a compound."""

LEXICON = Lexicon(
    name="Korean",
    decimal=".",
    endings=frozenset(
        """은 는 을 를 의 에 와 과 로 으로 에서 에게 에는 에도 에서는 부터 까지 보다
        다 니다 습니다 입니다 합니다 이다 였다 었다 았다 이며
        며 고 여 서 으며 였으며 하였다 하였으며""".split()
    ),
    numerals={"십": 1, "백": 2, "천": 3, "만": 4, "억": 8, "조": 12},
    scale_names={3: "천", 4: "만", 6: "백만", 8: "억", 9: "십억", 12: "조"},
    currencies={"원": "KRW", "달러": "$", "유로": "EUR", "엔": "JPY", "위안": "CNY"},
    counters=("주", "명", "톤", "건", "개", "대"),
    units={"시간": "hours", "일": "days", "영업일": "days", "주일": "weeks", "주간": "weeks"}
    | {"개월": "months", "년": "years", "킬로미터": "kilometres", "미터": "metres", "톤": "tonnes"},
    unit_is=("단위",),
    counts="인원|직원 ?수",
    shares="주식 ?수|수량",
    per_share="주당",
    unit_header="단 ?위",
    totals="[합소총] ?계",
    references="주 ?석",
    bibliography="참 ?고 ?문 ?헌",
    citing="문헌|인용",
    accounts="재무 ?(제표|상태표|정보)|손익 ?계산서|현금 ?흐름표|자본 ?변동표",
    group="연 ?결",
    company="별도(?![로의])|개별(?= ?(재무|기준))",
    company_in_prose="별도(?![로의])|개별(?= ?(재무|기준))",
    segment="부문",
    company_accounts="(요약 ?)?(재무 ?(제표|상태표)|(포괄 ?)?손익 ?계산서|현금 ?흐름표"
    "|자본 ?변동표)( ?주석)?",
    annex_words=("부칙",),
    particles=r"(?<=[가-힣]{2})(?:에서는?|으로|에는|[은는이가을를의에와과로])(?![가-힣])"
    r"|(?<![가-힣])(?:[은는이가을를의에와과로약및등중말]|에서|으로|보다|대비|기준|현재|동안"
    r"|[이였했][었]?다|[합소총]?계)(?![가-힣])"
    r"|(?:이었|였|했|됐|되었|하였|입니|습니|이)다(?![가-힣])|[합총]계|전체",
    results="손실|손익",
    result="이익",
    qualifiers=frozenset("기타 희석 이연 누계 원가 포괄 비유".split()),
    bases=frozenset(["중단"]),
    glossary=_GLOSSARY,
    measures=_MEASURES,
    statements={
        "income": "손 ?익 ?계 ?산 ?서",
        "balance": "재 ?무 ?상 ?태 ?표|대 ?차 ?대 ?조 ?표",
        "cash flow": "현 ?금 ?흐 ?름 ?표",
    },
    rises="증가|상승|늘[어었린렸]|늘고|올[랐라]|오른|성장|확대|급증|인상",
    falls="감소|하락|줄[어었인였]|줄고|떨어|내린|내렸|축소|급감|인하",
    changes="증감|차이|변동(?!성|금리)",
    gains="이익(?!잉여)|흑자|유입",
    losses="손실|적자|유출|결손",
    two_sided="손익",
    spending="비용|지출|취득|지급|상환",
    hedges={"about": "약|대략"},
    numbered=("제", "주석", "표"),
    agrees=("네", "예", "맞"),
    disagrees=("아니요", "아니오"),
    negates=r"않|없|못[하했한할 ]|아니[다라었며고하한]|아닌|아닙|(?<![가-힣])안 |금지|불가",
    obliges=r"[여해어아되돼]야(?:만| ?[한하했합])|의무|반드시",
    permits=r"수 ?있|가능|허용|[해어아]도 [된되]",
    foresees="예정|계획|전망|예상|목표",
    doubts="아마도|어쩌면|추정(?=[된됩되])|의혹|소문",
    unless="다만|단,|제외|예외|한하여",
    always="항상|언제나|예외 ?없이|어떠?[한떤] 경우|모든 경우",
    joins=r"(?:(?<=으며)|(?<=이며)|(?<=하며)|(?<=지만)|(?<=으나)|(?<=[했었였았]고)),? "
    r"|(?<=[고며]), ",
    advises=r"(?:권고|권장|제안|건의|추천)(?:한다|합니다|함|드립니다)\W*$|바[랍란](?:니다|다)\W*$",
    because="때문|므로|따라",
    letterhead=r"(?:수신|발신|참조|제목|일자|날짜|작성[자일]) ?:",
    comparisons={
        "max": "가장 (?:많|높|크|큰|컸)[가-힣]*|최대|최고|최다",
        "min": "가장 (?:적|낮|작)[가-힣]*|최소|최저",
    },
    asks_last=r"(?<=[은는]) ?(?:(?:누구|무엇|언제|어디|얼마)[인입일예][가-힣]*)?\?\s*$",
    states_last="이다.",
    every="모든|모두",
    ranks="가장|처음|최초|마지막|모든|모두|사상",
    charts=("그림", "그래프", "도표", "사진"),
    captions={"표": "table", "그림": "chart"},
    leads_to_table="다음과|아래",
    page_number=r"(?<![\d,.])(\d{1,5}) ?(?:쪽|페이지)",
    first_page="표지|첫 ?페이지",
    last_page="마지막 ?페이지",
    abstract=r"(?:국문 ?)?초 ?록(?:$|[ :])",
    published="발행|게재",
    submitted="접수|투고|심사",
    institutions="대학|연구|학과|학부|학회|센터",
    contents=("목차", "페이지"),
    continued="계속",
    field_headers=("항목",),
    percent=r"비중|구성비|[율률](?: ?\(|$)",
    nouns=rf"(?<!\S)(?:{_STEM}(?<![{_INFLECTED}]) )?{_STEM}"
    rf"(?=(?:[이가를의와과]|에[서게]?[는도]?|으로|(?<![{_VERBAL}])[은는을로])(?![가-힣]))",
    name_endings="에서|[은는이가의와과도]",
)
