"""Currencies by their signs, codes and names."""

from reactcli import language
from reactcli.language import any_of

CODES = """USD EUR GBP JPY KRW CNY CHF CAD AUD NZD HKD SGD INR MYR SEK NOK DKK PLN BRL MXN ZAR IDR
THB PHP AED SAR TWD RUB TRY CZK HUF""".split()
SIGNS = {"US$": "USD", "A$": "AUD", "C$": "CAD", "HK$": "HKD", "S$": "SGD", "NZ$": "NZD"}
SIGNS |= {"NT$": "TWD", "R$": "BRL", "$": "$", "€": "EUR", "£": "GBP", "¥": "¥", "₩": "KRW"}
SIGNS |= {"￦": "KRW", "₹": "INR", "Rs.": "INR", "Rs": "INR", "RMB": "CNY", "RM": "MYR"}
SIGNS |= {"Rp": "IDR"} | {code: code for code in CODES}
"""A currency's ISO code, or its sign where several currencies share that."""
PREFIXES = {"T": 3, "k": 3, "K": 3, "M": 6, "m": 6, "Md": 9}
"""The scale in TEUR, k€ and MSEK."""
SHARED = {"$": {"USD", "AUD", "CAD", "HKD", "SGD", "NZD", "TWD", "MXN"}, "¥": {"JPY", "CNY"}}
NAMES = language.meanings(lambda lexicon: lexicon.currencies)
HUNDREDTHS = language.meanings(lambda lexicon: lexicon.hundredths)
CURRENCIES = frozenset((*SIGNS.values(), *NAMES.values()))

SCALED = rf"(?:{any_of(PREFIXES)})(?:{any_of(CODES)}|€)"
SIGN = rf"(?:(?<![A-Za-z])(?:{SCALED}|{any_of(SIGNS)})|[$€£¥₩])"
SPACED_NAME = rf"(?i:(?:U\.?S\.? )?(?:{any_of(name for name in NAMES if name.isascii())}))"
UNSPACED_NAME = any_of(name for name in NAMES if not name.isascii())


def currency(written: str) -> tuple[str, int]:
    """The one that a sign or a name stands for, and the scale that is part of it."""
    if found := SIGNS.get(written) or NAMES.get(written.lower()):
        return found, 0
    if written[-1] == "€" or written[-3:] in CODES:
        code = "€" if written[-1] == "€" else written[-3:]
        return SIGNS[code], PREFIXES[written.removesuffix(code)]
    return "USD", 0  # "U.S. dollar"


def may_be_same(one: str, other: str) -> bool:
    return one == other or one in SHARED.get(other, ()) or other in SHARED.get(one, ())
