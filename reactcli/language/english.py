"""English, as written in the US, Britain and India."""

from reactcli.language.lexicon import Lexicon

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()

_RISES = (
    r"r[io]se[ns]?|rising|increas\w+|gr[eo]w\w*|up|higher|climb\w*|jump\w*|surg(?:e|ed|es|ing)"
    r"|soar\w*|expan(?:d|ded|ds|ding|sion)|widen\w*|rais(?:ed|ing)|advanced|swelled|ballooned"
    r"|boost(?:ed|s)|lift(?:ed|s)|upturn|uptick|strengthen(?:ed|s)|rebounded|gain(?:ed|ing)"
)
_FALLS = (
    r"f[ae]ll(?:s|en|ing)?|decreas\w+|declin\w+|drop(?:s|ped|ping)?|down|lower(?:ed)?|fewer"
    r"|shr[aiu]nk\w*|slid|slipp?(?:ed)?|slump\w*|plung\w+|plummet\w*|collaps\w+|contracted"
    r"|contraction|narrow(?:ed|ing)|reduc(?:ed|tion)|cut|dipp?(?:ed)?|sank|tumbled|eased|trimmed"
    r"|weaken(?:ed|s)|slashed|softened|eroded"
)
_NO_IDIOM = r"(?<![\w-])" + "".join(
    rf"(?<!\b{verb} )"
    for verb in """add adds added made make makes making took ate write wrote paid pay broke
    racked called""".split()
)
"""Nothing rises in "made up", and nothing falls in "wrote down"."""

# The terms are those of IAS 1, 7 and 33, Regulation S-X, the British Companies Act's formats and
# India's Schedule III.
_RESULT = "profit/income/earnings/loss"
_FLOW = "cash/cashflow [net flow provided generated used inflow outflow absorbed activities]"
_OWNERS = "shareholders/stockholders/shareowners/owners/holders"
_ASSETS = "property/plant/equipment [and intangible assets software land buildings]"
_GLOSSARY = {
    "revenue": "revenue/sales/turnover [net operating group], revenue from operations, "
    "revenue from contracts with customers, net sales, top line",
    "total income": "total income, total operating income",
    "cost of sales": "cost of sales/revenue [net], cost of goods/products/merchandise sold, COGS",
    "gross profit": "gross profit/margin/loss",
    "research": "research and development [expenses costs], R&D [expenses costs spending]",
    "overheads": "selling general and administrative [expenses costs], SG&A [expenses costs]",
    "administration": "administrative/administration expenses/costs [general], "
    "general and administrative, G&A [expenses]",
    "selling": "selling/distribution/marketing expenses/costs [sales], sales and marketing",
    "staff costs": "staff/personnel/employee costs/expenses [benefits]",
    "materials": "raw materials and consumables [used], cost of materials [consumed], "
    "material costs/expenses",
    "depreciation and amortisation": "depreciation and amortisation/amortization "
    "[expense charge], D&A",
    "operating expenses": "operating expenses/costs, opex",
    "operating profit": f"operating {_RESULT}/result, results from operating activities, EBIT",
    "finance income": "finance/interest income, interest receivable [similar income]",
    "finance costs": "finance/interest costs/expense/charges, "
    "interest payable [similar charges expenses]",
    "net interest income": "net interest income",
    "profit before tax": f"{_RESULT} before tax/taxation [provision benefit expense ordinary "
    f"activities continuing operations], pretax {_RESULT}, pre tax {_RESULT}, PBT",
    "income tax": "tax/taxation [income expense charge credit benefit provision], "
    "tax on profit/loss [ordinary activities]",
    "net profit": f"net {_RESULT} [financial], profit/loss [financial], bottom line, PAT, "
    f"{_RESULT} after tax/taxation [net financial], "
    f"net {_RESULT} including noncontrolling/non/controlling interests",
    "minorities' profit": f"{_RESULT} attributable to noncontrolling/non/controlling/minority "
    "interests * [net less redeemable]",
    "owners' profit": f"{_RESULT} attributable to * [net]",
    "comprehensive income": "comprehensive income/loss/expense [financial]",
    "basic EPS": f"{_RESULT} per share [basic net common ordinary equity], EPS [basic], "
    f"basic and diluted {_RESULT} per share [net common ordinary], "
    f"{_RESULT} per share attributable to * [basic net common ordinary]",
    "diluted EPS": f"diluted {_RESULT} per share [basic net common ordinary equity], diluted EPS, "
    f"diluted {_RESULT} per share attributable to * [net common ordinary]",
    "dividends per share": "dividends per share [cash declared common ordinary], DPS",
    "cash": "cash [equivalents], cash at bank [hand]",
    "receivables": "accounts/trade receivable [net], trade and other receivables, "
    "trade debtors, receivables [net]",
    "inventories": "inventories [net merchandise], stocks",
    "current assets": "current assets",
    "fixed assets": "property and equipment [plant net], tangible assets [fixed], PP&E [net], "
    "PPE [net]",
    "goodwill": "goodwill",
    "intangible assets": "intangible assets [net fixed], intangibles [net]",
    "non-current assets": "non current assets, noncurrent assets",
    "total assets": "assets, balance sheet total",
    "payables": "accounts/trade payable, trade and other payables, trade creditors",
    "current liabilities": "current liabilities, creditors amounts falling due within one",
    "long-term debt": "long term debt/borrowings, non current borrowings",
    "non-current liabilities": "non current liabilities, noncurrent liabilities",
    "total liabilities": "liabilities",
    "share capital": "share capital [called equity ordinary], issued/subscribed capital [share]",
    "retained earnings": "retained earnings/profits [accumulated deficit], "
    "accumulated deficit/losses, reinvested earnings",
    "minorities' equity": "noncontrolling/minority interests, non controlling interests",
    "equity": "equity [deficit], net assets [liabilities], net worth",
    "owners' equity": f"{_OWNERS} equity/funds/deficit, equity attributable to *",
    "equity and liabilities": f"liabilities and equity [{_OWNERS.replace('/', ' ')} deficit]",
    "operating cash flow": f"operating {_FLOW}, CFO, OCF",
    "investing cash flow": f"investing {_FLOW}",
    "financing cash flow": f"financing {_FLOW}",
    "capital expenditure": "capital expenditure/spending, capex, "
    f"purchases/payments/acquisition/additions/expenditure/acquire {_ASSETS}, "
    "purchases/payments/acquisition/additions/acquire tangible/fixed assets",
    "dividends paid": "dividends paid/payments [cash common ordinary equity stock shareholders "
    "stockholders holders owners company parent], dividends [cash common stock]",
    "buybacks": "repurchases/buybacks [common stock shares own treasury], "
    "purchases of stock/shares treasury/own [common]",
    "share-based pay": "share/stock based compensation/payments [expense charge]",
    "interest paid": "interest paid [cash]",
    "tax paid": "tax/taxation paid [income corporation cash]",
}
_MEASURES = {
    "gross margin [profit]": "gross profit, revenue, cost of sales",
    "operating margin [profit income]": "operating profit, revenue",
    "net/profit margin [income]": "net profit, revenue",
    "EBITDA [margin]": "operating profit, depreciation and amortisation",
    "effective tax rate": "income tax, profit before tax",
    "interest cover/coverage [ratio]": "operating profit, finance costs",
    "current/quick/cash ratio, acid test, working capital": "current assets, current liabilities",
    "return on assets, ROA": "net profit, total assets",
    "return on equity, ROE": "net profit, equity",
    "asset turnover [fixed ratio]": "revenue, total assets",
    "inventory turnover, days inventory [outstanding], DIO": "cost of sales, inventories",
    "receivables turnover, days sales outstanding, DSO": "revenue, receivables",
    "payables turnover, days payable [outstanding], DPO": "cost of sales, payables",
    "cash conversion cycle": "cost of sales, inventories",
    "debt to equity, gearing, leverage ratio, net debt": "long-term debt, equity",
    "free cash flow, free cashflow, FCF": "operating cash flow, capital expenditure",
    "payout/retention ratio": "dividends paid, net profit",
    "capital intensity/intensive": "capital expenditure, revenue, total assets",
    "book value per share": "equity",
}

LEXICON = Lexicon(
    name="English",
    decimal=".",
    stemmer="english",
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
    units={one: f"{one}s" for one in "minute hour day week month year mile acre hectare".split()}
    | dict.fromkeys(("business day", "working day", "calendar day"), "days")
    | dict.fromkeys(("kilometre", "kilometer", "km"), "kilometres")
    | {"metre": "metres", "meter": "metres", "foot": "feet", "feet": "feet"}
    | {"tonne": "tonnes", "ton": "tonnes", "kilogram": "kilograms", "kg": "kilograms"},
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
    bibliography="references|bibliography|(works|literature) cited",
    citing=r"\b(referenc|bibliograph|cit(e|ing|ation))",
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
    fillers=frozenset(
        """total totaled totalled totaling totalling amount amounted amounts approximately approx
        around roughly nearly almost just compared versus vs against respectively per percent
        percentage point points fiscal year years ended quarter period date dollars usd company
        reported recorded posted booked came stood reached according said says not no yes millions
        thousands billions except unaudited consolidated note notes see respect same earlier ago
        prior""".split()
    ),
    results=r"\b(?:profits?|earnings|earned|loss(?:es)?|lost)\b",
    result="income",
    qualifiers=frozenset(
        """non net gross cost other before after diluted deferred accumulated restricted
        comprehensive""".split()
    ),
    bases=frozenset(
        """adjusted underlying normalised normalized organic forma exceptional nongaap
        nonunderlying discontinued""".split()
    ),
    in_passing=r"(?:, (?:less|including|excluding|except)|,? net of| less (?:allow|accumulated))"
    r".*|, net\b",
    glossary=_GLOSSARY,
    measures=_MEASURES,
    statements={
        "income": r"income statements?|profit (and|or|&) loss|\bP&L\b"
        r"|statements? of (\w+ ){0,2}(income|operations|earnings|loss)",
        "balance": r"balance sheets?|financial (position|condition)",
        "cash flow": r"cash ?flows? statements?|statements? of (\w+ )?cash ?flows?",
    },
    rises=rf"{_NO_IDIOM}(?:{_RISES})(?! to (?:a |an )?(?:max|total))(?![\w-])",
    falls=rf"{_NO_IDIOM}(?:{_FALLS})(?![\w-])",
    previous_year=r"\b(?:prior|previous) year\b",
    improves=r"\bimproved\b",
    changes=r"\b(?:change[ds]?|variance|difference|delta|YoY)\b|[∆Δ]",
    gains=r"\b(?:profits?|income(?! tax)|earnings|earned|gains?|inflows?|surplus|provided|EPS)\b",
    losses=r"\b(?:loss(?:es)?|lost|deficits?|outflows?|negative|minus|used (?:in|by|for)"
    r"|burn\w*)\b",
    spending=r"\b(?:spen[dt]\w*|paid|used?|costs?|expenses?|charges?|consumed|expenditures?"
    r"|purchases?|(?:re)?payments?|repurchases?|acquisitions?|additions)\b",
    credits=r"\b(?:benefits?|credits?|refund(?:s|ed)?|reversals?|releases?|recover(?:y|ies|ed))\b",
    hedges={
        "over": r"over|more than|at least|above|in excess of|upwards of|exceed(?:ed|ing|s)?",
        "under": r"under|less than|fewer than|below|nearly|almost|at most|shy of",
        "about": r"about|around|approx\w*\.?|roughly|some|close to|an estimated|~|≈",
    },
    clause_breaks=r"\b(?:while|whereas|but|compare[ds]|versus|vs|against|from|to|less|minus|plus"
    r"|due to|primarily|mainly|driven|reflecting|including|of which|which|because|partially)\b",
    fractions={"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10},
    numbered=tuple(
        """paragraph table figure fig. step level tier phase form exhibit no. version topic asc asu
        ifrs page p. pp.""".split()
    ),
    reports=tuple(
        "had has reported posted earned made spent paid generated booked recorded".split()
    ),
    agrees=("yes", "correct", "true"),
    disagrees=("no",),
    negates=r"\b(?:(?<!whether or )not(?! only| limited| (?:later|more|less|fewer) than)"
    r"|never|none|neither|nor|absence of"
    r"|no(?![.-]| \d| (?:later|more|less|fewer) than)|nothing|nobody|cannot|unable"
    r"|without(?! (?:undue )?delay| limitation| prejudice)|prohibit\w*|forbid\w*|refrain\w*"
    r"|den(?:y|ies|ied)|refus\w+|fail\w* to)\b|n['’]t\b",
    without=("without", "absence of"),
    obliges=r"\b(?:shall|must|ha(?:s|ve|d) to|requir(?:es?|ed)|oblig(?:es?|ed|ated)|needs? to"
    r"|mandatory|compulsory|agrees? to|undertakes?)\b",
    permits=r"\b(?:(?<!\d )(?<!in )(?<!of )(?<!case )may(?! \d)|can|might|could|need not"
    r"|entitled to|optional|permit(?:s|ted)?|allow(?:s|ed)?|free to|right to)\b",
    foresees=r"\b(?:will|would|expect(?:s|ed)?|forecasts?|projected|intends?|plans to"
    r"|target(?:s|ed|ing)|aims?|guidance|anticipate[sd]?)\b",
    doubts=r"\b(?:perhaps|maybe|possibl[ey]|probabl[ey]|apparently|presumably|reportedly"
    r"|alleged(?:ly)?|supposedly|rumou?red)\b(?<!as possible)",
    unless=r"\b(?:unless|except|other than|save (?:as|for|where)|provided that|subject to"
    r"|only (?:if|where|when|for|to)|solely|exclusively)\b",
    supposes=r"\b(?:if|where|when)\b",
    always=r"\b(?:always|in (?:all|every|any) (?:cases?|circumstances?)|even (?:if|where|when)"
    r"|regardless|whatever|no matter|without exception|no exceptions?|every|at all times)\b",
    joins=r"; |, (?=(?:and|but|yet|so|which|who|with|driven|led|helped|largely|mainly|primarily"
    r"|(?!including|excluding|during|according|totall?ing)[a-z]+ing)\b)"
    r"|,? (?=(?:while|whereas|although|because|despite|(?<!is )due to|thanks to|owing to"
    r"|driven by|as a result of|on the back of)\b)",
    advises=r"\b(?:I|we)(?: would|['’]d| \w+ly| therefore| also)? (?:recommend|suggest|advise"
    r"|propose|urge)\b|^(?:\w+,? )?(?:I|we|you) (?:should|ought to|need to)\b"
    r"|^(?:please|let me|let['’]s|recommendations?:|next steps?:|action:|consider)(?!\w)"
    r"|^(?:my|our) (?:advice|recommendation)\b|^I(?: would|['’]d)\b",
    because=r"\b(?:because|since|as|given|due to|now that|which)\b",
    letterhead=r"(?:to|from|cc|date|re|subject|author) ?:",
    pronouns={"it": "", "they": "", "he": "", "she": ""}
    | dict.fromkeys(("its", "their", "his", "her"), "'s"),
    persons=("he", "she"),
    copulas=("is", "are", "was", "were"),
    auxiliaries=tuple(
        """has have had does do did shall must may can cannot will would should could might need
        needs""".split()
    ),
    comparisons={
        ">": r"(?:more|greater|higher|larger|bigger|longer|taller)(?=\b.{0,60}\bthan\b)"
        r"|over|above|exceed(?:s|ed|ing)?",
        "<": r"(?:less|fewer|lower|smaller|shorter)(?=\b.{0,60}\bthan\b)|under|below",
        ">=": r"at least|(?:no|not|never) (?:less|fewer|lower) than",
        "<=": r"at most|(?:no|not|never) (?:more|greater|higher) than",
        "max": r"(?<!at )most|highest|largest|biggest|greatest|longest|tallest|maximum",
        "min": r"(?<!at )least|lowest|smallest|fewest|shortest|minimum",
    },
    every=r"\b(?:all|every|each|always)\b",
    ranks=r"\b(?:than|best|better|worst|worse|outperform\w*|beats?|all|every|each|both|same"
    r"|first|last|latest|earliest|ever|before|after|prior to|twice|doubled?|halved|tripled?)\b",
    charts=tuple("chart graph figure diagram picture image photo map plot".split()),
    captions={"table": "table", "schedule": "table", "exhibit": "table chart"}
    | dict.fromkeys(("figure", "fig.", "fig", "chart", "graph"), "chart"),
    leads_to_table=r"\b(?:following|below|follows|table)\b",
    page_number=r"\b(?:page|p\.|slide) ?(\d{1,5})\b",
    first_page=r"\b(?:cover|first|title|front) page\b|\bon the cover\b",
    last_page=r"\b(?:last|final|back) page\b",
    abstract=r"a ?b ?s ?t ?r ?a ?c ?t(?:$|[.:—–-]| (?-i:[A-Z]))",
    published=r"\b(?:published|copyright)\b",
    submitted=r"\b(?:received|submitted|revised|accepted)\b",
    institutions=r"\b(?:universit|institut|laborator|corporat)\w*|\b(?:college|school|department"
    r"|faculty|cent(?:re|er)|labs?|research|hospital|academy|foundation|agency|ministry|office|group"
    r"|team|inc|ltd|press|journal|conference|proceedings|report|paper|article|of|for|the)\b",
    contents=tuple("contents section chapter page appendix heading title".split()),
    continued=r"\bcont(?:inued|['’]?d|\.)",
    field_headers=("field", "fields", "name"),
    amounts=("amounts", "figures", "expressed"),
    standing_unit=r"\b(tabular|in (the |all )?tables|all (dollar )?(amounts|figures)"
    r"|unless otherwise)\b.{0,80}\bin (thousands|millions|billions)\b[^.]{0,80}",
    excepts=r"\b(?:except|other than|excluding)\b",
    percent=r"(?<!\d )\bper ?cent(?:age)?s?\b",
    dealings=r"purchase|issu(e|ance) of|proceeds|\bcost\b",
    heading_words=("item", "note", "part", "chapter", "section", "appendix"),
    remarks=r"(?:source|note)s?\b",
    unfinished=tuple("and or of to in for from by on the with at per".split()),
)
