"""Drive one study over REST, as the workbench does."""

import io
import json
import os
import signal
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.commands.driving import ARTICLE, QUESTION
from tests.web.hosting import Server

SMALL = {"crowd": 200, "rounds": 6, "repeats": 3}
APOLOGY = "We got this wrong, and we are sorry. Every trader will be repaid in full."
LAST_NAME = "Westshire Buses"  # In the article's last sentence, and in no other.
FOLLOWS = "".join(f"u{n},u{(n + step) % 120}\n" for n in range(120) for step in (1, 7, 30))
PRIORS = json.dumps(
    {"format": 1, "cascades": 9, "constants": [{"name": "visits", "draws": [40.0]}]}
)
_PATIENCE = 240


def eventually(look):
    deadline = time.monotonic() + _PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return found


def at_once(times, act):
    with ThreadPoolExecutor(times) as threads:
        return list(threads.map(lambda _: act(), range(times)))


def body(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def upload(client, documents=None, **fields):
    documents = documents or [(ARTICLE.name, ARTICLE.read_bytes())]
    files = [("files", document) for document in documents]
    return client.post("/studies", files=files, data={"question": QUESTION} | SMALL | fields)


class Study:
    def __init__(self, client, documents=None, **fields):
        self.client = client
        self.id = body(upload(client, documents, **fields), 201)["id"]
        self.path = f"/studies/{self.id}"

    def get(self, part="", status=200, **query):
        return body(self.client.get(self.path + part, params=query), status)

    def post(self, part, status=200, **sent):
        return body(self.client.post(self.path + part, json=sent or None), status)

    def at_rest(self, state):
        found = eventually(lambda: (now := self.get()) and "pause" not in now["can"] and now)
        assert found["state"] == state, found["error"]
        return found

    def cast(self):
        self.post("/read")
        self.at_rest("ready")
        return self

    def with_apology(self):
        self.edit(arms=[{"name": "sorry", "text": APOLOGY}])
        return self

    def run(self):
        self.post("/run")
        self.at_rest("done")
        return self

    def save(self, sheet, status=200):
        return body(self.client.put(f"{self.path}/scenario", json=sheet), status)

    def edit(self, status=200, **tables):
        """A table that is a mapping is changed only in the keys given."""
        sheet = self.get("/scenario")
        for key, value in tables.items():
            old = sheet["scenario"][key]
            sheet["scenario"][key] = old | value if isinstance(value, dict) else value
        return self.save(sheet, status)

    def finished(self):
        """The baseline's runs that have ended."""
        response = self.client.get(f"{self.path}/bands")
        return 0 if response.status_code == 409 else body(response)["arms"][0]["finished"]

    def sittings(self):
        return sum((each["kind"], each["text"]) == ("state", "queued") for each in self.get("/log"))

    def events(self, headers=None, **query):
        """Each event's name, id and data, until the stream ends."""
        path, fields = f"{self.path}/events", {}
        with self.client.stream("GET", path, params=query, headers=headers) as stream:
            for line in stream.iter_lines():
                if line:
                    name, _, value = line.partition(": ")
                    fields[name] = value
                elif "event" in fields:
                    yield fields["event"], fields.get("id"), json.loads(fields["data"])
                    fields = {}

    def export(self, folder):
        response = self.client.get(f"{self.path}/export")
        assert response.status_code == 200, response.text
        with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
            archive.extractall(folder)
        return folder / "study"


def workers_of(server):
    """The processes of this server's jobs, each of which names its folder under that home."""
    jobs = os.fsencode(server.home / "server" / "jobs")
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        with suppress(OSError):
            if any(word.startswith(jobs + b"/") for word in file.read_bytes().split(b"\0")):
                found.append(int(file.parent.name))
    return found


@contextmanager
def alone(home, *options, env=None):
    """A server whose jobs, for once, do not outlive it."""
    server = Server(home, *options, env=env)
    try:
        with server:
            yield server
    finally:
        _kill_workers(server)


def kill_worker(server):
    assert workers_of(server)
    _kill_workers(server)
    eventually(lambda: not workers_of(server))


def _kill_workers(server):
    """For a moment, a worker's new child bears its command too."""
    for worker in workers_of(server):
        with suppress(ProcessLookupError):
            os.kill(worker, signal.SIGKILL)
