"""The steps that bring an older log up to date."""

import json
import sqlite3

from reactcli.checking.facts import Told, encode
from reactcli.document import blocks
from reactcli.document.calendar import Calendar
from reactcli.document.flat import typed_page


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


MIGRATIONS = (_to_blocks,)
