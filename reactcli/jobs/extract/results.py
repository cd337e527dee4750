"""What `extract` gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from reactcli.agent.steps import By
from reactcli.jobs.extract.fields import Field


class Outcome(StrEnum):
    FOUND = "found"
    NOT_FOUND = "not_found"
    FAILED = "failed"


@dataclass(frozen=True)
class Extracted:
    document: str
    field: str
    period: str | None
    status: Outcome = Outcome.NOT_FOUND
    value: int | float | None = None
    """In whole units. None for a text or a date, which `printed` holds."""
    unit: str | None = None
    printed: str | None = None
    page: int | None = None
    row: str | None = None
    column: str | None = None
    quote: str | None = None
    by: By = By.CODE
    note: str = ""
    """Why there is no value, or a formula's text."""
    path: str = ""
    page_label: str | None = None
    scope: str | None = None
    fact: str | None = None
    """The id of the fact that it is."""


@dataclass(frozen=True)
class Extraction:
    fields: list[Field]
    periods: list[str]
    """Those that were asked for. None is each report's own."""
    results: list[Extracted] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return {"results": [vars(result) for result in self.results]}


def grouped(results: Iterable[Extracted]) -> dict[str, list[Extracted]]:
    """By document."""
    found: dict[str, list[Extracted]] = {}
    for result in results:
        found.setdefault(result.document, []).append(result)
    return found
