"""CSV and TSV."""

from reactcli.readers.formats import Format, by_source

FORMAT = Format("delimited", 1, (".csv", ".tsv"), by_source(__name__), in_software=True)
