"""E-mail, with its attachments."""

from reactcli.readers.formats import Format, Source
from reactcli.readers.inputs import File


def _open(file: File, password: str | None) -> Source:
    from reactcli.readers.formats.mail.source import Mail

    return Mail(file, password)


FORMAT = Format("mail", 1, (".eml",), _open)
