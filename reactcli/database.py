"""A private, versioned SQLite file, as the catalog and the log both are."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from reactcli.errors import StorageError
from reactcli.settings import private_file

WAIT_SECONDS = 600


class Database:
    def __init__(self, path: Path, schema: str, version: int) -> None:
        self.path = path
        self._local = threading.local()
        with storage_errors(path):
            private_file(path)
        if self.value("PRAGMA user_version") == 0:
            self._create(schema, version)
        found = self.value("PRAGMA user_version")
        if found > version:
            raise StorageError(
                f"{path} has format {found}, from a newer reactcli; this one reads up to "
                f"{version}. Upgrade reactcli. Nothing was changed."
            )

    def _create(self, schema: str, version: int) -> None:
        from filelock import FileLock

        # Switching to WAL does not wait for other processes, so they take turns here.
        with storage_errors(self.path), FileLock(f"{self.path}.lock", mode=0o600):
            if self.value("PRAGMA user_version") == 0:
                self._connection().executescript(
                    f"PRAGMA journal_mode=WAL; BEGIN; {schema}; PRAGMA user_version={version};"
                    "COMMIT"
                )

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
