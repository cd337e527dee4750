"""Ask questions about PDFs and get answers whose citations are checked against the page."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

# Both libraries report usage by default, and read these variables as they load.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

if TYPE_CHECKING:
    from reactcli.agent.steps import Citation, Ending, Response, Step, Task, Usage
    from reactcli.api.agent import AgentRunner
    from reactcli.api.library import Library
    from reactcli.errors import ReactError

__version__ = "0.1.0"
__all__ = [
    "AgentRunner",
    "Citation",
    "Ending",
    "Library",
    "ReactError",
    "Response",
    "Step",
    "Task",
    "Usage",
]

_HOMES = {"AgentRunner": "api.agent", "Library": "api.library", "ReactError": "errors"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'reactcli' has no attribute {name!r}")
    return getattr(import_module(f"reactcli.{_HOMES.get(name, 'agent.steps')}"), name)
