"""The reading process: one JSON request a line on stdin, JSON messages on stdout."""

import base64
import gc
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from reactcli.errors import PasswordError, ReadError
from reactcli.readers import formats

MAX_MEMORY = 2 * 1024**3
PAGES_HELD = 40
"""PDFium keeps what it has parsed until the file is closed."""


def send(message: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


class Server:
    """A file stays open from one request to read its pages to the next, until it is closed."""

    def __init__(self) -> None:
        self._source: formats.Source | None = None
        self._pages_read = 0

    def close(self) -> None:
        source, self._source, self._pages_read = self._source, None, 0
        if source:
            source.close()

    def serve(self, request: dict[str, Any]) -> Iterator[dict[str, Any]]:
        if request["job"] != "read" or self._pages_read >= PAGES_HELD:
            self.close()
        if request["job"] == "close":
            return
        opener = formats.known()[request["format"]].open
        source = self._source = self._source or opener(request["path"], request["password"])
        if request["job"] == "read":
            self._pages_read += len(request["pages"])
            for number, address in request["pages"]:
                yield vars(source.read(number, address, request["ocr"], _slow))
            return
        if request["job"] == "describe":
            about = source.describe()
            yield about._asdict()
            for number, address in enumerate(about.pages, 1) if about.flows else ():
                yield vars(source.read(number, address, "never", lambda: None))
        else:
            _slow()
            address = source.describe().pages[request["page"] - 1]
            image, found = source.draw(
                address, request["quotes"], request["boxes"], request["window"]
            )
            yield {"png": base64.b64encode(image).decode(), "found": found}
        self.close()


def _slow() -> None:
    send({"slow": True})


def main() -> None:
    gc.set_threshold(100_000)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    server = Server()
    for line in sys.stdin:
        try:
            try:
                for message in server.serve(json.loads(line)):
                    send(message)
            except Exception:
                server.close()
                raise
            send({"done": True})
        except ReadError as error:
            send({"error": str(error), "locked": isinstance(error, PasswordError)})
        except OSError as error:
            send({"error": f"{error.strerror}. Check the file and its permissions."})
        except (MemoryError, RecursionError):
            send({"error": "It is too large or too deeply nested to read. Split it."})
        except Exception as error:
            send({"error": f"The file is damaged ({error!r:.200}). Print it to a new PDF."})


if __name__ == "__main__":
    main()
