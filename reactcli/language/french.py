"""French."""

from reactcli.language.lexicon import Lexicon

# The terms are those of the Plan comptable général, and the French text of IAS 1 and 7.
_FLOW = "flux/trésorerie [net liés généré par provenant aux activités opérations]"
_GLOSSARY = {
    "revenue": "chiffre d'affaires [net montant], produits des activités ordinaires",
    "cost of sales": "coût des ventes",
    "gross profit": "marge brute",
    "research": "recherche et développement [frais dépenses]",
    "administration": "frais/charges administratifs/administratives [généraux]",
    "staff costs": "charges/frais de personnel",
    "depreciation and amortisation": "dotations aux amortissements",
    "operating profit": "résultat opérationnel, résultat d'exploitation",
    "finance income": "produits financiers",
    "finance costs": "charges financières",
    "profit before tax": "résultat avant impôts",
    "income tax": "impôts sur les bénéfices/résultat/sociétés, charge d'impôt",
    "net profit": "résultat/bénéfice net [exercice consolidé ensemble], résultat de l'exercice",
    "owners' profit": "résultat net part du groupe",
    "comprehensive income": "résultat global",
    "basic EPS": "résultat par action [net base]",
    "diluted EPS": "résultat dilué par action [net]",
    "dividends per share": "dividende par action",
    "cash": "trésorerie [équivalents], disponibilités",
    "receivables": "créances clients, clients et comptes rattachés",
    "inventories": "stocks [en cours]",
    "current assets": "actifs courants, actif circulant",
    "fixed assets": "immobilisations corporelles",
    "goodwill": "écarts d'acquisition",
    "intangible assets": "immobilisations incorporelles",
    "non-current assets": "actifs non courants, actif immobilisé",
    "total assets": "actif, total du bilan",
    "payables": "dettes fournisseurs [comptes rattachés], fournisseurs",
    "current liabilities": "passifs courants",
    "non-current liabilities": "passifs non courants",
    "total liabilities": "dettes",
    "share capital": "capital social",
    "minorities' equity": "intérêts minoritaires, participations ne donnant pas le contrôle",
    "equity": "capitaux propres",
    "owners' equity": "capitaux propres part du groupe",
    "equity and liabilities": "passif [capitaux propres]",
    "operating cash flow": f"opérationnelles/exploitation {_FLOW}, "
    "flux de trésorerie généré par l'activité [net]",
    "investing cash flow": f"investissement {_FLOW}",
    "financing cash flow": f"financement {_FLOW}",
    "capital expenditure": "acquisitions d'immobilisations [corporelles incorporelles]",
    "dividends paid": "dividendes versés/payés",
}

LEXICON = Lexicon(
    name="French",
    decimal=",",
    stemmer="french",
    function_words=frozenset(
        "le la les des est et une du quel quelle que dans pour combien de qui".split()
    ),
    scales={"millier": 3, "milliard": 9},
    unit_is=("en",),
    counts=r"^(nombre d|effectifs?\b)",
    per_share=r"\bpar action\b",
    fillers=frozenset(["total"]),
    qualifiers=frozenset("autres avant dilué différés".split()),
    bases=frozenset("ajusté retraité".split()),
    totals=r"total\b",
    changes=r"\b(?:variation|évolution)s?\b",
    accounts=r"comptes? (de résultat|annuels|sociaux|consolidés)|\bbilan\b|états financiers"
    r"|tableau des flux",
    group=r"\bconsolidée?s?\b",
    company_accounts=r"comptes (annuels|sociaux)( d[eu] .*| \d{4})?",
    glossary=_GLOSSARY,
    statements={
        "income": "compte de résultat|résultat global",
        "balance": r"\bbilan\b|situation financière",
        "cash flow": "tableau (des|de) flux",
    },
)
