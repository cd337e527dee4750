"""A private, versioned SQLite file, as the catalog and the log both are."""

import atexit
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from reactcli.errors import StorageError
from reactcli.settings import private_file

WAIT_SECONDS = 600

OLDEST_SQLITE = (3, 35)
"""For DROP COLUMN, and for ON CONFLICT with no target."""
_OPENED: set[Path] = set()

Migration = Callable[[sqlite3.Connection], None]


class Database:
    def __init__(self, path: Path, schema: str, migrations: Sequence[Migration]) -> None:
        """`schema` is the newest format's. The first migration takes format 1 to 2, and so on."""
        if sqlite3.sqlite_version_info < OLDEST_SQLITE or not _has_features():
            raise StorageError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and reactcli needs 3.35 or "
                "newer with FTS5 and JSON. Install it on a newer Python, as with `uv tool install`."
            )
        self.path = path
        _OPENED.add(path)
        self._local = threading.local()
        self._backup = path.with_name(f"{path.name}.backup")
        newest = len(migrations) + 1
        with storage_errors(path):
            private_file(path)
        if (found := self._format()) > newest:
            raise StorageError(
                f"{path} has format {found}, from a newer reactcli; this one reads up to "
                f"{newest}. Upgrade reactcli. Nothing was changed."
            )
        if found < newest or self._backup.exists():
            from filelock import FileLock

            # Neither a switch to WAL nor a backup waits for other processes, so they take turns.
            with storage_errors(path), FileLock(f"{path}.lock", mode=0o600):
                if self._format() == 0:
                    self._connection().executescript(
                        f"PRAGMA journal_mode=WAL; BEGIN; {schema}; PRAGMA user_version={newest};"
                        "COMMIT"
                    )
                elif self._format() < newest:
                    self._migrate(migrations)
                self._backup.unlink(missing_ok=True)

    def _format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def _migrate(self, migrations: Sequence[Migration]) -> None:
        """A step and its format's number commit together, so a kill leaves a whole format."""
        draft = self._backup.with_suffix(".draft")
        try:
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(private_file(draft))) as copy:
                self._connection().backup(copy)
            draft.replace(self._backup)
        finally:
            draft.unlink(missing_ok=True)
        for number in range(self._format(), len(migrations) + 1):
            try:
                with self.transaction() as db:
                    migrations[number - 1](db)
                    db.execute(f"PRAGMA user_version={number + 1}")
            except (ValueError, LookupError, TypeError) as error:
                raise StorageError(
                    f"{self.path} could not be upgraded from format {number} ({error!r}). It is "
                    f"unchanged, and {self._backup.name} is a copy. Restore it from your own "
                    "backup, or move it away to start anew."
                ) from error
        self.scrub()

    def _connection(self) -> sqlite3.Connection:
        if not hasattr(self._local, "connection"):
            opened = sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)
            opened.row_factory = sqlite3.Row
            opened.executescript("PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON")
            self._local.connection = opened
        connection: sqlite3.Connection = self._local.connection
        return connection

    def rows(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with storage_errors(self.path):
            return self._connection().execute(sql, values).fetchall()

    def row(self, sql: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.rows(sql, *values)), None)

    def value(self, sql: str, *values: Any) -> Any:
        row = self.row(sql, *values)
        return row[0] if row else None

    @contextmanager
    def transaction(self, kind: str = "IMMEDIATE") -> Iterator[sqlite3.Connection]:
        """All or nothing. A transaction inside another is part of the outer one."""
        with storage_errors(self.path):
            connection = self._connection()
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute(f"BEGIN {kind}")
                yield connection

    def snapshot(self) -> AbstractContextManager[sqlite3.Connection]:
        """Reads that all see the same moment, whatever other processes commit."""
        return self.transaction("DEFERRED")

    def scrub(self) -> None:
        """Empty the write-ahead log, which keeps copies of deleted rows."""
        self.rows("PRAGMA wal_checkpoint(TRUNCATE)")


@cache
def _has_features() -> bool:
    with closing(sqlite3.connect(":memory:")) as db, suppress(sqlite3.OperationalError):
        return bool(db.executescript("CREATE VIRTUAL TABLE t USING fts5 (a); SELECT json(1)"))
    return False


@atexit.register
def checkpoint() -> None:
    """Move all that is committed into the files themselves, so that a copy of one is whole."""
    for path in _OPENED:
        if path.exists():
            with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0.5)) as db:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise StorageError(
            f"Cannot use {path}: {getattr(error, 'strerror', None) or error}. Free some disk "
            "space or make the folder writable, or set REACTCLI_HOME to another folder. "
            "What was stored before is unchanged."
        ) from error
    except sqlite3.DatabaseError as error:
        raise StorageError(
            f"{path} is damaged: {error}. Restore it from a backup, or move it away to start anew."
        ) from error
