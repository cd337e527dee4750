"""Reads files in worker processes, so that one that crashes or hangs fails alone.

These are plain subprocesses: multiprocessing would run a user's unguarded script again.
"""

import base64
import json
import queue
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from reactcli.document.tables import Box
from reactcli.errors import PasswordError, ReadError
from reactcli.machine import cores, wait_for
from reactcli.readers import formats, ocr
from reactcli.readers.pages import About, Content, Sheet
from reactcli.readers.structure import assemble

MAX_WORKERS = 8
BATCH = 2
"""Pages a request. So few that the workers share out those that need OCR, and end together."""


class Worker:
    def __init__(self, timeout: float) -> None:
        self._timeout = timeout
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "reactcli.readers.child"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
            threading.Thread(target=_pump, args=(self._process, self._lines), daemon=True).start()
        return self._process

    def request(self, **request: Any) -> Iterator[dict[str, Any]]:
        requests = self.start().stdin
        assert requests
        with suppress(OSError):  # a worker that has died is noticed below
            requests.write(json.dumps(request).encode() + b"\n")
            requests.flush()
        wait = self._timeout
        while True:
            try:
                message = json.loads(wait_for(self._lines, wait))
            except (queue.Empty, ValueError) as error:
                self.stop()
                hung = isinstance(error, queue.Empty)
                cause = f"hung for {wait:g} s (setting read_timeout)" if hung else "crashed"
                raise ReadError(f"The reader {cause} on it. Print it to a new PDF.") from None
            if "error" in message:
                raise (PasswordError if message.get("locked") else ReadError)(message["error"])
            if "done" in message:
                return
            wait = self._timeout + 4 * ocr.SECONDS * ("slow" in message)
            if "slow" not in message:
                yield message

    def stop(self) -> None:
        process, self._process = self._process, None
        if process and process.stdin:
            process.kill()
            process.wait()
            with suppress(OSError):
                process.stdin.close()


def _pump(process: subprocess.Popen[bytes], lines: "queue.SimpleQueue[bytes]") -> None:
    assert process.stdout
    with process.stdout:
        for line in process.stdout:
            lines.put(line)
    lines.put(b"")


def _format(path: Path) -> formats.Format:
    if not (found := formats.of_file(path)):
        raise ReadError(formats.way_out(path))
    return found


class Reader:
    def __init__(self, timeout: float) -> None:
        self._workers = [Worker(timeout) for _ in range(min(cores(), MAX_WORKERS))]

    def __enter__(self) -> "Reader":
        return self

    def __exit__(self, *_: object) -> None:
        for worker in self._workers:
            worker.stop()

    def read(
        self,
        path: Path,
        password: str | None,
        mode: str,
        on_page: Callable[[int, int], None],
        meanwhile: Callable[[], None],
    ) -> Content:
        kind = _format(path)
        for worker in self._workers if kind.drawable else ():  # only fixed pages are shared out
            worker.start()
        file = {"format": kind.name, "path": str(path), "password": password}
        described, *flowing = self._workers[0].request(job="describe", **file)
        about = About(**described)
        if about.flows:
            return assemble(list(map(Sheet.from_json, flowing)), about, kind.reader)
        numbers = list(enumerate(about.pages, 1))
        on_page(0, len(numbers))
        batches = [numbers[at : at + BATCH] for at in range(0, len(numbers), BATCH)]
        waiting, sheets = iter(batches), []

        def work(worker: Worker) -> None:
            try:
                for batch in waiting:
                    for sheet in worker.request(job="read", ocr=mode, pages=batch, **file):
                        sheets.append(Sheet.from_json(sheet))
                        on_page(len(sheets), len(numbers))
                list(worker.request(job="close"))
            finally:
                batches.clear()

        with ThreadPoolExecutor(len(self._workers)) as pool:
            try:
                working = pool.map(work, self._workers[: len(batches)])
                meanwhile()
                list(working)
            except BaseException:
                batches.clear()
                self.__exit__()
                raise
        sheets.sort(key=lambda sheet: sheet.number)
        return assemble(sheets, about, kind.reader)

    def draw(
        self,
        path: Path,
        password: str | None,
        page: int,
        quotes: list[str],
        boxes: list[Box],
        window: Box | None = None,
    ) -> tuple[bytes, bool]:
        """A PNG of the page with the quotes marked, and whether all of them were found."""
        file = {"format": _format(path).name, "path": str(path), "password": password}
        [picture] = self._workers[0].request(
            job="draw", page=page, quotes=quotes, boxes=boxes, window=window, **file
        )
        return base64.b64decode(picture["png"]), picture["found"]
