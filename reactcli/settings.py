"""Settings: a flag, then REACTCLI_<NAME>, then the config file, then the default."""

import difflib
import os
import tomllib
import unicodedata
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import platformdirs

from reactcli.errors import ReactError, UsageError
from reactcli.language.words import plain

FORMAT = 1
STRATEGIES = ("react", "act", "cot", "cot-sc", "react-cot-sc", "cot-sc-react")
PROTOCOLS = ("json", "tools", "guided")
MAX_QUESTION = 20_000
SWITCHES = dict.fromkeys(("1", "true", "yes", "on"), True)
SWITCHES |= dict.fromkeys(("0", "false", "no", "off"), False)


def _setting(default: Any, kind: type, about: str, allowed: tuple[Any, ...] = ()) -> Any:
    """`allowed` holds the choices of a text, or the least and greatest value of a number."""
    return field(default=default, metadata={"kind": kind, "about": about, "allowed": allowed})


@dataclass(frozen=True)
class Settings:
    library: str = _setting("default", str, "The library to use.")
    chroma_url: str | None = _setting(None, str, "A Chroma server that holds a team's library.")
    embedder: str | None = _setting(
        None, str, "local (default), local:minilm, local:ORG/REPO or openai:NAME."
    )
    embed_url: str | None = _setting(None, str, "The server of an openai: embedder.")
    chunk_size: int | None = _setting(None, int, "Characters a chunk (default 300).", (20, 20_000))
    chunk_overlap: int | None = _setting(
        None, int, "Characters that neighbouring chunks share (default 30).", (0, 20_000)
    )
    ocr: str = _setting("auto", str, "When pages go through OCR.", ("auto", "always", "never"))
    read_timeout: float = _setting(60.0, float, "Seconds to read one page.", (0.001, 86_400))
    user_agent: str | None = _setting(None, str, "How downloads name you to a web server.")
    rerank: bool = _setting(True, bool, "Rerank English results with the local cross-encoder.")
    model: str | None = _setting(None, str, "local, openai:NAME, ollama:NAME or PROVIDER:NAME.")
    base_url: str | None = _setting(None, str, "An OpenAI-compatible server.")
    temperature: float = _setting(0.2, float, "Sampling temperature.", (0, 2))
    timeout: float = _setting(120.0, float, "Seconds that a server may stay silent.", (0.1, 86_400))
    context: int | None = _setting(None, int, "The model's context, in tokens.", (1024, 10**7))
    vision: bool | None = _setting(None, bool, "Whether the model sees (default: by its profile).")
    projector: str | None = _setting(None, str, "The mmproj file that lets a local GGUF model see.")
    max_steps: int = _setting(7, int, "Steps before the agent must answer.", (1, 200))
    k: int | None = _setting(None, int, "Passages a search (default 5; 3 when guided).", (1, 1000))
    lang: str | None = _setting(None, str, "The answer's language (default: the question's).")
    protocol: str | None = _setting(None, str, "How the model states its actions.", PROTOCOLS)
    strategy: str = _setting("react", str, "How reasoning and acting combine.", STRATEGIES)
    samples: int = _setting(5, int, "Answers sampled for a vote.", (1, 100))
    tools: str | None = _setting(None, str, "A Python file whose LangChain tools the agent gets.")
    prompts: str | None = _setting(None, str, "A folder whose files replace built-in prompts.")
    jobs: int = _setting(4, int, "Questions put to a remote model at once.", (1, 32))
    verbose: bool = _setting(False, bool, "Show each Thought, Action and Observation.")
    usage: bool = _setting(False, bool, "Show each answer's tokens, time and cost.")
    save: bool = _setting(True, bool, "Save runs to the log.")
    price_input: float | None = _setting(None, float, "Dollars a million input tokens.", (0, 10**5))
    price_output: float | None = _setting(
        None, float, "Dollars a million output tokens.", (0, 10**5)
    )

    @classmethod
    def load(cls, **flags: Any) -> "Settings":
        return cls(**{name: value for name, (value, _) in resolve(flags).items()})


SPECS = {spec.name: spec for spec in fields(Settings)}


def checked_question(text: str) -> str:
    if len(text) > MAX_QUESTION:
        raise UsageError(
            f"The question is over the limit of {MAX_QUESTION:,} characters. Shorten it."
        )
    text = unicodedata.normalize("NFC", plain(text).replace("\xa0", " ")).strip(
        " \t\n\ufeff\u3000\xa0"
    )
    if not text:
        raise UsageError('The question is empty. Write it in quotes, as in "Who signed it?".')
    return text


def home() -> Path:
    moved = os.environ.get("REACTCLI_HOME")
    return Path(moved).expanduser().absolute() if moved else platformdirs.user_data_path("reactcli")


def config_path() -> Path:
    return home() / "config.toml"


def private_file(path: Path) -> Path:
    """Create a file, and the folders down from the home to it, for this user alone."""
    for folder in reversed(path.parents):
        if folder.is_relative_to(home()):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    return path


def resolve(flags: dict[str, Any]) -> dict[str, tuple[Any, str]]:
    """Each setting's value, and where it comes from."""
    stored = read_config()
    flags = {setting_name(name): value for name, value in flags.items()}
    found = {}
    for name, spec in SPECS.items():
        variable = f"REACTCLI_{name.upper()}"
        if flags.get(name) is not None:
            found[name] = parse(name, flags[name], f"--{name.replace('_', '-')}"), "flag"
        elif os.environ.get(variable):
            found[name] = parse(name, os.environ[variable], variable), variable
        elif name in stored:
            found[name] = stored[name], "config file"
        else:
            found[name] = spec.default, "default"
    return found


def setting_name(typed: str) -> str:
    name = typed.strip().lower().replace("-", "_")
    if name not in SPECS:
        near = difflib.get_close_matches(name, SPECS, 1)
        advice = f"Did you mean {near[0]}?" if near else f"The settings are {', '.join(SPECS)}."
        raise UsageError(f"There is no setting {typed!r}. {advice}")
    return name


def parse(name: str, value: Any, source: str) -> Any:
    kind, allowed = SPECS[name].metadata["kind"], SPECS[name].metadata["allowed"]
    text = str(value).strip()
    if kind is bool:
        if text.lower() in SWITCHES:
            return SWITCHES[text.lower()]
        wanted = "true or false"
    elif kind is str:
        if not allowed and text and not isinstance(value, list | dict):
            return text
        if text.lower() in allowed:
            return text.lower()
        wanted = f"one of {', '.join(allowed)}" if allowed else "a piece of text"
    else:
        try:
            if allowed[0] <= kind(text) <= allowed[1]:
                return kind(text)
        except ValueError:
            pass
        wanted = f"a {'whole ' * (kind is int)}number from {allowed[0]} to {allowed[1]}"
    raise UsageError(f"{source} is {text!r}. It must be {wanted}.")


def read_config() -> dict[str, Any]:
    path = config_path()
    if not path.exists():
        return {}
    from reactcli.textfiles import read_text

    text = read_text(path)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ReactError(f'{path}: {error}. Write each line as name = "value".') from error
    if str(table.pop("format", FORMAT)) != str(FORMAT):
        raise ReactError(f"{path} was written by a newer reactcli. Upgrade reactcli to read it.")
    stored = {}
    for key, value in table.items():
        try:
            stored[setting_name(key)] = parse(setting_name(key), value, key)
        except UsageError as error:
            lines = [line.split("=")[0].strip(" \t\"'[]") for line in text.split("\n")]
            where = f", line {lines.index(key) + 1}" if key in lines else ""
            raise ReactError(f"{path}{where}: {error}") from error
    return stored


def write_config(name: str, value: str | None) -> None:
    """Set or, with None, unset one setting. The file's comments and order stay."""
    import tomlkit

    from reactcli.textfiles import read_text

    name = setting_name(name)
    parsed = None if value is None else parse(name, value, name)
    read_config()
    table = tomlkit.parse(read_text(private_file(config_path())))
    table["format"] = FORMAT
    for key in [key for key in table if key != "format" and setting_name(key) == name]:
        del table[key]
    if parsed is not None:
        table[name] = parsed
    draft = private_file(config_path().with_suffix(".new"))
    draft.write_text(tomlkit.dumps(table), encoding="utf-8")
    draft.replace(config_path())
