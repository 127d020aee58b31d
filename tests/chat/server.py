"""A scripted model server on loopback, for the OpenAI, Ollama and Anthropic protocols.

    with ScriptedServer() as server:
        subprocess.run([..., "--model", "openai:any"], env=os.environ | server.environment)
        assert len(server.calls) > 0

Left alone it answers every task plausibly. `script` makes it misbehave: it is handed each
`Call`, and returns a `Says`, a `Fails`, or `None` for the usual answer.
"""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.chat.answers import answer

KEY = "key-of-the-scripted-server"
_STOP_REASONS = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}


@dataclass
class Call:
    number: int
    """From 1, in order of arrival."""
    in_flight: int
    """This call included."""
    path: str
    headers: dict
    body: dict
    answered: bool = False

    @property
    def instructions(self):
        return self.body.get("system") or self.body["messages"][0]["content"]

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]

    @property
    def data(self):
        return json.loads(self.prompt)

    @property
    def room(self):
        return self.body.get("max_tokens") or self.body.get("max_completion_tokens")

    def answer(self):
        return answer(self.data, chinese=not self.instructions.isascii())


@dataclass
class Says:
    """A reply with status 200. `content` that is not a string or `None` is sent as JSON."""

    content: object
    finish: str = "stop"
    reasoning: str = ""
    hidden_tokens: int = 0
    choices: bool = True


@dataclass
class Fails:
    """Any other response. A status of 0 hangs up without one."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


def error(status, message, headers=None, **details):
    return Fails(status, {"error": {"message": message, **details}}, headers or {})


def refusing(*parameters):
    """A script that answers 400 to any request that uses one of these."""

    def script(call):
        used = {*call.body, call.body.get("response_format", {}).get("type")}
        if "maxItems" in json.dumps(call.body):
            used.add("maxItems")
        refused = [name for name in parameters if name in used]
        return error(400, f"'{refused[0]}' is not supported.") if refused else None

    return script


class ScriptedServer:
    def __init__(self, script=None):
        self.script = script
        self.calls = []
        self.input_tokens = 0
        self.output_tokens = 0
        self._in_flight = 0
        self._lock = threading.Lock()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.scripted = self
        self.host = f"127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self._http.shutdown()
        self._http.server_close()

    @property
    def environment(self):
        """Points every provider here."""
        return {
            "OPENAI_BASE_URL": f"http://{self.host}/v1",
            "OPENAI_API_KEY": KEY,
            "ANTHROPIC_BASE_URL": f"http://{self.host}",
            "ANTHROPIC_API_KEY": KEY,
            "OLLAMA_HOST": self.host,
            "OLLAMA_API_KEY": "",
        }

    @property
    def answered(self):
        """The calls that were billed."""
        return [call for call in self.calls if call.answered]

    def respond(self, path, headers, body):
        with self._lock:
            self._in_flight += 1
            call = Call(len(self.calls) + 1, self._in_flight, path, headers, body)
            self.calls.append(call)
        try:
            if path not in ("/v1/chat/completions", "/v1/messages"):
                return error(404, "no such path")
            reply = (self.script and self.script(call)) or Says(call.answer())
            return reply if isinstance(reply, Fails) else Fails(200, self._bill(call, reply))
        finally:
            with self._lock:
                self._in_flight -= 1

    def _bill(self, call, reply):
        text = reply.content
        if not isinstance(text, str | None):
            text = json.dumps(text, ensure_ascii=False)
        sent = len((call.instructions + call.prompt).encode()) // 4
        written = len(text or "") // 4 + reply.hidden_tokens
        with self._lock:
            call.answered = True
            self.input_tokens += sent
            self.output_tokens += written
        shape = _message if call.path == "/v1/messages" else _completion
        return {"id": f"call-{call.number}", "model": call.body["model"]} | shape(
            reply, text, sent, written
        )


def _completion(reply, text, sent, written):
    message = {"role": "assistant", "content": text, "reasoning_content": reply.reasoning}
    choice = {"index": 0, "message": message, "finish_reason": reply.finish}
    return {
        "object": "chat.completion",
        "choices": [choice] if reply.choices else [],
        "usage": {
            "prompt_tokens": sent,
            "completion_tokens": written,
            "total_tokens": sent + written,
            "completion_tokens_details": {"reasoning_tokens": reply.hidden_tokens},
        },
    }


def _message(reply, text, sent, written):
    blocks = [{"type": "thinking", "thinking": reply.reasoning}] if reply.reasoning else []
    blocks += [{"type": "text", "text": text}] if text else []
    cached = sent // 4
    return {
        "type": "message",
        "role": "assistant",
        "content": blocks if reply.choices else [],
        "stop_reason": _STOP_REASONS.get(reply.finish, reply.finish),
        "usage": {
            "input_tokens": sent - cached,
            "cache_read_input_tokens": cached,
            "output_tokens": written,
        },
    }


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # The default of 5 would stall a burst of calls for a second.


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.scripted.respond(self.path, headers, body)
        if not response.status:
            return
        is_text = isinstance(response.body, str)
        payload = (response.body if is_text else json.dumps(response.body)).encode()
        self.send_response(response.status)
        self.send_header("Content-Type", "text/html" if is_text else "application/json")
        self.send_header("Content-Length", str(len(payload)))
        for name, value in response.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass
