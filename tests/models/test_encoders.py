import random
import subprocess
import sys

import numpy as np
import pytest

from reactcli.models import gpu, runtime, vocabulary
from reactcli.models.profiles import DEFAULT_EMBEDDER, EMBEDDERS, MULTILINGUAL_ENTAILMENT, Reading
from reactcli.models.tokens import tokenizer

GRANITE = EMBEDDERS[DEFAULT_EMBEDDER].weights
BITS = [
    *"Ferry internationalisation revenue's 3,990.5 $ % 침수 조기경보 시스템은 Umsatzerlöse".split(),
    *"東京都 ﬁnance Ｗｉｄｅ ① ㈜ 🚢 𓀀 é é <s> </s> <mask> [SEP] <extra_id_3> ▁ <0x41>".split(),
    *(" ", " ", " ", "  ", "\n", "\t", "\u00a0", "\u200b", "\u00ad", "\x01"),
]


@pytest.mark.parametrize("model", [GRANITE, MULTILINGUAL_ENTAILMENT], ids=["embedder", "judge"])
def test_a_texts_own_pieces_give_the_tokens_of_the_whole_vocabulary(model):
    runtime.encoder(model, Reading("first", tokens=256 if model is GRANITE else 512))
    settings, rng = runtime.files_of(model)[1], random.Random(0)
    whole, partial = tokenizer(settings, 24), vocabulary.encoder(settings, 24)
    for _ in range(150):
        first, second = ("".join(rng.choices(BITS, k=rng.randrange(12))) for _ in range(2))
        text = rng.choice([first, (first, second)])
        assert partial(text) == whole(text), text


def test_the_graph_for_a_gpu_gives_the_same_vectors(monkeypatch):
    texts, reading = ["The ferry entered service in 2022.", "침수 경보"], Reading("first")
    usual = runtime.encoder(GRANITE, reading).run(texts)
    monkeypatch.setattr(gpu, "providers", lambda: ["AzureExecutionProvider"])
    in_floats = runtime.Encoder(*runtime.files_of(GRANITE), reading).run(texts)
    for a, b in zip(usual, in_floats, strict=True):
        assert 0.97 < a @ b / np.linalg.norm(a) / np.linalg.norm(b) < 0.999999


def test_a_servers_embedder_does_not_race_chroma_for_httpx(server):
    code = f"""
import sys
from reactcli.models.embedders import load_embedder
load_embedder("openai:e", "{server.url}", 5)
assert sys.modules["httpx"].Timeout
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
