"""A released import path. The code is in `reactcli.document`."""

from reactcli.document.passages import Passage
from reactcli.document.places import page_ranges, place
from reactcli.document.sentences import sentences
from reactcli.document.tables import BAR as CELL

__all__ = ["CELL", "Passage", "page_ranges", "place", "sentences"]
