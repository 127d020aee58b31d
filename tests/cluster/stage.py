"""Two Ray nodes on a wire of their own, and the commands that a user would run on them.

This is the first process of new user, network, PID and mount namespaces, so all that it starts
ends with it. The nodes see an empty folder in place of the user's. It prints what happened as JSON.
"""

import json
import os
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

IP = {"head": "10.77.0.1", "worker": "10.77.0.2", "stranger": "10.77.1.2"}
NODE_ID = {"head": "aa" * 28, "worker": "bb" * 28, "stranger": "cc" * 28}
ADDRESS = f"{IP['head']}:6379"
PRIVATE = Path("/dev/shm")  # Mounted afresh, and short enough for the paths of Ray's sockets.
PATIENCE = 240  # Seconds, on a machine that is busy with other work.


def shell(line):
    return subprocess.run(line, shell=True, check=True, capture_output=True, text=True).stdout


def wait_for(what, find):
    end = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > end:
            logs = [f"{log.name}: {log.read_text()[-3000:]}" for log in PRIVATE.glob("*.log")]
            sys.exit("\n".join([f"Waited in vain for {what}.", *logs]))
        time.sleep(0.02)
    return found


class Reports(BaseHTTPRequestHandler):
    """Stands where Ray would send its usage reports."""

    def do_POST(self):
        self.send_error(403)

    def log_message(self, *_):
        pass


def seal():
    if os.getpid() != 1 or "state UP" in shell("ip link") or shell("ip route"):
        sys.exit("Ray calls out by default. Run this only in namespaces with no route out.")
    shell(f"mount -t tmpfs none {PRIVATE} && ip link set lo up")
    shell(f"ip link add wire type bridge && ip addr add {IP['head']}/16 dev wire")
    shell("ip link set wire up")
    (PRIVATE / "ray_bootstrap_config.yaml").write_text("{}")
    mock = HTTPServer(("127.0.0.1", 0), Reports)
    threading.Thread(target=mock.serve_forever, daemon=True).start()
    os.environ.update(
        HOME=str(PRIVATE),
        RAY_AUTH_TOKEN=secrets.token_hex(32),
        RAY_USAGE_STATS_ENABLED="0",
        RAY_USAGE_STATS_REPORT_URL=f"http://127.0.0.1:{mock.server_port}/",
        # Notice a dead node within seconds.
        RAY_health_check_initial_delay_ms="0",
        RAY_health_check_period_ms="500",
    )


class Node:
    """With mounts and processes of its own. All but the head have their own network too."""

    def __init__(self, name, hidden, **env):
        self.name, self.log = name, PRIVATE / f"{name}.log"
        start = (
            f"{sys.executable} -m ray.scripts.scripts start --block --disable-usage-stats"
            f" --node-ip-address {IP[name]} --num-cpus 1 --num-gpus 0"
            " --object-store-memory 80000000 --include-log-monitor false"
        )
        steps = [f'mount -t tmpfs none "{hidden}"', "read wired"]
        if name == "head":
            spaces = ["--mount"]  # A driver finds its node among the processes that it can see.
            start += f" --head --include-dashboard false --no-monitor --temp-dir {PRIVATE}/ray"
            env["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"  # Other nodes refuse it, and need none.
        else:
            spaces = ["--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
            start += f" --address {ADDRESS}"
            steps += [
                f"mount -t tmpfs none {PRIVATE}",
                f"echo {{}} > {PRIVATE}/ray_bootstrap_config.yaml",
                f"ip link set lo up && ip addr add {IP[name]}/16 dev eth0 && ip link set eth0 up",
            ]
        env |= {"RAY_OVERRIDE_NODE_ID_FOR_TESTING": NODE_ID[name], "TMPDIR": str(PRIVATE)}
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                ["unshare", *spaces, "sh", "-c", " && ".join([*steps, f"exec {start}"])],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd="/",
                env=os.environ | env | {"PYTHONUNBUFFERED": "1"},
            )
        if name != "head":
            wait_for(f"the network of the {name}", lambda: is_apart(self.process.pid))
            shell(f"ip link add to-{name} type veth peer name eth0 netns {self.process.pid}")
            shell(f"ip link set to-{name} master wire up")
        self.process.stdin.write(b"\n")
        self.process.stdin.close()

    def ready(self):
        def has_started():
            if self.process.poll() is not None:
                sys.exit(self.log.read_text())
            return "Ray runtime started" in self.log.read_text()

        wait_for(f"the {self.name}", has_started)
        return self

    def sees(self, folder):
        return os.listdir(f"/proc/{self.process.pid}/root{folder}")  # noqa: PTH208

    def unroutable(self):
        """How often something on its network has tried an address beyond the wire."""
        names, counts, *_ = Path(f"/proc/{self.process.pid}/net/snmp").read_text().splitlines()
        return int(dict(zip(names.split(), counts.split(), strict=True))["OutNoRoutes"])

    def freeze_a_run(self):
        """The id of a process of this node that is now stopped in the middle of a run."""
        for pid in (int(path.name) for path in Path("/proc").glob("[0-9]*")):
            with suppress(OSError):
                if is_running_a_run(pid) and is_apart(pid) == (self.name != "head"):
                    os.kill(pid, signal.SIGSTOP)
                    time.sleep(0.05)
                    if is_running_a_run(pid):
                        return pid
                    os.kill(pid, signal.SIGCONT)
        return None

    def kill(self):
        self.process.kill()
        self.process.wait()


def is_apart(pid):
    return Path(f"/proc/{pid}/ns/net").readlink() != Path("/proc/self/ns/net").readlink()


def is_running_a_run(pid):
    return Path(f"/proc/{pid}/cmdline").read_bytes().startswith(b"ray::folkmoot-run")


def runs_by_node(study):
    names = {node_id[:8]: name for name, node_id in NODE_ID.items()}
    with (
        suppress(sqlite3.OperationalError),
        closing(sqlite3.connect(f"file:{study}/study.db?mode=ro", uri=True)) as stored,
    ):
        workers = stored.execute("SELECT worker FROM runs").fetchall()
        return Counter(names[worker.partition("/")[0]] for (worker,) in workers)
    return Counter()


class Command:
    def __init__(self, folder, arguments, out, address=ADDRESS, within=(), **env):
        self.study = folder / out
        self.process = subprocess.Popen(
            [
                *within,
                *(sys.executable, "-m", "folkmoot", "simulate", *arguments),
                *("--out", out, "--ray", address, "--json"),
            ],
            cwd=folder,
            env=os.environ | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    def has_run_on(self, node, count):
        if self.process.poll() is not None:
            sys.exit(f"The study ended too soon: {self.ended()}")
        return runs_by_node(self.study)[node.name] >= count

    def ended(self):
        out, err = self.process.communicate(timeout=PATIENCE)
        runs = runs_by_node(self.study)
        return {"status": self.process.returncode, "out": out, "err": err, "runs": runs}


def lose_the_worker(command, head, worker):
    """The head is held back until the worker has runs made and one under way."""
    held = wait_for("a run on the head", head.freeze_a_run)
    wait_for("the worker's runs", lambda: command.has_run_on(worker, 2))
    wait_for("a run on the worker", worker.freeze_a_run)
    os.kill(held, signal.SIGCONT)
    wait_for("the head's runs", lambda: command.has_run_on(head, 2))
    worker.kill()
    at_the_kill = runs_by_node(command.study)
    return command.ended() | {"at_the_kill": at_the_kill}


def main(folder, orders):
    seal()
    seen = {}
    head = Node("head", folder).ready()
    worker = Node("worker", folder).ready()
    seen["files"] = [head.sees(folder), worker.sees(folder)]
    # It sees no node among its processes, as on a machine that has not joined, and mostly waits.
    alone = ("unshare", "--pid", "--fork", "--mount-proc")
    hurried = {"RAY_gcs_server_request_timeout_seconds": "10"}
    outsider = Command(folder, orders["world"], "outsider", within=alone, **hurried)
    for name in ("world", "scenario", "faulty"):
        seen[name] = Command(folder, orders[name], name).ended()
    seen["unroutable"] = head.unroutable()
    seen["outsider"] = outsider.ended()
    seen["killed"] = lose_the_worker(Command(folder, orders["scenario"], "killed"), head, worker)

    stranger = Node("stranger", folder, PYTHONPATH=orders["other_source"])
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        dead = f"127.0.0.1:{unheard.getsockname()[1]}"
        seen["dead"] = Command(folder, orders["scenario"], "dead", dead).ended()
    seen["locked"] = Command(folder, orders["scenario"], "locked", RAY_AUTH_TOKEN="stale").ended()
    stranger.ready()
    seen["stranger"] = Command(folder, orders["scenario"], "stranger").ended()
    print(json.dumps(seen))


if __name__ == "__main__":
    main(Path(sys.argv[1]), json.loads(sys.argv[2]))
