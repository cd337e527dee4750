import asyncio
import os
import re
import shlex
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest
from mcp import Client, MCPError, StdioServerParameters

import reactcli
from tests.pdfs import ROOT
from tests.server import act, final

CHAIR = "Ines Calloway has chaired its board since 2019."


def test_mcp_serves_the_reading_tools(library, server):
    command = {
        "command": sys.executable,
        "args": ["-m", "reactcli", "mcp"],
        "env": dict(os.environ),
    }

    async def talk():
        async with Client(StdioServerParameters(**command)) as client:
            tools = await client.list_tools()
            found = await client.call_tool("doc_search", {"query": "salt marsh"})
            tables = await client.call_tool("tables", {"document": "harbour"})
            assert "page 4" in tables.content[0].text
            checked = await client.call_tool("check", {"text": "Rents were 3,990 in 2024."})
            assert "contradicted" in checked.content[0].text
            viewed = await client.call_tool("view_page", {"document": "harbour", "page": 4})
            assert viewed.content[1].mime_type == "image/jpeg"
            server.script("Who chairs the board?", act("doc_search", "chair of the board"))
            server.script(final(f"{CHAIR} [1]"), f"{CHAIR} [1]")
            note = await client.call_tool("brief", {"topic": "Board", "documents": ["harbour"]})
            assert note.content[0].text.startswith(f"{CHAIR} [1]")
            assert "[1] harbour-report.pdf, page 1" in note.content[0].text
            with pytest.raises(MCPError, match="Unknown tool"):
                await client.call_tool("magic", {})
            return tools, found, await client.call_tool("read_page", {"document": "x", "page": 1})

    tools, found, refused = asyncio.run(talk())
    assert {"doc_search", "read_page", "lookup", "list_documents"} < {t.name for t in tools.tools}
    assert found.content[0].text.startswith("[1] harbour-report.pdf, page 5")
    assert refused.is_error


def test_a_setting_says_where_it_comes_from(cli, ask, server, home, monkeypatch):
    def temperature():
        return cli("config", "--json").json["settings"]["temperature"]

    assert temperature() == {"value": 0.2, "source": "default"}
    (home / "config.toml").write_text("# 내 설정\r\nMax-Steps = '3'\r\n", encoding="utf-8-sig")
    cli("config", "set", "temperature", "0.5")
    assert temperature() == {"value": 0.5, "source": "config file"}
    assert "# 내 설정" in (home / "config.toml").read_text(encoding="utf-8")
    monkeypatch.setenv("REACTCLI_TEMPERATURE", "0.9")
    assert temperature() == {"value": 0.9, "source": "REACTCLI_TEMPERATURE"}
    ask(final("x"), options=("--temperature", 0))
    assert (server.requests[0]["temperature"], "3 tool calls" in server.prompt()) == (0, True)
    (home / "config.toml").write_text("k = 3\nmodle = 'local'\n")
    assert "line 2: There is no setting 'modle'. Did you mean model?" in cli("list").err
    (home / "config.toml").write_text("format = 2\n")
    assert "newer" in cli("list").err


def test_libraries_are_listed(cli):
    cli("ingest", ROOT / "sample_docs", "--library", "업무")
    [row] = cli("list", "--libraries", "--json").json["libraries"]
    assert (row["library"], row["documents"]) == ("업무", 2)


def test_document_names_complete(spawn, library):
    asked = {"COMP_WORDS": "reactcli ask --doc har", "COMP_CWORD": "3"}
    process = spawn(env=os.environ | asked | {"_REACTCLI_COMPLETE": "complete_bash"})
    assert process.communicate()[0].split() == ["harbour-report.pdf"]


def test_version_and_a_closed_pipe(cli, spawn, library):
    assert cli("--version").out == f"reactcli {reactcli.__version__}\n"
    process = spawn("list")
    process.stdout.close()
    assert process.stderr.read() == ""


def test_light_commands_import_no_heavy_library(library):
    code = "import sys; from reactcli.cli.main import run; run(['list']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"chromadb", "langchain_core", "numpy", "onnxruntime", "openai"} & set(loaded)


def test_the_command_reference_is_current():
    made = subprocess.check_output([sys.executable, ROOT / "docs/reference.py"], encoding="utf-8")
    assert made == (ROOT / "docs/commands.md").read_text(encoding="utf-8"), "run `make reference`"


def test_the_guides_examples_run(cli, server, tmp_path):
    for folder in ("sample_docs", "examples"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    (tmp_path / "questions.txt").write_text("Who?\n")

    def reply(body):
        """A brief needs an answer that has a source."""
        said = server.prompt()
        if "The port's income and traffic" not in said:
            return final("SUPPORTS")
        is_first_step = len(body["messages"]) > 1 and "Observation" not in str(body["messages"][-1])
        return act("doc_search", "chair of the board") if is_first_step else final(f"{CHAIR} [1]")

    server.otherwise = reply
    guide = (ROOT / "docs/guide.md").read_text(encoding="utf-8")
    runnable = "".join(re.findall(r"```sh\n(.*?)```", guide, re.DOTALL))
    commands = re.findall(r"^reactcli (.*)", runnable, re.MULTILINE)
    assert len(commands) > 15
    for command in commands:
        assert cli(*shlex.split(command, comments=True), stdin="Who?\n").code == 0, command
    api = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    exec("\n".join(re.findall(r"```python\n(.*?)```", api, re.DOTALL)), {})


def test_every_imported_library_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    declared = {re.match(r"[\w-]+", line)[0] for line in project["dependencies"] + extras["tune"]}
    source = "\n".join(path.read_text("utf-8") for path in (ROOT / "reactcli").rglob("*.py"))
    imported = set(
        re.findall(
            r"^ *(?:import (?=[\w.]+(?:  #.*)?$)|from (?=[\w.]+ import ))(\w+)", source, re.M
        )
    )
    owners = packages_distributions()
    for module in imported - sys.stdlib_module_names - {"reactcli"}:
        names = {name.lower().replace("_", "-") for name in owners.get(module, [module])}
        assert names & declared, module
