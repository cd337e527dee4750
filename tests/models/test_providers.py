"""Each provider's real client, against a loopback server that speaks as its documents say."""

import inspect
import json
import re
from datetime import datetime

import pytest

from reactcli.models import endpoints, retries
from reactcli.models.profiles import chat_profile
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


def claude(stop, *blocks, **more):
    """Each block is how it starts, and its deltas."""
    usage = {"input_tokens": 9, "output_tokens": 3}
    message = {"id": "m", "type": "message", "role": "assistant", "content": [], "model": "c"}
    events = [{"type": "message_start", "message": message | {"usage": usage}}]
    for index, (start, *deltas) in enumerate(blocks):
        events += [{"type": "content_block_start", "index": index, "content_block": start}]
        events += [{"type": "content_block_delta", "index": index, "delta": d} for d in deltas]
        events += [{"type": "content_block_stop", "index": index}]
    ending = {"type": "message_delta", "delta": {"stop_reason": stop, **more}, "usage": usage}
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


def test_claude_gets_no_thinking_back_once_the_prompt_before_it_has_changed(using, server):
    """As the service does, the server binds each block to the messages that came before it."""
    prompts = {}

    def reply(body):
        messages = body["messages"]
        for at, message in enumerate(messages):
            for block in message["content"] if message["role"] == "assistant" else ():
                if block["type"] == "thinking" and prompts[block["signature"]] != messages[:at]:
                    return Fault(400, "The block is bound to a different conversation.")
        step = len(prompts) + 1
        prompts[f"S{step}"] = messages
        thinking = (
            {"type": "thinking", "thinking": "", "signature": ""},
            {"type": "signature_delta", "signature": f"S{step}"},
        )
        given = json.dumps({"document": "harbour", "page": f"{step}-5"})
        call = {"type": "tool_use", "id": f"t{step}", "name": "read_page", "input": {}}
        read = claude(
            "tool_use", thinking, (call, {"type": "input_json_delta", "partial_json": given})
        )
        return read if step < 6 else claude("end_turn", said("Done."))

    server.otherwise = reply
    options = (*TOOLS, "--context", 5000)
    assert using("anthropic:claude-sonnet-5-5", options=options)["answer"] == "Done."
    assert "S1" in json.dumps(server.requests[1]["messages"])
    assert "S2" not in json.dumps(server.requests[-1]["messages"])


def test_claudes_refusal_to_show_its_reasoning_gets_advice_that_works(using, server):
    details = {"type": "refusal", "category": "reasoning_extraction"}
    refusal = claude("refusal", said(""), stop_details=details)
    assert "--strategy act" in using("anthropic:claude-sonnet-5-5", refusal)["error"]
    using(
        "anthropic:claude-sonnet-5-5",
        claude("end_turn", said(final("x"))),
        options=("--strategy", "act"),
    )
    assert not re.search("(?i)thought|reason", json.dumps(server.requests[-1]["system"]))


def test_a_reply_cap_over_the_models_own_is_lowered_and_the_context_stays(using, server):
    def reply(body):
        if (cap := body["max_completion_tokens"]) > 4096:
            return Fault(400, f"max_tokens is too large: {cap}. This model supports at most 4096.")
        return final("x")

    server.otherwise = reply
    assert using("openai:mine", options=("--context", 200_000))["answer"] == "x"
    assert [body["max_completion_tokens"] for body in server.requests] == [16_000, 8000, 4000]
    assert server.prompt(0) == server.prompt(2)


@pytest.mark.parametrize("name", ["3-flash-preview", "2.5-pro"])
def test_gemini_keeps_its_own_temperature(using, server, name):
    using(
        f"google_genai:gemini-{name}",
        gemini("STOP", {"text": final("x")}),
        options=("--context", 10**6),
    )
    config = server.requests[0]["generationConfig"]
    assert (config.get("temperature"), config["maxOutputTokens"]) == (None, 16_000)


def test_cached_input_costs_less(using, server, monkeypatch):
    monkeypatch.setattr(endpoints, "OPENAI", server.url)
    usage = {"prompt_tokens": 10**6, "completion_tokens": 10**5, "total_tokens": 11 * 10**5}
    usage["prompt_tokens_details"] = {"cached_tokens": 8 * 10**5}
    choice = {"index": 0, "delta": {"content": final("x")}, "finish_reason": "stop"}
    reply = Events([{"id": "x", "choices": [choice], "usage": usage}])
    assert using("openai:gpt-6.1-terra", reply)["usage"]["cost"] == pytest.approx(0.2 + 0.04 + 0.5)


def test_shutdown_dates_are_those_of_the_sdks():
    from anthropic._data import DEPRECATED_MODELS
    from openai.types.shared import chat_model

    text = " ".join(inspect.getsource(chat_model).split())
    dates = dict.fromkeys((f"openai:{name}" for name in chat_model.ChatModel.__args__), "")
    for names, day in re.findall(r"- ([^:]+): Announced shutdown date: ([\d-]+)", text):
        dates |= {f"openai:{name}": day for name in re.findall(r'"([^"]+)"', names)}
    for name, day in DEPRECATED_MODELS.items():
        day = datetime.strptime(re.sub(r"(?<=\d)[a-z]+", "", day), "%B %d, %Y")
        dates[f"anthropic:{name}"] = f"{day:%Y-%m-%d}"
    dates = {spec: day for spec, day in dates.items() if "audio" not in spec}
    assert {spec: chat_profile(spec).retires for spec in dates} == dates
