"""A key is not a choice: nothing goes to a hosted model that the user has not named."""

import asyncio
import os
import pty
import sys

import pytest
from mcp import Client, StdioServerParameters

from reactcli import AgentRunner, Library, ReactError
from tests.pdfs import ROOT
from tests.server import final

CHAIR = ("extract", "--field", "chair of the board", "--doc", "harbour")


@pytest.fixture(autouse=True)
def only_a_key(monkeypatch, server, library):
    """OPENAI_BASE_URL still leads to the loopback server, which stands for OpenAI."""
    monkeypatch.delenv("REACTCLI_MODEL")
    monkeypatch.setenv("OPENAI_API_KEY", "for-another-program")
    server.otherwise = lambda body: final("NOT FOUND")


@pytest.mark.parametrize(
    "command",
    [
        ("ask", "Who?"),
        ("ask", "Who?", "--each"),
        ("chat",),
        ("verify", "It rose."),
        ("summarize", "harbour"),
        ("eval", ROOT / "sample_docs/questions.jsonl"),
        CHAIR,
    ],
)
def test_with_nobody_to_ask_it_stops_before_anything_is_sent(cli, server, command):
    result = cli(*command, stdin="Who?\n")
    assert (result.code, server.paths) == (2, [])
    assert "config set model local" in result.err and "config set model openai:" in result.err


def test_what_needs_no_model_still_runs(cli, server):
    assert cli("extract", "--field", "rents", "--doc", "harbour").code == 0
    assert "no model is chosen" in cli("doctor").out
    assert server.paths == []


@pytest.mark.parametrize("named", ["--model", "--base-url"])
def test_a_named_model_is_used_and_named_on_stderr(cli, server, named):
    result = cli(*CHAIR, named, server.url if named == "--base-url" else "openai:gpt-6.1-terra")
    assert f"Model: openai:gpt-6.1-terra ({server.url})" in result.err
    assert server.requests[0]["model"] == "gpt-6.1-terra"


def test_a_terminal_is_asked_once(cli, spawn, server):
    ours, terminal = pty.openpty()
    os.write(ours, b"maybe\n1\n")
    assert spawn("ask", "Who?", stdin=terminal, stderr=terminal).wait() == 3
    assert b"Which model should answer?" in os.read(ours, 4000)
    assert cli("config", "get", "model").out == "openai:gpt-6.1-terra\n"
    assert (cli("ask", "Who?").code, len(server.requests)) == (3, 2)


def test_the_api_raises_and_over_mcp_only_that_call_fails(server):
    agent = AgentRunner.from_library(Library.open())
    with pytest.raises(ReactError, match="no model is chosen"):
        agent.query("Who?")

    async def talk():
        command = {
            "command": sys.executable,
            "args": ["-m", "reactcli", "mcp"],
            "env": {**os.environ},
        }
        async with Client(StdioServerParameters(**command)) as client:
            summary = await client.call_tool("summarize", {"document": "harbour"})
            return summary, await client.call_tool("lookup", {"text": "Kittiwake"})

    summary, found = asyncio.run(talk())
    assert summary.is_error and "no model is chosen" in summary.content[0].text
    assert (found.is_error, server.paths) == (False, [])
