"""The reading process: one JSON request a line on stdin, JSON messages on stdout."""

import base64
import gc
import json
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

from reactcli.errors import PasswordError, ReadError
from reactcli.readers import formats

MAX_MEMORY = 2 * 1024**3


def send(message: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def serve(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    opener = formats.known()[request["format"]].open
    with closing(opener(request["path"], request["password"])) as source:
        if request["job"] == "describe":
            about = source.describe()
            yield about._asdict()
            for number, address in enumerate(about.pages, 1) if about.flows else ():
                yield vars(source.read(number, address, "never", lambda: None))
        elif request["job"] == "draw":
            send({"slow": True})
            address = source.describe().pages[request["page"] - 1]
            image, found = source.draw(
                address, request["quotes"], request["boxes"], request["window"]
            )
            yield {"png": base64.b64encode(image).decode(), "found": found}
        else:
            for number, address in request["pages"]:
                yield vars(
                    source.read(number, address, request["ocr"], lambda: send({"slow": True}))
                )


def main() -> None:
    gc.set_threshold(100_000)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # a lower limit is already in force
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    for line in sys.stdin:
        try:
            for message in serve(json.loads(line)):
                send(message)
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
