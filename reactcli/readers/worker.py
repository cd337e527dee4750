"""The reading process: one JSON request a line on stdin, JSON messages on stdout."""

import base64
import gc
import json
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import Any

from reactcli.errors import PasswordError, ReadError
from reactcli.readers import pdf

MAX_MEMORY = 2 * 1024**3


def send(message: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def serve(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    with closing(pdf.open_pdf(request["path"], request["password"])) as document:
        if request["job"] == "describe":
            yield pdf.describe(document)
        elif request["job"] == "draw":
            from reactcli.readers.picture import draw

            send({"slow": True})
            image, found = draw(document[request["page"] - 1], request["quotes"])
            yield {"png": base64.b64encode(image).decode(), "found": found}
        else:
            for number in request["pages"]:
                sheet = pdf.read_sheet(
                    document, number, request["ocr"], lambda: send({"slow": True})
                )
                yield vars(sheet)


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
        except Exception as error:
            send({"error": f"The PDF is damaged ({error!r}). Print it to a new PDF."})


if __name__ == "__main__":
    main()
