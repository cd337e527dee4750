"""The steps that bring an older log up to date."""

import json
import sqlite3
from typing import Any

from reactcli.checking.givens import Told, encode
from reactcli.document import blocks
from reactcli.document.calendar import Calendar
from reactcli.document.flat import typed_page
from reactcli.library.addresses import remembered


def _to_blocks(db: sqlite3.Connection) -> None:
    """A resumed conversation cites its old passages, so they get tables as a page does."""
    db.execute("ALTER TABLE runs ADD requests TEXT")
    for (run,) in db.execute("SELECT id FROM runs").fetchall():
        [stored] = db.execute("SELECT evidence FROM runs WHERE id = ?", [run]).fetchone()
        evidence = json.loads(stored)
        evidence["facts"] = [encode(Told(result, "tool")) for result in evidence.pop("results")]
        for passage in evidence["passages"].values():
            whole = f"{passage['header']}\n{passage['text']}"
            typed = typed_page(passage["page"], None, whole, (0, len(whole))).blocks
            own = blocks.cut(typed, len(passage["header"]) + 1, len(whole))
            passage["blocks"] = blocks.encode(own)
            passage["calendar"] = Calendar()
        db.execute("UPDATE runs SET evidence = ? WHERE id = ?", [json.dumps(evidence), run])


def _forget_signatures(db: sqlite3.Connection) -> None:
    """Format 2 stored a signed address whole, as the path of each passage and citation."""

    def safe(entry: dict[str, Any]) -> dict[str, Any]:
        path = entry.get("path")
        return (
            entry | {"path": remembered(path)}
            if isinstance(path, str) and "page" in entry
            else entry
        )

    sql = """SELECT id, response, evidence FROM runs WHERE instr(evidence, '"path": "http')"""
    for run, *stored in db.execute(sql).fetchall():
        cleaned = [json.dumps(json.loads(text, object_hook=safe)) for text in stored]
        db.execute("UPDATE runs SET response = ?, evidence = ? WHERE id = ?", [*cleaned, run])


MIGRATIONS = (_to_blocks, _forget_signatures)
