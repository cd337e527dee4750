"""Each provider's real client, against a loopback server that speaks as its documents say."""

import json

import pytest

from reactcli.models import retries
from tests.server import Events, Fault, Reply, final

TOOLS = ("--protocol", "tools")
ASKED = {"text": "Kittiwake"}


@pytest.fixture(autouse=True)
def keys(monkeypatch, server):
    monkeypatch.setattr(retries, "sleep", lambda seconds: None)
    for name in ("ANTHROPIC", "GOOGLE", "AZURE_OPENAI"):
        monkeypatch.setenv(f"{name}_API_KEY", "test-key")
    monkeypatch.setenv("OPENAI_API_VERSION", "2025-04-01-preview")


@pytest.fixture
def using(ask, server):
    def run(model, *replies, options=()):
        url = server.url if model.startswith("openai") else server.url.removesuffix("/v1")
        return ask(*replies, options=("--model", model, "--base-url", url, *options)).json

    return run


def claude(stop, *blocks):
    """Each block is how it starts, and its deltas."""
    usage = {"input_tokens": 9, "output_tokens": 3}
    message = {"id": "m", "type": "message", "role": "assistant", "content": [], "model": "c"}
    events = [{"type": "message_start", "message": message | {"usage": usage}}]
    for index, (start, *deltas) in enumerate(blocks):
        events += [{"type": "content_block_start", "index": index, "content_block": start}]
        events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
        events += [{"type": "content_block_stop", "index": index}]
    ending = {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage}
    return Events([*events, ending, {"type": "message_stop"}])


def said(text):
    return {"type": "text", "text": ""}, {"type": "text_delta", "text": text}


def gemini(reason, *parts):
    content = {"role": "model", "parts": parts}
    return Events([{"candidates": [{"content": content, "finishReason": reason}]}])


def response(*items):
    whole = {"id": "r", "object": "response", "created_at": 0, "model": "g", "output": []}
    events = [{"type": "response.created", "response": whole | {"status": "in_progress"}}]
    for at, item in enumerate(items):
        place = {"output_index": at, "item_id": item["id"], "content_index": 0}
        events += [
            {"type": "response.output_item.added", "item": item | {"arguments": ""}, **place}
        ]
        if item["type"] == "function_call":
            events += [
                {
                    "type": "response.function_call_arguments.delta",
                    "delta": item["arguments"],
                    **place,
                }
            ]
        if item["type"] == "message":
            events += [
                {"type": "response.output_text.delta", "delta": item["content"][0]["text"], **place}
            ]
        events += [{"type": "response.output_item.done", "item": item, **place}]
    done = whole | {"status": "completed", "output": items}
    return Events([*events, {"type": "response.completed", "response": done}])


def test_openai_gets_tools_and_its_sealed_reasoning_through_responses(using, server):
    thought = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "SEALED"}
    call = {"type": "function_call", "id": "fc_1", "call_id": "c1", "name": "lookup"}
    text = {"type": "output_text", "text": "2022 [1]", "annotations": []}
    answer = {"type": "message", "id": "msg_1", "role": "assistant", "content": [text]}
    replies = response(thought, call | {"arguments": json.dumps(ASKED)}), response(answer)
    assert using("openai:gpt-6.1-terra", *replies, options=TOOLS)["answer"] == "2022 [1]"
    sent = server.requests[1]
    assert (server.paths[-1], sent["store"]) == ("/v1/responses", False)
    assert "SEALED" in json.dumps(sent["input"]) and "temperature" not in sent


def test_a_compatible_server_without_responses_gets_chat_completions(using, server):
    assert using("openai:gpt-6-luna", Fault(404), "Soon.", options=TOOLS)["status"] == "answered"
    assert server.paths == ["/v1/responses", "/v1/chat/completions"]


def test_claude_gets_its_signed_thinking_back_and_no_temperature(using, server):
    thinking = (
        {"type": "thinking", "thinking": "", "signature": ""},
        {"type": "thinking_delta", "thinking": "Look it up."},
        {"type": "signature_delta", "signature": "SIGNED"},
    )
    call = (
        {"type": "tool_use", "id": "toolu_1", "name": "lookup", "input": {}},
        {"type": "input_json_delta", "partial_json": json.dumps(ASKED)},
    )
    replies = Fault(529), claude("tool_use", thinking, call), claude("end_turn", said("2022 [1]"))
    assert using("anthropic:claude-sonnet-5-5", *replies, options=TOOLS)["answer"] == "2022 [1]"
    sent = server.requests[-1]
    assert "SIGNED" in json.dumps(sent["messages"]) and "temperature" not in sent
    assert sent["max_tokens"] == 16_000
    assert (
        "refused"
        in using("anthropic:claude-sonnet-5-5", claude("refusal", said(final("No"))))["error"]
    )


def test_gemini_gets_its_thought_signature_back(using, server):
    call = {"functionCall": {"name": "lookup", "args": ASKED}, "thoughtSignature": "U0lHTkVE"}
    replies = Fault(429), gemini("STOP", call), gemini("STOP", {"text": "2022 [1]"})
    assert (
        using("google_genai:gemini-3-flash-preview", *replies, options=TOOLS)["answer"]
        == "2022 [1]"
    )
    assert "U0lHTkVE" in json.dumps(server.requests[-1]["contents"])


def test_geminis_cut_or_blocked_reply_is_no_answer(using):
    model, half = "google_genai:gemini-3-flash-preview", {"text": final("Ha")}
    whole = gemini("STOP", {"text": final("Whole.")})
    assert using(model, gemini("MAX_TOKENS", half), whole)["answer"] == "Whole."
    assert "safety" in using(model, gemini("SAFETY", half))["error"]


def test_an_azure_deployment_that_refuses_a_temperature_goes_without(using, server):
    refusal = Fault(400, "Unsupported value: 'temperature' does not support 0.2 with this model.")
    assert using("azure_openai:mine", refusal, Reply(final("x")))["answer"] == "x"
    assert "/deployments/mine/chat/completions" in server.paths[-1]
    assert ["temperature" in request for request in server.requests] == [True, False]
