"""The agent's reading tools, served to another agent over MCP."""

import asyncio
import threading
from dataclasses import replace
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from reactcli import __version__
from reactcli.agent.steps import Proposal, Task
from reactcli.agent.toolbox import Result, Toolbox
from reactcli.api.agent import AgentRunner
from reactcli.api.library import Library
from reactcli.errors import ReactError
from reactcli.models.specs import load_model
from reactcli.settings import Settings
from reactcli.tools.base import Shelf
from reactcli.tools.briefing import brief
from reactcli.tools.check import check
from reactcli.tools.diff import diff
from reactcli.tools.extract import extract
from reactcli.tools.tables import tables


def serve(settings: Settings, documents: list[str]) -> None:
    """Only `summarize` and `brief` ever load the chat model."""
    library = Library(settings)
    model = load_model(None, replace(settings, vision=None))
    model.profile = replace(model.profile, sees=settings.vision is not False)  # the client's model
    served = replace(settings, protocol="json", save=False, tools=None)
    agent = AgentRunner(library, model, served, (), documents)
    tools = [tool for tool in agent.toolbox.tools if tool.name not in ("ask_user", "diff")]
    shelf = Shelf(library.store, tuple(documents), agent.prompts)
    tools += [tables(shelf), check(shelf, lambda text, paths: library.check(text, documents=paths))]
    tools += [diff(shelf), extract(shelf, library.extract)]
    own = replace(settings, save=False, tools=None, vision=None)
    tools.append(
        brief(shelf, AgentRunner(library, load_model(None, own), own, (), documents).brief)
    )
    toolbox = Toolbox(tools, agent.prompts)
    task = Task("", 0)  # it never takes a step: it only counts passage ids through the session
    turn = threading.Lock()

    def carry_out(name: str, arguments: dict[str, Any]) -> Result:
        try:
            with turn:
                return toolbox.carry_out(Proposal("", name, arguments), task)
        except ReactError as error:
            return Result(str(error), failed=True)

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        harmless = types.ToolAnnotations(read_only_hint=True)
        listed = [
            types.Tool(
                name=t.name, description=t.description, input_schema=t.schema, annotations=harmless
            )
            for t in tools
        ]
        return types.ListToolsResult(tools=listed)

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if not any(tool.name == params.name for tool in tools):
            known = ", ".join(tool.name for tool in tools)
            raise MCPError(
                types.INVALID_PARAMS, f"Unknown tool: {params.name}. Use one of {known}."
            )
        result = await asyncio.to_thread(carry_out, params.name, params.arguments or {})
        content: list[Any] = [types.TextContent(text=result.text)]
        if result.picture:
            content.append(types.ImageContent(data=result.picture.base64, mime_type="image/jpeg"))
        return types.CallToolResult(content=content, is_error=result.failed)

    async def run() -> None:
        server = Server(
            "reactcli", version=__version__, on_list_tools=list_tools, on_call_tool=call_tool
        )
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    asyncio.run(run())
