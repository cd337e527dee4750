"""What is known of each model. Code asks the profile, never the name."""

from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import NamedTuple

from reactcli.models.downloads import Published

ENGLISH = frozenset({"English"})


class Price(NamedTuple):
    """In dollars a million tokens."""

    input: float
    output: float
    cache_read: float
    cache_write: float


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
    price: Price | None = None
    """The maker's list price."""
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


_SHARDS = (
    "config.json",
    "tokenizer.json",
    *(f"model-0000{n}-of-00002.safetensors" for n in (1, 2)),
)
SMOLLM3 = ChatProfile(
    8192,
    "guided",
    small=True,
    weights=Published(
        "HuggingFaceTB/SmolLM3-3B", _SHARDS, 6200, "fcdab600285a1a9288ed2b08a38e2499bb9cca79"
    ),
    bits=4,
    file="smollm3-3b-fcdab600-v2-q4_k.gguf",
)
GRANITE = ChatProfile(
    8192,
    "guided",
    small=True,
    weights=Published(
        "ibm-granite/granite-3.3-2b-instruct",
        _SHARDS,
        5100,
        "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
    ),
    bits=4,
    # The name is that of 0.1.0, whose file serves as well and saves the download.
    file="granite-3.3-2b-707f574c-q4_0.gguf",
)
SMOLLM2 = ChatProfile(
    8192,
    "guided",
    ENGLISH,
    small=True,
    weights=Published(
        "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        ("config.json", "tokenizer.json", "model.safetensors"),
        3400,
        "31b70e2e869a7173562077fd711b654946d38674",
    ),
    file="smollm2-1.7b-31b70e2e-q8_0.gguf",
)
TUNING_BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
DEFAULT_HOSTED, _CHEAP = "openai:gpt-6.1-terra", "openai:gpt-6-luna"
_REASONS = ChatProfile(sees=True, refuses=frozenset({"stop", "temperature"}), responses=True)
_SEES = ChatProfile(sees=True)

CHAT = {
    "local": SMOLLM3,
    "local:smollm3": SMOLLM3,
    "local:granite": GRANITE,
    "local:smollm2": SMOLLM2,
    "local:*": ChatProfile(8192),
    "ollama:*": ChatProfile(4096, truncates="Raise OLLAMA_CONTEXT_LENGTH."),
    DEFAULT_HOSTED: replace(_REASONS, price=Price(1, 5, 0.05, 1.25)),
    _CHEAP: replace(_REASONS, price=Price(0.1, 0.5, 0.01, 0.125)),
    "openai:gpt-6-sol": replace(_REASONS, price=Price(2, 10, 0.2, 2.5)),
    "openai:gpt-6*": _REASONS,
    "openai:gpt-5.[4-9]*": _REASONS,
    "openai:gpt-5*": replace(_REASONS, responses=False),
    "openai:o[134]*": replace(_REASONS, responses=False),
    "openai:gpt-4o": replace(_SEES, price=Price(2.5, 10, 1.25, 2.5)),
    "openai:gpt-4o-mini": replace(_SEES, price=Price(0.15, 0.6, 0.075, 0.15)),
    "openai:gpt-4[o.]*": _SEES,
    "anthropic:*": _SEES,
    # Google advises against any temperature but the model's own, and newer models ignore it.
    "google_genai:*": replace(_SEES, refuses=frozenset({"temperature"})),
    "*": ChatProfile(),
}
"""By a pattern for the spec. The first that fits counts."""

SHUTDOWNS = {
    "openai": {
        "2024-09-13": "gpt-3.5-turbo-16k gpt-3.5-turbo-0301 gpt-3.5-turbo-0613 "
        "gpt-3.5-turbo-16k-0613",
        "2024-12-06": "gpt-4-vision-preview",
        "2025-06-06": "gpt-4-32k gpt-4-32k-0314 gpt-4-32k-0613",
        "2025-07-28": "o1-preview o1-preview-2024-09-12",
        "2025-10-27": "o1-mini o1-mini-2024-09-12",
        "2026-02-12": "codex-mini-latest",
        "2026-02-17": "chatgpt-4o-latest",
        "2026-03-26": "gpt-4-0125-preview gpt-4-turbo-preview gpt-4-0314",
        "2026-07-23": "gpt-5.1-codex gpt-5.1-chat-latest gpt-5-chat-latest gpt-4o-search-preview "
        "gpt-4o-mini-search-preview gpt-4o-search-preview-2025-03-11 "
        "gpt-4o-mini-search-preview-2025-03-11",
        "2026-08-10": "gpt-5.3-chat-latest gpt-5.2-chat-latest",
        "2026-09-28": "gpt-3.5-turbo-1106",
        "2026-10-23": "gpt-4.1-nano gpt-4.1-nano-2025-04-14 o4-mini o4-mini-2025-04-16 o3-mini "
        "o3-mini-2025-01-31 o1 o1-2024-12-17 gpt-4o-2024-05-13 gpt-4-turbo gpt-4-turbo-2024-04-09 "
        "gpt-4-1106-preview gpt-4 gpt-4-0613 gpt-3.5-turbo gpt-3.5-turbo-0125",
        "2026-12-11": "gpt-5 gpt-5-mini gpt-5-nano gpt-5-2025-08-07 gpt-5-mini-2025-08-07 "
        "gpt-5-nano-2025-08-07 o3 o3-2025-04-16",
        "2027-01-14": "gpt-4.1 gpt-4.1-mini gpt-4.1-2025-04-14 gpt-4.1-mini-2025-04-14 gpt-4o "
        "gpt-4o-2024-11-20 gpt-4o-2024-08-06 gpt-4o-mini gpt-4o-mini-2024-07-18",
        "2027-04-01": "gpt-5.4-nano gpt-5.4-nano-2026-03-17 gpt-5.1 gpt-5.1-2025-11-13",
    },
    "anthropic": {"2027-01-22": "claude-opus-4-5 claude-opus-4-5-20251101"},
}
"""The text models that each provider shuts down, by day. A test compares this with their SDKs."""


def chat_profile(spec: str) -> ChatProfile:
    spec = spec.lower()
    # An Azure deployment keeps its model's name, but not its shutdown date.
    named = spec.removeprefix("azure_")
    profile = next(found for pattern, found in CHAT.items() if fnmatchcase(named, pattern))
    provider, _, name = spec.partition(":")
    for day, names in SHUTDOWNS.get(provider, {}).items():
        if name in names.split():
            return replace(profile, retires=day, successor=_successor(provider, name))
    return profile


def _successor(provider: str, name: str) -> str:
    if provider == "anthropic":
        return "anthropic:claude-opus-5-5"
    return _CHEAP if "mini" in name or "nano" in name else DEFAULT_HOSTED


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
    reads_gist: bool = False
    """Search was measured to be as good if it reads only a chunk's gist."""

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
            223,
            "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
        ),
        reads_gist=True,
    ),
    FIRST_EMBEDDER: EmbedderProfile(
        Reading(),
        frozenset({"English", "German", "French", "Spanish"}),  # it shares their names and numbers
        Published(
            "Xenova/all-MiniLM-L6-v2",
            ("tokenizer.json", "onnx/model_quantized.onnx"),
            24,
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
        92,
        "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    ),
    ENGLISH,
    -3.0,
)


ENGLISH_ENTAILMENT = Published(
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    ("tokenizer.json", "model.safetensors", "config.json"),
    879,
    "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
)
MULTILINGUAL_ENTAILMENT = Published(
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    ("tokenizer.json", "model.safetensors", "config.json"),
    574,
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
)


class ReaderProfile(NamedTuple):
    weights: Published
    languages: frozenset[str]


SECOND_READER = ReaderProfile(
    Published(
        "deepset/tinyroberta-squad2",
        ("tokenizer.json", "model.safetensors", "config.json"),
        328,
        "12b287c9df677e28b07f0a023850dba68c997dbf",
    ),
    ENGLISH,
)
