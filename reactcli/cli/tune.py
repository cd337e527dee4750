"""`reactcli tune`."""

import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from reactcli.cli import output, saving
from reactcli.cli.log import Only
from reactcli.cli.options import Force, Json
from reactcli.cli.progress import Bar


def tune(
    out: Annotated[Path, typer.Option(help="The GGUF file to write.")] = Path("tuned.gguf"),
    data: Annotated[
        Path | None, typer.Option(help="A file from export --format finetune. Default: saved runs.")
    ] = None,
    base: Annotated[
        str | None,
        typer.Option(help="ORG/REPO of SmolLM2, SmolLM3 or Granite 3. Default: SmolLM2-360M."),
    ] = None,
    only: Only = None,
    epochs: Annotated[int, typer.Option(min=1, max=100, help="Passes over the runs.")] = 1,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Teach a small model from good runs. Needs the extra reactcli[tune]."""
    from reactcli.api.agent import AgentRunner
    from reactcli.reports.safe_writer import Target

    # Asked here, since the progress bar would hide the question.
    force = force or Target(out, may_replace=saving.agrees_to_replace).replaces_work
    with Bar("steps") as bar:
        tuned = AgentRunner.tune(
            out, data=data, base=base, library=only, epochs=epochs, force=force, progress=bar
        )
    compare = [
        f"reactcli eval QUESTIONS.jsonl --model {shlex.quote(spec)} --protocol {tuned.protocol}"
        for spec in (tuned.base, tuned.model)
    ]
    if as_json:
        return output.emit(asdict(tuned) | {"compare": compare})
    output.say(f"Wrote {tuned.model.removeprefix('local:')}, for the protocol {tuned.protocol}.")
    losses = f"{tuned.loss_before:.3f} before, {tuned.loss_after:.3f} after"
    output.say(f"Loss on {tuned.held_out} held-out conversations: {losses}.")
    output.say("To compare it with its base, on questions that it has not seen:")
    for command in compare:
        output.say(f"  {command}")
