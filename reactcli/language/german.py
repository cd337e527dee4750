"""German. Its "Billion" is left out, being a thousand times the English one."""

from reactcli.language.lexicon import Lexicon

LEXICON = Lexicon(
    name="German",
    decimal=",",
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
)
