"""The models that the check is given. It loads none itself."""

from collections.abc import Callable
from dataclasses import dataclass

from reactcli.facts.matcher import Embed
from reactcli.models.entailment import Relation

Entail = Callable[[str, str], Relation]
"""Of a premise and a hypothesis."""


@dataclass(frozen=True)
class Judges:
    embed: Embed | None = None
    entail: Entail = lambda premise, hypothesis: Relation.OPEN
