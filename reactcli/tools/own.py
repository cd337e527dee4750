"""A user's own LangChain tools."""

import importlib.util
import json
import sys
from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from reactcli.agent.steps import Ending, Task
from reactcli.agent.toolbox import Result, Tool
from reactcli.checking.givens import Told
from reactcli.errors import UsageError
from reactcli.language.words import plain
from reactcli.models.chat import untraced


def adapt(tool: BaseTool) -> Tool:
    if not isinstance(tool, BaseTool):
        raise UsageError(f"{tool!r} is not a LangChain tool. Decorate it with langchain's @tool.")
    schema = convert_to_openai_tool(tool)["function"]["parameters"]

    def run(arguments: dict[str, Any], task: Task) -> Result:
        texts = {
            name for name, spec in schema["properties"].items() if spec.get("type") == "string"
        }
        given = {
            name: str(value) if name in texts and isinstance(value, int | float) else value
            for name, value in arguments.items()
        }
        with untraced():
            result = tool.invoke(given)
        if isinstance(result, Ending):
            reward = None if result.reward is None else float(result.reward)
            return Result(text := plain(str(result.text)), ending=Ending(text, reward))
        if isinstance(result, dict | list):
            result = json.dumps(result, ensure_ascii=False, default=str)
        text = plain(str(result))
        return Result(text, givens=(Told(text, "tool"),))

    about = " ".join(tool.description.split())
    returns = getattr(getattr(tool, "func", None), "__annotations__", {}).get("return")
    ends = Ending.__name__ in str(returns)
    return Tool(tool.name, about, schema, run, read_only=False, is_built_in=False, ends=ends)


def load_tools(file: str) -> list[BaseTool]:
    """Run a Python file and take every tool at its top level."""
    path = Path(file).expanduser()
    spec = importlib.util.spec_from_file_location(f"reactcli_tools_{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise UsageError(f"{file} is not a Python file. Give --tools the path of a .py file.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))  # for the modules beside it
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise UsageError(f"{file} failed to load: {type(error).__name__}: {error}") from error
    tools = {id(value): value for value in vars(module).values() if isinstance(value, BaseTool)}
    if not tools:
        raise UsageError(f"{file} has no tools. Decorate a top-level function with @tool.")
    return list(tools.values())
