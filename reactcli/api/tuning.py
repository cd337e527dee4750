"""From saved runs, or a file of them, to a tuned GGUF."""

import hashlib
import json
import logging
import shutil
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from reactcli.errors import ReactError, UsageError
from reactcli.history import examples
from reactcli.history.log import Log
from reactcli.jobs.tune import lessons
from reactcli.library.embedding import Progress
from reactcli.models import downloads, local, to_gguf
from reactcli.models.profiles import TUNING_BASE
from reactcli.models.tokens import tokenizer
from reactcli.reports import safe_writer
from reactcli.settings import home, private_file

log = logging.getLogger("reactcli")


@dataclass(frozen=True)
class Tuned:
    model: str
    """Its spec, for `--model`."""
    base: str
    protocol: str
    trained_on: int
    held_out: int
    loss_before: float
    loss_after: float
    """Of a token of the held-out conversations."""
    device: str


def tune(
    out: Path,
    data: Path | None,
    base: str | None,
    library: str | None,
    epochs: int,
    force: bool,
    progress: Progress,
) -> Tuned:
    base = base or TUNING_BASE
    if out.suffix != ".gguf" or epochs < 1:
        raise UsageError("End the name of --out with .gguf, and give --epochs 1 or more.")
    if not local.is_repository(base):
        raise UsageError(f"--base is a Hugging Face repository, such as {TUNING_BASE}.")
    target = safe_writer.Target(out, [data] if data else [], lambda _: force)
    given = lessons.read(data) if data else examples.examples(Log().runs(library=library))
    if not all(map(find_spec, ("torch", "peft"))):
        raise ReactError(
            "Tuning needs PyTorch and peft, which are the extra reactcli[tune]. In the clone, "
            'run: pip install ".[tune]"'
        )
    protocol, given = lessons.of_one_protocol(given)
    family = local.family_of(base)
    source = downloads.fetch(local.unconverted(base))
    encode = tokenizer(source / "tokenizer.json", lessons.MAX_TOKENS, special=False)
    made = (lessons.lesson(example, encode, family) for example in given)
    learnt, held = lessons.split([lesson for lesson in made if lesson.own])

    from reactcli.jobs.tune.training import Training

    job = hashlib.sha256(json.dumps([base, epochs, learnt]).encode()).hexdigest()[:16]
    folder = private_file(home() / "tuning" / job / "model.gguf").parent
    training = Training(source, folder)
    log.info(
        "Tuning %s on %d conversations, on the %s.", base, len(learnt), training.device.upper()
    )
    losses = training.run(learnt, held, epochs, progress)
    to_gguf.convert(training.merged(), folder / "model.gguf", about=local.TUNED + protocol)
    out = target.write(folder / "model.gguf")
    shutil.rmtree(folder)
    counts = len(learnt), len(held)
    return Tuned(f"local:{out}", f"local:{base}", protocol, *counts, *losses, training.device)
