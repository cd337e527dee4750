import os
import socket
from email.utils import formatdate

import pytest

from reactcli.models import endpoints, retries
from tests.server import Endless, Fault, ModelServer, Reply, act, final

KEY = "test-key-0123456789"


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(retries, "sleep", waited.append)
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
    assert "langchain-groq" in ask(options=("--model", "groq:x")).json["error"]
    assert "no provider" in ask(options=("--model", "gpt-4o")).json["error"]
    assert "no file" in ask(options=("--model", "local:gone.gguf")).json["error"]


def test_tracing_meant_for_another_project_uploads_nothing(spawn, server, library, monkeypatch):
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    monkeypatch.setenv("LANGSMITH_API_KEY", KEY)
    monkeypatch.setenv("LANGSMITH_ENDPOINT", server.url)
    server.script(Reply(act("calculate", "1+1")), Reply(final("2"), delay=1))
    assert spawn("ask", "Sum?").wait() == 0
    assert set(server.paths) == {"/v1/chat/completions"}


@pytest.mark.parametrize(
    ("status", "headers", "wait"),
    [
        (503, {"Retry-After": "9"}, 9),
        (429, {"retry-after-ms": "2500"}, 2.5),
        (503, {"Retry-After": formatdate(1030)}, 30),
    ],
)
def test_every_form_of_retry_after(ask, waits, monkeypatch, status, headers, wait):
    monkeypatch.setattr(retries, "time", lambda: 1000)
    assert (ask(Fault(status, headers=headers), final("x")).code, waits) == (0, [wait])


def test_a_rate_limit_is_waited_out_and_a_request_that_can_never_pass_shrinks(ask, server, waits):
    assert ask(*[Fault(429)] * 6, final("x")).code == 0 and sum(waits) > 60
    waits.clear()
    assert ask(Fault(429, "Request too large on tokens per min: Limit 300"), final("x")).code == 0
    caps = [request["max_completion_tokens"] for request in server.requests[-2:]]
    assert (waits, caps[1] < caps[0]) == ([], True)


def test_a_filtered_reply_is_no_answer(ask):
    assert "filter" in ask(Reply(final("Half"), finish="content_filter")).json["error"]


def test_a_stop_inside_the_thinking_is_left_out(ask, server):
    assert ask("<think>I will write", final("Whole.")).json["answer"] == "Whole."
    assert ["stop" in request for request in server.requests] == [True, False]


@pytest.mark.parametrize("beat", [b": alive\n\n", b'data: {"choices": [{"delta": {}}]}\n\n'])
def test_a_reply_that_never_ends_times_out(ask, beat):
    assert (
        "timed out" in ask(Endless(beat), Endless(beat), options=("--timeout", 0.2)).json["error"]
    )


def test_a_retired_model_names_its_successor(ask, cli, server):
    assert "gpt-6.1-terra" in ask(Fault(404), options=("--model", "openai:gpt-4o")).json["error"]
    server.models = ["served"]
    assert "serves it" in cli("doctor", "--model", "openai:served").out
    assert "It lists served" in cli("doctor", "--model", "openai:severed").out


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_nothing_for_this_machine_goes_through_a_proxy(spawn, server, library, monkeypatch, scheme):
    with ModelServer() as proxy:
        env = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        env |= {"ALL_PROXY": f"{scheme}://127.0.0.1:{proxy.server_port}"}
        server.script(final("x"))
        assert spawn("ask", "Why?", "--model", "ollama:m", env=env).wait() == 0
        assert proxy.paths == []
        proxy.shutdown()


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (":11500", "http://127.0.0.1:11500"),
        ('"0.0.0.0"', "http://127.0.0.1:11434"),
        ("::1", "http://[::1]:11434"),
        ("[::]:80", "http://[::1]:80"),
        ("box/ollama", "http://box:11434/ollama"),
        (" https://box ", "https://box"),
    ],
)
def test_ollama_host_is_read_as_ollama_reads_it(monkeypatch, typed, url):
    monkeypatch.setenv("OLLAMA_HOST", typed)
    assert endpoints.ollama_endpoint(None).url == f"{url}/v1"
