"""What is known of each model. Code asks the profile, never the name."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import NamedTuple

from reactcli.models.downloads import Published

ENGLISH = frozenset({"English"})


@dataclass(frozen=True)
class ChatProfile:
    context: int = 32_000
    """A budget for prompts, in tokens. It shrinks by itself when a server reports an overflow."""
    protocol: str = "json"
    languages: frozenset[str] | None = None
    """None is any."""
    small: bool = False
    """It loses its way in long prompts, and cannot keep passage ids apart."""
    sees: bool = False
    price: tuple[float, float] | None = None
    """The maker's list price, in dollars a million input and output tokens."""
    refuses: frozenset[str] = frozenset()
    """Parameters that are never sent to it."""
    responses: bool = False
    """It takes tools only through OpenAI's Responses API."""
    retires: str = ""
    """The day on which its maker shuts it down."""
    successor: str = ""
    truncates: str = ""
    """Its server cuts a long prompt in silence. This is the way out."""
    weights: Published | None = None
    bits: int = 8
    file: str = ""
    """The name of its converted weights."""

    def knows(self, language: str) -> bool:
        return self.languages is None or language in self.languages


GRANITE = ChatProfile(
    4096,
    "guided",
    small=True,
    weights=Published(
        "ibm-granite/granite-3.3-2b-instruct",
        ("config.json", "tokenizer.json", *(f"model-0000{n}-of-00002.safetensors" for n in (1, 2))),
        "5.1 GB",
        "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
    ),
    bits=4,
    file="granite-3.3-2b-707f574c-q4_0.gguf",
)
SMOLLM2 = ChatProfile(
    4096,
    "guided",
    ENGLISH,
    small=True,
    weights=Published(
        "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        ("config.json", "tokenizer.json", "model.safetensors"),
        "3.4 GB",
        "31b70e2e869a7173562077fd711b654946d38674",
    ),
    file="smollm2-1.7b-31b70e2e-q8_0.gguf",
)
TUNING_BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
DEFAULT_HOSTED, _CHEAP = "openai:gpt-6.1-terra", "openai:gpt-6-luna"
_REASONS = ChatProfile(sees=True, refuses=frozenset({"stop", "temperature"}), responses=True)
_OLD_REASONS = replace(_REASONS, responses=False, successor=DEFAULT_HOSTED)
_OLD = ChatProfile(sees=True, retires="2027-01-14", successor=DEFAULT_HOSTED)
# The dates are those in the OpenAI SDK's list of models.
CHAT = {
    "local": GRANITE,
    "local:granite": GRANITE,
    "local:smollm2": SMOLLM2,
    "local:*": ChatProfile(8192),
    "ollama:*": ChatProfile(4096, truncates="Raise OLLAMA_CONTEXT_LENGTH."),
    DEFAULT_HOSTED: replace(_REASONS, price=(1, 5)),
    "openai:gpt-6-luna": replace(_REASONS, price=(0.1, 0.5)),
    "openai:gpt-6*-sol": replace(_REASONS, price=(2, 10)),
    "openai:gpt-6*": _REASONS,
    "openai:gpt-5.4-nano*": replace(_REASONS, retires="2027-04-01", successor=_CHEAP),
    "openai:gpt-5.[4-9]*": _REASONS,
    "openai:gpt-5.[23]*": replace(_REASONS, responses=False),
    "openai:gpt-5.1*": replace(_OLD_REASONS, retires="2027-04-01"),
    "openai:gpt-5*": replace(_OLD_REASONS, retires="2026-12-11"),
    "openai:o[34]-mini*": replace(_OLD_REASONS, retires="2026-10-23", successor=_CHEAP),
    "openai:o3*": replace(_OLD_REASONS, retires="2026-12-11"),
    "openai:o1*": replace(_OLD_REASONS, retires="2026-10-23"),
    "openai:gpt-4o": replace(_OLD, price=(2.5, 10)),
    "openai:gpt-4o-mini": replace(_OLD, price=(0.15, 0.6), successor=_CHEAP),
    "openai:gpt-4.1-nano*": replace(_OLD, retires="2026-10-23", successor=_CHEAP),
    "openai:gpt-4[o.]*": _OLD,
    "openai:gpt-[34]*": replace(_OLD, retires="2026-10-23", sees=False),
    "anthropic:*": ChatProfile(sees=True),
    "google_genai:*": ChatProfile(sees=True),
    "*": ChatProfile(),
}
"""By a pattern for the spec. The first that fits counts."""


def chat_profile(spec: str) -> ChatProfile:
    if spec.startswith(
        "azure_openai:"
    ):  # deployments keep their models' names, but not their dates
        return replace(chat_profile(spec.removeprefix("azure_")), retires="", successor="")
    return next(profile for pattern, profile in CHAT.items() if fnmatchcase(spec.lower(), pattern))


class Reading(NamedTuple):
    """How an embedder takes text. A library keeps the one that it was built with."""

    pooling: str = "mean"
    """mean, first or last: which tokens make the vector."""
    query: str = ""
    passage: str = ""
    tokens: int = 256


@dataclass(frozen=True)
class EmbedderProfile:
    reading: Reading | None = None
    """None where the model's own files are to say."""
    languages: frozenset[str] | None = None
    weights: Published | None = None
    successor: str = ""

    def knows(self, language: str) -> bool:
        return self.languages is None or language in self.languages


DEFAULT_EMBEDDER, FIRST_EMBEDDER = "local:granite", "local:minilm"
"""The second is what a library of format 1 calls `local`."""
_ASKS = "Represent this sentence for searching relevant passages: "
# Revisions are pinned: stored vectors are only comparable with those of the very same weights.
EMBEDDERS = {
    DEFAULT_EMBEDDER: EmbedderProfile(
        Reading("first"),
        weights=Published(
            "ibm-granite/granite-embedding-107m-multilingual",
            ("tokenizer.json", "model.safetensors", "config.json"),
            "223 MB",
            "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
        ),
    ),
    FIRST_EMBEDDER: EmbedderProfile(
        Reading(),
        frozenset({"English", "German", "French", "Spanish"}),  # it shares their names and numbers
        Published(
            "Xenova/all-MiniLM-L6-v2",
            ("tokenizer.json", "onnx/model_quantized.onnx"),
            "24 MB",
            "751bff37182d3f1213fa05d7196b954e230abad9",
        ),
        DEFAULT_EMBEDDER,
    ),
    # Their makers give these in prose alone, and copies for ONNX leave the pooling out.
    "*[:/-]e5-[sbl]*": EmbedderProfile(Reading("mean", "query: ", "passage: ", 512)),
    "*[:/]bge-*-en*": EmbedderProfile(Reading("first", _ASKS, "", 512)),
    "*[:/]bge-*": EmbedderProfile(Reading("first", tokens=512)),
    "*mxbai-embed-large*": EmbedderProfile(Reading("first", _ASKS, "", 512)),
    "*nomic-embed-text*": EmbedderProfile(
        Reading("mean", "search_query: ", "search_document: ", 512)
    ),
    "*": EmbedderProfile(),
}


def embedder_profile(spec: str) -> EmbedderProfile:
    return next(found for pattern, found in EMBEDDERS.items() if fnmatchcase(spec.lower(), pattern))


class RerankerProfile(NamedTuple):
    weights: Published
    languages: frozenset[str]
    unlikely: float
    """At this logit a passage is as likely as not to have nothing to do with the query."""


RERANKER = RerankerProfile(
    Published(
        "cross-encoder/ms-marco-MiniLM-L6-v2",
        ("tokenizer.json", "model.safetensors", "config.json"),
        "92 MB",
        "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    ),
    ENGLISH,
    -3.0,
)
