"""A LoRA, trained with PyTorch and peft. It saves its state as it goes, and resumes."""

import logging
import math
import random
import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import peft
import torch
import transformers

from reactcli.jobs.tune.lessons import Lesson
from reactcli.machine import cores

log = logging.getLogger("reactcli")

RANK, RATE, BATCH, WARM_UP = 16, 7e-4, 2, 0.05
SAVE_SECONDS = 30
LONG = 1500
"""Tokens, past which activations are computed twice instead of kept."""

Progress = Callable[[str, int, int], None]


class Training:
    def __init__(self, base: Path, folder: Path) -> None:
        self._base, self._folder = base, folder
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.device = "mps" if torch.backends.mps.is_available() else self.device
        torch.set_num_threads(cores())
        torch.manual_seed(0)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        half = self.device == "cuda" and torch.cuda.is_bf16_supported()
        model = transformers.AutoModelForCausalLM.from_pretrained(
            base, dtype=torch.bfloat16 if half else torch.float32
        )
        lora = peft.LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear")
        self._model = peft.get_peft_model(model, lora).to(self.device)
        self._learnt = {n: p for n, p in self._model.named_parameters() if p.requires_grad}
        self._optimizer = torch.optim.AdamW(self._learnt.values(), RATE, weight_decay=0)

    def _loss(self, lesson: Lesson) -> Any:
        """Summed over its own tokens. No other token's logits are computed."""
        tokens = torch.tensor([lesson.tokens], device=self.device)
        own = torch.tensor(lesson.own, device=self.device)
        logits = self._model(input_ids=tokens, logits_to_keep=own - 1, use_cache=False).logits[0]
        return torch.nn.functional.cross_entropy(logits.float(), tokens[0, own], reduction="sum")

    def _measure(self, held: list[Lesson], progress: Progress) -> float:
        total = 0.0
        self._model.eval()
        with torch.no_grad():
            for done, lesson in enumerate(held):
                progress("Held-out loss", done, len(held))
                total += self._loss(lesson).item()
        return total / sum(len(lesson.own) for lesson in held)

    def run(
        self, lessons: list[Lesson], held: list[Lesson], epochs: int, progress: Progress
    ) -> tuple[float, float]:
        """The loss on the held-out lessons, before and after."""
        order = [
            one for n in range(epochs) for one in random.Random(n).sample(lessons, len(lessons))
        ]
        steps = math.ceil(len(order) / BATCH)
        first, before = self._resume() or (0, self._measure(held, progress))
        if max(len(lesson.tokens) for lesson in lessons) > LONG:
            self._model.gradient_checkpointing_enable({"use_reentrant": False})
        self._model.train()
        saved, recent = 0.0, list[float]()
        for step in range(first, steps):
            rate = RATE * min((step + 1) / (WARM_UP * steps + 1), 1 - step / steps)
            recent = [*recent[-9:], self._step(order[step * BATCH : (step + 1) * BATCH], rate)]
            if time.monotonic() - saved > SAVE_SECONDS or step + 1 == steps:
                self._save(step + 1, before)
                saved = time.monotonic()
            progress(f"Loss {sum(recent) / len(recent):.3f}", step + 1, steps)
        return before, self._measure(held, progress)

    def _step(self, batch: list[Lesson], rate: float) -> float:
        count, total = sum(len(lesson.own) for lesson in batch), 0.0
        for lesson in batch:
            loss = self._loss(lesson) / count
            loss.backward()
            total += loss.item()
        torch.nn.utils.clip_grad_norm_(self._learnt.values(), 1.0)
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.step()
        self._optimizer.zero_grad()
        return total

    def _save(self, step: int, before: float) -> None:
        state = {"weights": self._learnt, "optimizer": self._optimizer.state_dict()}
        torch.save(state | {"step": step, "before": before}, self._folder / "state.part")
        (self._folder / "state.part").replace(self._folder / "state.pt")

    def _resume(self) -> tuple[int, float] | None:
        if not (self._folder / "state.pt").exists():
            return None
        state = torch.load(self._folder / "state.pt", self.device, weights_only=True)
        self._model.load_state_dict(state["weights"], strict=False)
        self._optimizer.load_state_dict(state["optimizer"])
        log.info("Resuming after step %d.", state["step"])
        return state["step"], state["before"]

    def merged(self) -> Path:
        """A folder with the tuned model, in the form of its base."""
        target = self._folder / "merged"
        self._model.merge_and_unload().save_pretrained(target)
        for name in ("config.json", "tokenizer.json"):
            shutil.copyfile(self._base / name, target / name)
        return target
