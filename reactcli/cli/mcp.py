"""`reactcli mcp`."""

from reactcli.cli.options import MODEL, RETRIEVAL, Docs, flags
from reactcli.settings import Settings


@flags(*RETRIEVAL, *MODEL, "k", "vision")
def mcp(settings: Settings, docs: Docs = None) -> None:
    """Serve the reading tools over MCP on stdio."""
    from reactcli.cli.mcp_server import serve

    serve(settings, docs or [])
