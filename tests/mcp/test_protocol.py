"""What goes over the wire, who may connect, and what becomes of a call that blocks."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import httpx2
import jsonschema
import pytest
from mcp.client.streamable_http import streamable_http_client

from tests.commands.driving import command
from tests.mcp.hosting import (
    COMMAND,
    PATIENCE,
    connected,
    environment,
    http_server,
    is_alive,
    over_stdio,
    until,
    written_pid,
)
from tests.mcp.matter import workspace_in

HELLO = {
    "protocolVersion": "2025-06-18",
    "capabilities": {},
    "clientInfo": {"name": "test", "version": "1"},
}
# Prints as the SDK is imported, and again at exit, as a careless library would.
NOISY_LIBRARY = """
import atexit, os, sys
def hook(event, arguments):
    if event == "import" and arguments[0] == "anyio":
        print("NOISE at import")
        atexit.register(os.write, 1, b"NOISE at exit")
sys.addaudithook(hook)
"""


class Wire:
    """The server's own bytes, with no client between."""

    def __init__(self, folder):
        self.workspace, self.log = workspace_in(folder / "workspace"), folder / "stderr.txt"
        (folder / "sitecustomize.py").write_text(NOISY_LIBRARY)
        with self.log.open("w") as stderr:
            self.server = subprocess.Popen(
                [*COMMAND, "--workspace", self.workspace],
                env=os.environ | environment(folder) | {"PYTHONPATH": str(folder)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
            )
        self.send("initialize", HELLO, 0)
        assert self.next()["result"]["serverInfo"]["name"] == "folkmoot"
        self.send("notifications/initialized", {})

    def send(self, method, params, id=None):
        message = {"jsonrpc": "2.0", "method": method, "params": params}
        self.write(json.dumps(message if id is None else message | {"id": id}).encode())

    def write(self, line):
        self.server.stdin.write(line + b"\n")
        self.server.stdin.flush()

    def next(self):
        message = json.loads(self.server.stdout.readline())
        assert message["jsonrpc"] == "2.0"
        return message

    def describe_pond(self, id):
        self.send("tools/call", {"name": "list_modules", "arguments": {"module": "pond_env"}}, id)

    def blocked_worker(self, id):
        (self.workspace / "hold-call.pid").unlink(missing_ok=True)
        (self.workspace / "hold-call").touch()
        self.describe_pond(id)
        return written_pid(self.workspace / "hold-call.pid")


@pytest.fixture
def wire(tmp_path):
    wire = Wire(tmp_path)
    with wire.server:
        yield wire
        wire.server.kill()


def test_stdout_carries_nothing_but_the_protocol(wire):
    wire.describe_pond(1)
    assert "rain" in wire.next()["result"]["structuredContent"]["parameters"]
    wire.write(b"\xff this is no JSON")
    wire.send("tools/call", {"name": "no_such_tool"}, 2)
    while (reply := wire.next()).get("id") != 2:
        assert "error" in reply
    assert "There are: reasoning" in reply["error"]["message"]
    rest, _ = wire.server.communicate(timeout=PATIENCE)
    assert (rest, wire.server.returncode) == (b"", 0)
    log = wire.log.read_text()
    for source in ("at import", "from Python", "from C", "from a child", "at exit"):
        assert f"NOISE {source}" in log
    assert "Traceback" not in log


def test_a_call_that_blocks_stalls_nothing_and_ends_when_cancelled_or_killed(wire):
    worker = wire.blocked_worker(1)
    wire.send("ping", {}, 2)
    assert wire.next() == {"jsonrpc": "2.0", "id": 2, "result": {}}
    wire.send("notifications/cancelled", {"requestId": 1})
    until(lambda: not is_alive(worker))

    os.kill(wire.blocked_worker(3), signal.SIGKILL)
    reply = until(lambda: (each := wire.next())["id"] == 3 and each)["result"]
    assert reply["isError"]
    assert "ended early" in reply["content"][0]["text"]

    worker = wire.blocked_worker(4)
    wire.server.communicate(timeout=PATIENCE)
    assert wire.server.returncode == 0
    assert not is_alive(worker)


def test_the_tools_are_described_in_full_and_listed_without_heavy_imports(tmp_path):
    with over_stdio(tmp_path, variables={"PYTHONPROFILEIMPORTTIME": "1"}) as call:
        tools = call.tools()
    imported = set(re.findall(r"\|\s+(\S+)$", (tmp_path / "stderr.txt").read_text(), re.M))
    assert "mcp.server" in imported
    assert not imported & {"numpy", "numba", "onnxruntime", "openai", "anthropic", "vl_convert"}
    page = (Path(__file__).parents[2] / "docs" / "mcp.md").read_text("utf-8")
    for name, tool in tools.items():
        jsonschema.Draft202012Validator.check_schema(tool.input_schema)
        assert "$ref" not in json.dumps(tool.input_schema)
        assert f"`{name}`" in page
    required = {name: tool.input_schema.get("required") for name, tool in tools.items()}
    assert required["reasoning"] == ["hypothesis"]
    assert set(required["query_agent"]) == {"agentType", "hypothesis"}
    assert required["validate_model"] == ["modelJson"]
    assert [name for name in tools if tools[name].annotations.destructive_hint] == [
        "social_state_reset"
    ]


def test_http_wants_its_token_and_its_own_host_and_origin(tmp_path):
    token = "a-secret-of-this-test"
    bearer = {"Authorization": f"Bearer {token}"}
    with http_server(tmp_path, variables={"FOLKMOOT_TOKEN": token}) as url:

        def status(headers):
            hello = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": HELLO}
            headers = {"Accept": "application/json, text/event-stream"} | headers
            return httpx2.post(url, json=hello, headers=headers, trust_env=False).status_code

        assert status(bearer) == 200
        assert status({}) == status({"Authorization": "Bearer wrong"}) == 401
        assert status(bearer | {"Host": "rebound.example"}) == 421
        assert status(bearer | {"Origin": "http://rebound.example"}) == 403
        client = httpx2.AsyncClient(headers=bearer, trust_env=False)
        with connected(streamable_http_client(url, http_client=client)) as call:
            assert call("list_studies")["jobs"] == []
        port = httpx2.URL(url).port
        assert "another --port" in command("mcp", "--http", "--port", port, status=2).stderr


@pytest.mark.parametrize(
    ("options", "mend"),
    [
        # A port that cannot be, so that nothing would be opened even if this were let through.
        (["--http", "--host", "0.0.0.0", "--port", "99999"], "FOLKMOOT_TOKEN"),
        (["--port", "8000"], "Add --http"),
        (["--root", "no/such/folder"], "is not a folder"),
        (["--model", "gpt"], "does not name a model"),
        (["--preset", "safety"], "safety-first"),
    ],
)
def test_a_bad_option_is_refused_on_stderr(options, mend):
    done = command("mcp", *options, status=2, environment={"FOLKMOOT_TOKEN": "short"})
    assert mend in done.stderr
    assert done.stdout == ""
