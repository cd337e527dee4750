"""Which runs are still going. Each holds a lock, which the system frees when it is killed."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from reactcli.settings import home, private_file

_held: dict[str, Any] = {}


def _path(run: str) -> Path:
    return home() / "running" / run


def _lock(run: str) -> Any:
    from filelock import FileLock

    return FileLock(private_file(_path(run)), timeout=0, thread_local=False, mode=0o600)


def begin(run: str) -> None:
    if run not in _held:
        _held[run] = _lock(run)
        with suppress(OSError):
            _held[run].acquire()


def end(run: str) -> None:
    if lock := _held.pop(run, None):
        lock.release()
    with suppress(OSError):
        _path(run).unlink()


def is_running(run: str) -> bool:
    if run in _held or not _path(run).exists():
        return run in _held
    try:
        with _lock(run):
            pass
    except TimeoutError:
        return True
    end(run)
    return False
