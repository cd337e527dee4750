import socket

import pytest

from reactcli.models import downloads, endpoints
from reactcli.models.to_gguf import convert
from tests.server import Fault, Reply, act, final

KEY = "test-key-0123456789"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(endpoints, "sleep", waited.append)
    return waited


@pytest.mark.parametrize(
    "fault", [Fault(500), Fault(503), Reply("Final Answer: ha", finish=None), Reply(delay=3), ""]
)
def test_what_can_be_retried_is(ask, fault):
    assert ask(fault, final("Whole."), options=("--timeout", 1.5)).json["answer"] == "Whole."


def test_retry_after_is_honoured_within_bounds(ask, waits):
    assert ask(Fault(429, headers={"Retry-After": "7"}), final("x")).code == 0
    assert "rate limit" in ask(Fault(429, headers={"Retry-After": "9000"})).json["error"]
    assert waits == [7]


@pytest.mark.parametrize(
    ("fault", "tries", "cause"),
    [
        (Fault(401, f"Incorrect key {KEY}"), 1, "OPENAI_API_KEY"),
        (Fault(404), 1, "model's name"),
        (Fault(502), 4, "502"),
        (Fault(400, "maximum context length exceeded"), 5, "`context` setting"),
    ],
)
def test_the_rest_is_named_and_no_key_leaks(ask, server, monkeypatch, home, fault, tries, cause):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    server.otherwise = lambda body: fault
    result = ask()
    assert (result.code, len(server.requests), cause in result.json["error"]) == (1, tries, True)
    assert KEY not in result.out + result.err
    assert not any(KEY.encode() in f.read_bytes() for f in home.rglob("*") if f.is_file())


def test_a_refused_parameter_is_dropped_and_remembered(ask, server):
    refusals = [Fault(400, f"Unsupported parameter: '{name}'") for name in ("stop", "temperature")]
    assert ask(*refusals, act("calculate", "1+1"), final("2")).code == 0
    assert {"stop", "temperature"} <= server.requests[0].keys()
    assert not {"stop", "temperature"} & server.requests[3].keys()


def test_a_server_that_is_down_and_a_missing_key(ask, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}/v1"
        assert f"Cannot connect to {url}" in ask(options=("--base-url", url)).json["error"]
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert "OPENAI_API_KEY is not set" in ask().json["error"]


def test_other_specs(ask, server):
    assert ask(final("x"), options=("--model", "ollama:qwen3:8b")).code == 0
    assert server.requests[0]["model"] == "qwen3:8b"
    assert "langchain-anthropic" in ask(options=("--model", "anthropic:x")).json["error"]
    assert "no provider" in ask(options=("--model", "gpt-4o")).json["error"]
    assert "no file" in ask(options=("--model", "local:gone.gguf")).json["error"]


def test_tracing_meant_for_another_project_uploads_nothing(spawn, server, library, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("LANGSMITH_API_KEY", KEY)
    monkeypatch.setenv("LANGSMITH_ENDPOINT", server.url)
    server.script(Reply(act("calculate", "1+1")), Reply(final("2"), delay=1))
    assert spawn("ask", "Sum?").wait() == 0
    assert set(server.paths) == {"/v1/chat/completions"}


def test_a_converted_model_runs_in_the_process(ask, tmp_path):
    small = downloads.Published("HuggingFaceTB/SmolLM2-135M-Instruct", downloads.CHAT.files)
    convert(downloads.fetch(small), tmp_path / "small.gguf")
    options = ("--model", "local:small.gguf", "--protocol", "guided", "--temperature", 0)
    data = ask(options=(*options, "--context", 2048)).json
    assert "2022" in data["answer"]
    assert data["usage"]["model_calls"] > 1
    (tmp_path / "half.gguf").write_bytes((tmp_path / "small.gguf").read_bytes()[:5_000_000])
    assert "whole GGUF" in ask(options=("--model", "local:half.gguf")).json["error"]
