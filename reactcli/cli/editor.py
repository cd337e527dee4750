"""Line editing for `chat`: history, and completion of commands, names and paths."""

import sys
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.output import create_output


class _Completer(Completer):
    def __init__(self, commands: dict[str, str], names: Callable[[], list[str]]) -> None:
        self._commands, self._names = commands, names

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        command, space, rest = document.text_before_cursor.partition(" ")
        if not space:
            for name, about in self._commands.items():
                if command and name.startswith(command):
                    yield Completion(name, -len(command), display_meta=about)
        elif command in ("/ingest", "/export"):
            yield from PathCompleter(expanduser=True).get_completions(Document(rest), event)
        elif command == "/doc":
            yield from (
                Completion(n, -len(rest)) for n in self._names() if rest.lower() in n.lower()
            )


def lines(
    history: list[str], commands: dict[str, str], names: Callable[[], list[str]]
) -> Iterator[str]:
    editor = PromptSession[str](
        history=InMemoryHistory(history),
        completer=_Completer(commands, names),
        output=create_output(sys.stderr),
        reserve_space_for_menu=4,
    )
    while True:
        try:
            yield editor.prompt("> ")
        except KeyboardInterrupt:
            continue
        except EOFError:
            return
