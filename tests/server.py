"""A loopback model server, fed from a queue. It proves plumbing, never answer quality."""

import json
import threading
import time
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STREAM = {"Content-Type": "text/event-stream"}


def act(name, given, thought="I need more."):
    blob = json.dumps({"action": name, "action_input": given}, ensure_ascii=False)
    return f"Thought: {thought}\nAction:\n```json\n{blob}\n```"


def final(answer):
    return f"Thought: I have it.\nFinal Answer: {answer}"


@dataclass
class Fault:
    status: int
    message: str = "failure"
    headers: dict = field(default_factory=dict)


@dataclass
class Reply:
    text: str = ""
    calls: tuple = ()
    finish: str | None = "stop"
    delay: float = 0


@dataclass
class Endless:
    beat: bytes


@dataclass
class Events:
    """A stream in a provider's own form."""

    events: list


def vector(text, size=32):
    counts = [0.01] * size
    for word in text.lower().split():
        counts[zlib.crc32(word.encode()) % size] += 1
    return counts


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def parse_request(self):
        valid = super().parse_request()
        self.server.paths.append(self.path)
        self.server.headers = self.headers
        return valid

    def send(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode() if isinstance(body, str) else json.dumps(body).encode())

    def do_GET(self):
        self.send(200, {"object": "list", "data": [{"id": name} for name in self.server.models]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        embedding = self.path.endswith("/embeddings")
        reply = self.server.embedding_fault(body) if embedding else self.server.next_reply(body)
        if isinstance(reply, Fault):
            self.send(reply.status, {"error": {"message": reply.message}}, reply.headers)
        elif isinstance(reply, Endless):
            self.send(200, "", STREAM)
            for _ in range(200):
                self.wfile.write(reply.beat)
                time.sleep(0.05)
        elif isinstance(reply, Events):
            named = (
                f"event: {e['type']}\ndata: {json.dumps(e)}\n\n"
                if "type" in e
                else f"data: {json.dumps(e)}\n\n"
                for e in reply.events
            )
            self.send(200, "".join(named), STREAM)
        elif embedding:
            self.server.embedded += body["input"]
            data = [{"index": i, "embedding": vector(t)} for i, t in enumerate(body["input"])]
            self.send(200, {"data": data, "model": body["model"]})
        else:
            self.chat(body, Reply(reply) if isinstance(reply, str) else reply)

    def chat(self, body, reply):
        time.sleep(reply.delay)
        calls = [
            {"index": i, "id": f"id{i}", "type": "function"}
            | {"function": {"name": name, "arguments": json.dumps(given)}}
            for i, (name, given) in enumerate(reply.calls)
        ]
        message = {"role": "assistant", "content": reply.text, "tool_calls": calls or None}
        base = {"id": "x", "model": body.get("model", ""), "created": 0}
        usage = {"usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}}
        if not body.get("stream"):
            choice = {"index": 0, "message": message, "finish_reason": reply.finish}
            return self.send(200, base | usage | {"choices": [choice]})
        chunks = [base | {"choices": [{"index": 0, "delta": message}]}]
        if reply.finish:
            end = {"index": 0, "delta": {}, "finish_reason": reply.finish}
            chunks += [base | {"choices": [end]}, base | usage | {"choices": []}]
        events = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)
        self.send(200, events, STREAM)


class ModelServer(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.queue, self.requests, self.embedded, self.paths = [], [], [], []
        self.models = []
        self.otherwise = lambda body: Fault(400, "the script has run out")
        self.embedding_fault = lambda body: None
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, *_):
        """A client that has timed out has hung up."""

    def script(self, *replies):
        self.queue += replies

    def next_reply(self, body):
        self.requests.append(body)
        return self.queue.pop(0) if self.queue else self.otherwise(body)

    def prompt(self, index=-1):
        return "\n".join(str(message["content"]) for message in self.requests[index]["messages"])
