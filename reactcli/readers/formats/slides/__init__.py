"""PowerPoint, through python-pptx."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format("slides", 2, (".pptx", ".pptm"), by_source(__name__))
