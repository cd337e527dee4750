"""Good runs as examples for fine-tuning, in OpenAI's chat format."""

import json
import logging
from collections.abc import Iterator
from typing import Any

from reactcli.agent.citation_marks import MARK, rewritten
from reactcli.agent.protocols import transcript
from reactcli.agent.steps import FINAL, By, Exchange, Response, Status
from reactcli.history.log import Log, Run
from reactcli.templates import Prompts

log = logging.getLogger("reactcli")

Example = dict[str, Any]
ROLES = {"human": "user", "ai": "assistant"}


def is_good(run: Run) -> bool:
    """Answered with nothing unsupported, and not known to be wrong."""
    response = run.response
    is_sound = response.status == Status.ANSWERED and not response.unsupported
    return (
        is_sound and run.correct is not False and (response.reward is None or response.reward >= 1)
    )


def examples(runs: list[Run]) -> list[Example]:
    saved, found, rebuilt = Log(), list[Example](), 0
    for run in filter(is_good, runs):
        if exchanges := saved.exchanges(run.response.run):
            found += _conversations(run.response, exchanges)
        elif example := _rebuilt(run):
            found.append(example)
            rebuilt += 1
    if rebuilt:
        log.warning(
            "%d runs are from an older log, which kept no requests. Their conversations are "
            "rebuilt in the json protocol, and may differ from what was sent.",
            rebuilt,
        )
    return found


def finetune(runs: list[Run]) -> bytes:
    return "".join(json.dumps(e, ensure_ascii=False) + "\n" for e in examples(runs)).encode()


def _conversations(response: Response, exchanges: list[Exchange]) -> Iterator[Example]:
    """Each request that no later one carries on, with its reply.

    A turn that went wrong, or that the model did not write, stays and has the weight 0.
    """
    steps = response.steps
    asked = [exchange for exchange in exchanges if exchange.step is not None]

    def is_right(exchange: Exchange) -> bool:
        assert exchange.step is not None
        if exchange.step < len(steps):
            return steps[exchange.step].by == By.MODEL and not steps[exchange.step].failed
        said = MARK.sub("", str(exchange.reply["content"]))
        return not response.votes or MARK.sub("", response.answer) in said

    cited = {citation.id for citation in response.citations}
    for at, exchange in enumerate(asked):
        if not is_right(exchange) or any(_leads_to(exchange, later) for later in asked[at + 1 :]):
            continue
        earlier = {len(e.sent): e for e in asked[:at] if _leads_to(e, exchange)}
        messages = [
            message
            if message["role"] != "assistant" or (n in earlier and is_right(earlier[n]))
            else message | {"weight": 0}
            for n, message in enumerate(exchange.sent)
        ]
        reply = exchange.reply
        if exchange.step == len(steps):
            text = rewritten(reply["content"], lambda number: number if number in cited else None)
            reply = reply | {"content": text}
        yield {"messages": [*messages, reply]} | (
            {"tools": exchange.tools} if exchange.tools else {}
        )


def _leads_to(exchange: Exchange, later: Exchange) -> bool:
    size = len(exchange.sent)
    return len(later.sent) > size and later.sent[:size] == exchange.sent


def _rebuilt(run: Run) -> Example | None:
    """Without the steps that went wrong. None if it rests on an earlier turn."""
    prompts, response = Prompts(), run.response
    seen = {number for step in response.steps for number in step.passages}
    if not run.system or any(citation.id not in seen for citation in response.citations):
        return None
    asked = prompts("turn.question", question=response.question, claim=bool(response.verdict))
    marks = "".join(f" [{c.id}]" for c in response.citations if c.by == By.CODE)
    answer = transcript.reply_text(response.thought, FINAL, response.answer + marks, prompts)
    steps = transcript.as_text([step for step in response.steps if not step.failed], prompts)
    turns = [("system", run.system), ("user", asked)]
    turns += [(ROLES[step.type], str(step.content)) for step in steps] + [("assistant", answer)]
    return {"messages": [{"role": role, "content": content} for role, content in turns]}
