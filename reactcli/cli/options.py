"""Options that several commands share. Each setting's flag is made from its entry in Settings."""

import inspect
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from reactcli.cli.first_use import choose_model
from reactcli.errors import NoModelChosenError, ReactError
from reactcli.settings import SPECS, Settings

if TYPE_CHECKING:
    from reactcli.api.library import Library

Function = TypeVar("Function", bound=Callable[..., Any])

LIBRARY = ("library", "chroma_url")
RETRIEVAL = (*LIBRARY, "embedder", "embed_url", "rerank")
MODEL = ("model", "base_url", "temperature", "timeout", "context", "lang", "prompts")
RUN = ("verbose", "usage", "save")
ACTING = ("vision", "projector", "max_steps", "k", "protocol", "strategy", "samples", "tools")
AGENT = (*RETRIEVAL, *MODEL, *ACTING, *RUN)
SHORT = {"verbose": ["--verbose", "-v"], "k": ["-k"], "model": ["--model", "-m"]}


def open_library(settings: Settings) -> "Library":
    from reactcli.api.library import Library

    return Library(settings)


def _document_names(ctx: typer.Context, incomplete: str) -> list[str]:
    try:
        catalog = open_library(Settings.load(library=ctx.params.get("library"))).store.catalog
        return [d.name for d in catalog.documents() if d.name.startswith(incomplete)]
    except ReactError:
        return []


Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]
Force = Annotated[
    bool,
    typer.Option("--force", help="Replace a file that is not as reactcli wrote it."),
]
Docs = Annotated[
    list[str] | None,
    typer.Option(
        "--doc",
        help="Only this document: a name, a path, a unique part, a glob or a title. Repeatable.",
        autocompletion=_document_names,
    ),
]
Doc = Annotated[
    str,
    typer.Argument(help="A name, a path or a unique part of one.", autocompletion=_document_names),
]
DocList = Annotated[
    list[str], typer.Argument(help="Names, paths, parts or globs.", autocompletion=_document_names)
]
Pdfs = Annotated[
    list[str] | None,
    typer.Option("--pdf", help="Add this file or URL and use it alone. Repeatable."),
]
PageRange = Annotated[
    str | None, typer.Option("--pages", help="Physical pages: 4, 3-9, 3-9,12 or last.")
]
Password = Annotated[
    str | None, typer.Option(envvar="REACTCLI_PASSWORD", help="For locked PDFs. Never stored.")
]
StepFlag = Annotated[bool, typer.Option("--step", help="See and steer each action before it runs.")]


def flags(*names: str) -> Callable[[Function], Function]:
    """The settings that a command takes as flags. It gets them all as its `settings`."""

    def mark(function: Function) -> Function:
        function.__dict__["flags"] = names
        return function

    return mark


def _parameter(name: str) -> inspect.Parameter:
    spec, flag = SPECS[name], name.replace("_", "-")
    kind, about, allowed = (spec.metadata[key] for key in ("kind", "about", "allowed"))
    spelled = SHORT.get(name, [f"--{flag}/--no-{flag}" if kind is bool else f"--{flag}"])
    if kind is str and allowed:
        about += f" One of: {', '.join(allowed)}."
    if spec.default is not None:
        about += f" Default: {str(spec.default).lower()}."
    annotation = Annotated[kind | None, typer.Option(*spelled, help=about, show_default=False)]  # type: ignore[valid-type]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def command(function: Callable[..., int | None]) -> Callable[..., int | None]:
    """A command as Typer sees it: its own parameters, then its settings' flags."""
    names: tuple[str, ...] = function.__dict__.get("flags", ())
    parameters = inspect.signature(function).parameters

    def run(ctx: typer.Context, **given: Any) -> int | None:
        chosen = {name: given.pop(name) for name in names}
        has_model = "model" in names or "model" in parameters
        if "base_url" in names and not has_model:  # here it can only mean the embedder's
            chosen["embed_url"] = chosen["embed_url"] or chosen["base_url"]
        if "settings" in parameters:
            verbose = chosen.get("verbose") or ctx.obj["verbose"]
            given["settings"] = Settings.load(**chosen | {"verbose": verbose})
        try:
            return function(**given)
        except NoModelChosenError:
            if not (sys.stdin.isatty() and sys.stderr.isatty() and (model := choose_model())):
                raise
        return function(**given | {"settings": replace(given["settings"], model=model)})

    first = inspect.Parameter(
        "ctx", inspect.Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context
    )
    own = [parameter for name, parameter in parameters.items() if name != "settings"]
    listed = [first, *own, *map(_parameter, names)]
    run.__dict__["__signature__"] = inspect.Signature(listed)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in listed}
    run.__doc__ = function.__doc__
    return run
