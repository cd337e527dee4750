"""The chat model's part in `Library.extract`."""

import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from langchain_core.messages import HumanMessage

from reactcli.agent.evidence import defuse
from reactcli.agent.parser import without_thinking
from reactcli.agent.protocols.grammar import one_of
from reactcli.agent.steps import Response
from reactcli.api.agent import AgentRunner
from reactcli.api.asking import Cell, fill
from reactcli.api.holdings import Holdings
from reactcli.document.periods import Period
from reactcli.language.words import language
from reactcli.library.documents import Document
from reactcli.models.chat import Request

NO_ROW = "None"
REPLY_TOKENS = 64


class ModelHelper:
    """It asks nothing twice, unless `fresh`: picks are kept in the catalog, and runs in the log."""

    def __init__(self, library: Holdings, model: Any, fresh: bool) -> None:
        self._library, self._model, self._fresh = library, model, fresh

    @cached_property
    def _agent(self) -> AgentRunner:
        return AgentRunner.from_library(self._library, self._model)

    def pick(self, document: Document, name: str, rows: list[str]) -> int | None:
        rows = [" ".join(defuse(row).split())[:150] for row in rows]
        prompt = self._agent.prompts("turn.pick", name=name, rows=rows, none=NO_ROW)
        catalog, key = self._library.store.catalog, json.dumps([self._agent.model.name, prompt])
        reply = None if self._fresh else catalog.summary(document.id, key)
        if reply is None:
            rules = one_of([*rows, NO_ROW])
            request = Request(
                [HumanMessage(prompt)], max_tokens=REPLY_TOKENS, grammar=rules, temperature=0
            )
            reply = without_thinking(self._agent.model.complete(request, lambda _: None).text)
            catalog.keep_summary(document.id, key, reply)
        said = reply.strip(' \n"*`-.').casefold()
        return next(
            (at for at, row in enumerate(rows) if row.strip(' "*`-.').casefold() == said), None
        )

    def ask(
        self, wanted: list[tuple[Document, str, Period | None]]
    ) -> Iterator[tuple[int, Response]]:
        prompts = self._agent.prompts
        cells = [
            Cell(
                (document,),
                prompts("turn.field", name=name, period=period, language=language(name)),
            )
            for document, name, period in wanted
        ]
        for cell, response in fill(self._agent, cells, self._fresh):
            yield cells.index(cell), response
