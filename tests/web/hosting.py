"""A real `folkmoot serve`, on a free port of this machine."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager

import httpx2

from folkmoot.api.jobs.running import seats
from folkmoot.store.accounts import Quota
from folkmoot.web.accounts import Accounts

TOKEN = "the-first-users-token"
_FOREIGN = ("FOLKMOOT_", "OPENAI_", "ANTHROPIC_", "OLLAMA_", "LLM_", "AGENT_")


class Server:
    """`admin` and `stranger` are clients, with the first user's token and with none."""

    def __init__(self, home, *options, env=None):
        self.home, self.options, self.port = home, options, 0
        self.log = home.with_name(f"{home.name}.log")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(_FOREIGN)}
        self.env |= {"FOLKMOOT_HOME": str(home), "FOLKMOOT_TOKEN": TOKEN, "FOLKMOOT_MODEL": "mock"}
        self.env |= env or {}
        self._clients = []

    def __enter__(self):
        self.start()
        self.admin, self.stranger = self.client(TOKEN), self.client(None)
        return self

    def __exit__(self, *_):
        for client in self._clients:
            client.close()
        self.stop()

    def start(self):
        """A second start takes the same port, so clients go on working."""
        command = [sys.executable, "-m", "folkmoot", "serve", "--port", str(self.port)]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*command, *map(str, self.options)], env=self.env, stdout=log, stderr=log
            )
        while not (found := re.search(r"is at (http://\S+:(\d+))\n", self.log.read_text())):
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.05)
        self.url, self.port = found[1], int(found[2])

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def client(self, token):
        """Its paths start after /api/v1."""
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        client = httpx2.Client(
            base_url=f"{self.url}/api/v1",
            headers=headers,
            timeout=180,
            trust_env=False,
            # The server may close an idle connection just as it is taken up again.
            limits=httpx2.Limits(max_keepalive_connections=0),
        )
        self._clients.append(client)
        return client

    @contextmanager
    def busy(self):
        """Every seat is taken meanwhile, so a job that is started waits, and cannot end."""
        with ExitStack() as taken:
            for seat in seats(self.home / "server" / "jobs"):
                taken.enter_context(seat)
            yield

    def user(self, name, admin=False, **quota):
        """The client of a new user."""
        accounts = Accounts(self.home / "server")
        with closing(accounts.store):
            return self.client(accounts.new_token(accounts.add(name, admin, Quota(**quota))))

    def link(self, name="admin"):
        """An address that signs a browser in, once."""
        accounts = Accounts(self.home / "server")
        with closing(accounts.store):
            return accounts.new_link(accounts.named(name), self.url)


def finished(client, address):
    """The last state that the work's stream of events gives."""
    while True:
        events = re.findall(r"event: (\w+)\ndata: (.*)", client.get(f"{address}/events").text)
        assert events
        if events[-1][0] == "end":
            return json.loads(events[-2][1])
