"""An equation on one line, from MathML or from Office's own markup: 3/8, x^2, √(a+b)."""

from typing import Any

_JOINS = {"mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_^", "munderover": "_^"}
_JOINS |= {"f": "/", "sSup": "^", "sSub": "_", "sSubSup": "_^", "munder": "_", "limLow": "_"}


def linear(element: Any) -> str:
    name = str(element.tag).rpartition("}")[2].rpartition(":")[2]
    if name.endswith("Pr") or name.startswith("annotation") or name in ("del", "mphantom"):
        return ""
    if not len(element):
        return element.text or ""
    parts = [linear(child) for child in element if not str(child.tag).endswith("Pr")]
    if joins := _JOINS.get(name):
        signs = ["", *joins, *[""] * len(parts)]
        return " " + "".join(sign + _whole(part) for sign, part in zip(signs, parts, strict=False))
    if name in ("rad", "mroot"):
        degree, base = parts[0], parts[-1]
        return f" {base}√{_whole(degree)}" if name == "mroot" else f" {degree}√{_whole(base)}"
    if name == "nary" and len(parts) == 3:
        limits = "".join(
            sign + _whole(part) for sign, part in zip("_^", parts, strict=False) if part
        )
        return f"{_sign(element, 'chr', '∫')}{limits} {parts[2]}"
    if name in ("d", "mfenced"):
        return f"{_sign(element, 'begChr', '(')}{', '.join(parts)}{_sign(element, 'endChr', ')')}"
    gap = "; " if name in ("m", "mtable", "eqArr") else " " * (name in ("mr", "mtr", "func"))
    return f"√{_whole(''.join(parts))}" if name == "msqrt" else gap.join(parts)


def _whole(part: str) -> str:
    part = part.strip()
    return part if part.replace(".", "").replace(",", "").isalnum() else f"({part})"


def _sign(element: Any, name: str, default: str) -> str:
    found = element.find(f"*/{{*}}{name}")
    return default if found is None else str(next(iter(found.values()), default))
