"""Files that people type: settings, questions and prompts."""

from pathlib import Path

from charset_normalizer import from_bytes

from reactcli.errors import ReactError

MAX_BYTES = 50_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp949", "cp1252"]


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ReactError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    if len(data) > MAX_BYTES:
        raise ReactError(f"{path} is over the limit of {MAX_BYTES // 10**6} MB. Split it.")
    text = from_bytes(data, cp_isolation=ENCODINGS).best()
    if text is None:
        raise ReactError(f"{path} is not a text file. Save it as UTF-8 text.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
