"""The `reactcli` command. Each command imports the heavy libraries that it needs as it runs."""

import errno
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Annotated

import typer

from reactcli import __version__
from reactcli.cli import (
    ask,
    brief,
    chat,
    check,
    config,
    diff,
    doctor,
    evaluate,
    export,
    extract,
    ingest,
    listing,
    log,
    mcp,
    opening,
    output,
    remove,
    search,
    show,
    summarize,
    tables,
    tune,
    upgrade,
    verify,
)
from reactcli.cli.options import command
from reactcli.cli.progress import Notices
from reactcli.errors import ReactError, UsageError

app = typer.Typer(
    name="reactcli",
    help="Ask questions about PDFs, and get answers whose citations are checked against the page."
    '\n\nStart with: reactcli ask "What changed?" --pdf report.pdf --verbose',
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
COMMANDS: dict[str, Callable[..., int | None]] = {
    "ingest": ingest.ingest,
    "ask": ask.ask,
    "chat": chat.chat,
    "verify": verify.verify,
    "check": check.check,
    "brief": brief.brief,
    "extract": extract.extract,
    "diff": diff.diff,
    "summarize": summarize.summarize,
    "search": search.search,
    "show": show.show,
    "open": opening.open_source,
    "tables": tables.tables,
    "list": listing.listing,
    "remove": remove.remove,
    "log": log.log,
    "export": export.export,
    "eval": evaluate.evaluate,
    "tune": tune.tune,
    "doctor": doctor.doctor,
    "upgrade": upgrade.upgrade,
    "config": config.config,
    "mcp": mcp.mcp,
}
for name, function in COMMANDS.items():
    app.command(name)(command(function))


def _version(asked: bool) -> None:
    if asked:
        print(f"reactcli {__version__}")
        raise typer.Exit


@app.callback()
def before(
    context: typer.Context,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Show the trace.")] = False,
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_version, is_eager=True)
    ] = False,
) -> None:
    context.obj = {"verbose": verbose or None}


def run(arguments: list[str]) -> int:
    """Run one command and give its exit code. No failure leaves as a traceback."""
    output.start(as_json="--json" in arguments)
    code = 0
    try:
        _check_encoding(arguments)
        with closing(Notices()):
            code = app(arguments, prog_name="reactcli", standalone_mode=False)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        code = 130
    except ReactError as error:
        return output.fail(str(error), error.exit_code)
    except BrokenPipeError:
        return int(code or 0)
    except Exception as error:
        if os.environ.get("REACTCLI_DEBUG") and not isinstance(
            error, OSError | OverflowError | typer.TyperException
        ):
            raise
        return output.fail(*_explained(error, arguments))
    finally:
        if database := sys.modules.get("reactcli.database"):
            database.checkpoint()
    return output.fail("Interrupted.", 130) if code == 130 else int(code or 0)


def _check_encoding(arguments: list[str]) -> None:
    for argument in arguments:
        if argument != argument.encode(errors="replace").decode() and not os.path.lexists(argument):
            shown = os.fsencode(argument).decode(errors="replace")
            raise UsageError(f"The argument {shown!r} is not UTF-8. Set the terminal to UTF-8.")


def _explained(error: Exception, arguments: list[str]) -> tuple[str, int]:
    if isinstance(error, typer.TyperException):
        context = getattr(error, "ctx", None)
        advice = f" See `{context.command_path} --help`." if context and arguments else ""
        return error.format_message() + advice, error.exit_code
    if isinstance(error, OverflowError):
        return "A number in the command is too large. Give a smaller one.", 2
    if isinstance(error, OSError) and error.errno == errno.ENOSPC and not error.filename:
        return "Cannot write the output: no space is left where it goes. Free some.", 1
    if isinstance(error, OSError):
        where = f" {error.filename}" if error.filename else ""
        return (
            f"Cannot use{where or ' a file'}: {error.strerror}. Check the path and disk space.",
            1,
        )
    return f"{type(error).__name__}: {error}. This is a bug; REACTCLI_DEBUG=1 shows where.", 1


def main() -> None:
    gc.set_threshold(100_000)  # imports make many objects and little garbage
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="replace")
    for name in ("SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) is not signal.SIG_IGN:  # nohup still holds
            signal.signal(number, signal.default_int_handler)
    code = run(sys.argv[1:])
    if "reactcli.tools.own" in sys.modules:  # a user's tools may have files to close
        sys.exit(code)
    # Everything is committed by now. Leaving at once spares the wait for models to unload.
    with suppress(OSError):
        sys.stdout.flush()
    os._exit(code)
