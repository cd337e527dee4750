"""Our own time in an agent step, and the local model against a bare llama.cpp server.

    python -m benchmarks.steps [LLAMA_SERVER]

LLAMA_SERVER is the path of llama.cpp's own program. Without it, only the first part runs.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request

import numpy as np
from langchain_core.messages import HumanMessage, convert_to_openai_messages

from reactcli import AgentRunner, Library
from reactcli.machine import cores
from reactcli.models.chat import Request
from reactcli.models.local import PROMPT_CACHE_MB, model_file
from reactcli.models.profiles import SMOLLM3
from tests.pdfs import ENGLISH
from tests.server import ModelServer, act, final

TURNS = [
    "When did the first electric ferry enter service?",
    "How many passengers does she carry?",
    "How long does she take to recharge?",
]


def clocked(function, spent):
    def call(*arguments):
        started = time.monotonic()
        result = function(*arguments)
        spent.append(time.monotonic() - started)
        return result

    return call


def own_time(library):
    """Twenty turns of chat with three steps each, saved to the log as usual."""
    with ModelServer() as server:
        agent, theirs = AgentRunner.from_library(library, "openai:m", base_url=server.url), []
        agent.model.complete = clocked(agent.model.complete, theirs)
        for tool in agent.toolbox.tools:
            vars(tool)["run"] = clocked(tool.run, theirs)
        ours = []
        for question in (TURNS * 7)[:20]:
            answer = final("It entered service in 2022 [1].")
            server.script(act("doc_search", question), act("calculate", "240 * 18"), answer)
            task = agent.create_task(question, remember=True)
            while not task.response:
                theirs.clear()
                started = time.monotonic()
                agent.run_step(task.task_id)
                ours.append(time.monotonic() - started - sum(theirs))
    middle, p95 = np.percentile(ours, [50, 95]) * 1000
    print(f"own time: median {middle:.1f} ms, p95 {p95:.1f} ms, {len(ours)} steps")


def post(url, request):
    body = {
        "messages": convert_to_openai_messages(request.messages),
        "max_tokens": request.max_tokens,
        "temperature": 0,
    } | ({"grammar": request.grammar} if request.grammar else {})
    headers = {"Content-Type": "application/json"}
    sent = urllib.request.Request(f"{url}/chat/completions", json.dumps(body).encode(), headers)
    urllib.request.urlopen(sent).read()


def against_bare(library, program):
    """Each call of a real conversation goes to both."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    options = f"--port {port} -c {SMOLLM3.context} -t {cores()} -np 1 --cache-ram {PROMPT_CACHE_MB}"
    command = [program, "-m", model_file("", SMOLLM3), *options.split()]
    bare = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    agent, ours, theirs = AgentRunner.from_library(library, "local", temperature=0), [], []
    complete = agent.model.complete
    complete(Request([HumanMessage("Hello")], max_tokens=1), lambda text: None)  # loads it

    def both(request, on_text):
        reply = clocked(complete, ours)(request, on_text)
        clocked(post, theirs)(f"http://127.0.0.1:{port}/v1", request)
        print(
            f"  turn {len(agent.turns) + 1}: {ours[-1]:.1f} s against {theirs[-1]:.1f}; "
            f"{reply.cached_tokens} of {reply.input_tokens} tokens from the cache"
        )
        return reply

    agent.model.complete = both
    try:
        for question in TURNS:
            agent.chat(question)
    finally:
        bare.kill()
    print(f"ours / bare llama.cpp: {sum(ours) / sum(theirs):.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["REACTCLI_HOME"] = home
        sample = Library.open()
        sample.ingest(ENGLISH)
        own_time(sample)
        if sys.argv[1:]:
            against_bare(sample, sys.argv[1])
