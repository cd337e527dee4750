"""German. Its "Billion" is left out, being a thousand times the English one."""

from reactcli.language.lexicon import Lexicon

# The terms are those of HGB §§ 266 and 275, DRS 21, and the German text of IAS 1 and 7.
_FLOW = "Cashflow/Cash/Flow/Mittelzufluss/Mittelabfluss [aus]"
_GLOSSARY = {
    "revenue": "Umsatzerlöse, Umsatz, Konzernumsatz",
    "cost of sales": "Umsatzkosten, Herstellungskosten [zur Erzielung Umsatzerlöse erbrachten "
    "Leistungen]",
    "gross profit": "Bruttoergebnis [vom Umsatz], Bruttogewinn",
    "research": "Forschungs Entwicklungskosten",
    "administration": "Verwaltungskosten [allgemeine]",
    "selling": "Vertriebskosten",
    "staff costs": "Personalaufwand/Personalaufwendungen/Personalkosten",
    "materials": "Materialaufwand",
    "depreciation and amortisation": "Abschreibungen [auf immaterielle Vermögensgegenstände "
    "Vermögenswerte des Anlagevermögens Sachanlagen]",
    "operating profit": "Betriebsergebnis, operatives/betriebliches Ergebnis",
    "finance income": "Zinserträge/Finanzerträge, Zinsen ähnliche Erträge [sonstige]",
    "finance costs": "Zinsaufwand/Zinsaufwendungen/Finanzaufwendungen, "
    "Zinsen ähnliche Aufwendungen",
    "net interest income": "Zinsüberschuss",
    "profit before tax": "Ergebnis vor Steuern/Ertragsteuern, Vorsteuerergebnis",
    "income tax": "Steuern vom Einkommen Ertrag, Ertragsteuern",
    "net profit": "Jahresüberschuss/Jahresfehlbetrag/Jahresergebnis, Periodenergebnis, "
    "Konzernjahresüberschuss/Konzernjahresfehlbetrag/Konzernergebnis",
    "comprehensive income": "Gesamtergebnis",
    "basic EPS": "Ergebnis je Aktie [unverwässertes unverwässert]",
    "diluted EPS": "verwässertes/verwässert Ergebnis je Aktie",
    "dividends per share": "Dividende je Aktie",
    "cash": "Zahlungsmittel [Zahlungsmitteläquivalente], liquide/flüssige Mittel, Barreserve, "
    "Kassenbestand [Bundesbankguthaben Guthaben bei Kreditinstituten Schecks]",
    "receivables": "Forderungen aus Lieferungen Leistungen",
    "inventories": "Vorräte",
    "current assets": "Umlaufvermögen, kurzfristige Vermögenswerte",
    "fixed assets": "Sachanlagen",
    "goodwill": "Firmenwert [Geschäfts oder]",
    "intangible assets": "immaterielle Vermögensgegenstände/Vermögenswerte",
    "non-current assets": "Anlagevermögen, langfristige Vermögenswerte",
    "total assets": "Bilanzsumme, Aktiva, Aktivseite, Vermögenswerte",
    "payables": "Verbindlichkeiten aus Lieferungen Leistungen",
    "current liabilities": "kurzfristige Schulden",
    "non-current liabilities": "langfristige Schulden",
    "total liabilities": "Schulden",
    "share capital": "gezeichnetes Kapital, Grundkapital, Stammkapital",
    "retained earnings": "Gewinnrücklagen",
    "minorities' equity": "nicht beherrschende Anteile, Anteile anderer Gesellschafter",
    "equity": "Eigenkapital",
    "equity and liabilities": "Passiva, Passivseite",
    "operating cash flow": "laufender/betrieblicher/operativer Geschäftstätigkeit/Tätigkeit "
    f"{_FLOW}, operativer Cashflow",
    "investing cash flow": f"Investitionstätigkeit {_FLOW}",
    "financing cash flow": f"Finanzierungstätigkeit {_FLOW}",
    "capital expenditure": "Investitionen Sachanlagen/Sachanlagevermögen [Auszahlungen in]",
    "dividends paid": "gezahlte Dividenden, Dividendenzahlungen",
    "interest paid": "gezahlte Zinsen",
    "tax paid": "gezahlte Ertragsteuern, Ertragsteuerzahlungen",
}

LEXICON = Lexicon(
    name="German",
    decimal=",",
    stemmer="german",
    function_words=frozenset(
        "der die das und ist nicht wie viele von mit im den welche wurde für".split()
    ),
    abbreviations=frozenset("Tsd Mio Mill Mrd Bio Abs Nr Tz Vj bzw ca rd".split()),
    months=tuple(
        "januar februar märz april mai juni juli august september oktober november dezember".split()
    ),
    scales={"tsd": 3, "tausend": 3, "mio": 6, "millionen": 6}
    | {"mrd": 9, "milliarde": 9, "milliarden": 9, "billionen": 12},
    currencies={"franken": "CHF"},
    counters=("anzahl", "stück", "personen", "jahre", "tonnen"),
    counts=r"^(durchschnittliche )?(an)?zahl\b|quote\b|^(mitarbeiter(innen)?|beschäftigte)\b",
    shares=r"\baktien\b",
    per_share=r"\b(je|pro) (\w+ )?\w*aktie\b",
    rates=r"(marge|rendite|(steuer|zins)satz)$",
    unit_header="einheit",
    totals=r"(zwischen|bilanz)?summe\b|(ins)?gesamt\b",
    references=r"anhang(s?angabe|s?-?nr\.?)?|tz\.?|textziffer|erläuterung(en)?|seite|ziffer",
    accounts=r"bilanz\b|abschluss\b|anhang\b|verlustrechnung|ergebnisrechnung|kapitalflussrechnung",
    group=r"\bkonzern",
    company=r"\beinzel|\bmuttergesellschaft",
    company_in_prose=r"\beinzelabschluss",
    company_accounts=r"jahresabschluss( (der|zum) .*| \d{4})?",
    segment=r"\bsegment",
    clause_words={"artikel": "Artikel"},
    part_words=("absatz", "abs", "nummer", "nr", "lit", "buchst"),
    division_words=("kapitel", "abschnitt", "teil"),
    annex_words=("anlage",),
    fillers=frozenset("summe gesamt insgesamt".split()),
    qualifiers=frozenset("sonstige davon latente vor nicht".split()),
    bases=frozenset("bereinigt bereinigte bereinigter bereinigtes sondereinflüssen".split()),
    glossary=_GLOSSARY,
    statements={
        "income": "verlustrechnung|ergebnisrechnung",
        "balance": r"bilanz\b",
        "cash flow": "kapitalflussrechnung",
    },
    losses=r"fehlbetrag\b",
    changes=r"\b(?:veränderung|abweichung)",
    previous_year=r"\b(?:vj\.|i\. ?v\.|vorjahr)",
    gains=r"überschuss\b",
    spending=r"aufwand\b|aufwendungen\b|kosten\b|\bauszahlungen\b|\bgezahlte\b",
    amounts=("angaben", "beträge"),
    percent=r"\bin prozent\b",
)
