"""A progress bar with the rate and the time left, and questions to the person at the terminal."""

import logging
import sys
import time
from typing import TYPE_CHECKING

from reactcli.cli import output, piped
from reactcli.language.words import plain

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 15
"""Without a terminal, a line of progress is written this often."""
PACE_SECONDS = 1
"""A shorter time says nothing of the rate."""


class Bar:
    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._bar: Progress | None = None
        self._phase: tuple[int, float, int] | None = None
        self._written = time.monotonic()

    def __enter__(self) -> "Bar":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None

    def __call__(self, doing: str, done: int, total: int) -> None:
        now = time.monotonic()
        if not self._phase or self._phase[0] != total or done < self._phase[2]:
            self._phase = total, now, done
        spent = now - self._phase[1]
        rate = (done - self._phase[2]) / spent if spent >= PACE_SECONDS else 0
        figures = f"{done}/{total} {self._unit}".rstrip()
        if rate:
            minutes, seconds = divmod(round((total - done) / rate), 60)
            pace = f"{rate:.1f}/s" if rate >= 1 else f"{1 / rate:.0f} s each"
            figures += f", {pace}, {minutes}:{seconds:02} left"
        if sys.stderr.isatty():
            bar = self._bar or self._start()
            bar.update(
                bar.task_ids[0],
                description=plain(doing),
                completed=done,
                total=total,
                figures=figures,
            )
        elif now - self._written > QUIET_SECONDS:
            output.note(f"{doing}: {figures}")
            self._written = now

    def _start(self) -> "Progress":
        from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn
        from rich.table import Column

        narrow = Column(max_width=28, no_wrap=True, overflow="ellipsis")
        self._bar = Progress(
            SpinnerColumn(),
            TextColumn("{task.description}", markup=False, table_column=narrow),
            BarColumn(bar_width=None),
            TextColumn("{task.fields[figures]}", markup=False),
            console=output.console(True),
            transient=True,
            redirect_stdout=False,
        )
        self._bar.add_task("", figures="")
        self._bar.start()
        return self._bar


class Notices(logging.Handler):
    """Shows what the lower layers log, downloads as a bar."""

    def __init__(self) -> None:
        super().__init__()
        self._download = Bar("MB")
        logger = logging.getLogger("reactcli")
        logger.handlers, logger.propagate = [self], False
        logger.setLevel(logging.INFO)

    def emit(self, record: logging.LogRecord) -> None:
        done, total = getattr(record, "megabytes", (None, 0))
        if done is None:
            output.note(record.getMessage(), "yellow" if record.levelno > logging.INFO else "dim")
        elif done < total:
            self._download("Downloading", done, total)
        else:
            self.close()

    def close(self) -> None:
        self._download.stop()


def ask_line(prompt: str) -> str | None:
    """A line from stdin, or None at its end. The prompt stays off stdout."""
    output.console(True).print(output.text((prompt, "bold")), end="")
    line = piped.read_line()
    return line.strip() if line else None


def confirm(question: str, yes: bool) -> bool:
    """Without a terminal nothing is asked."""
    if yes or not sys.stdin.isatty():
        return True
    return (ask_line(f"{question} [y/N] ") or "").lower() in ("y", "yes")
