"""Units of work on a Ray cluster that the user has started. No disk is shared with its nodes."""

import os
import re
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from importlib import import_module
from importlib.util import find_spec
from itertools import islice
from typing import Any, TypeVar

from folkmoot.core.errors import FolkmootError, InputError
from folkmoot.core.progress import Progress
from folkmoot.study.release import release

Task = TypeVar("Task")
Result = TypeVar("Result")

_ADDRESS = re.compile(r"(?:\[([0-9A-Fa-f:.]+)\]|([\w.-]+)):(\d{1,5})", re.ASCII)
_KNOCK_SECONDS = 5
_RECOUNT_SECONDS = 5
_RETRIES = 8  # Of a task whose node or worker died. A task that kills its worker must end.
_KEPT = "Finished runs are kept: run the same command again."
_SETTINGS = {
    "RAY_USAGE_STATS_ENABLED": "0",
    # Or Ray would probe a public address to learn its own. A driver takes its node's anyway.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    # Or under `uv run` it would upload the working folder, and have the nodes fetch packages.
    "RAY_ENABLE_UV_RUN_RUNTIME_ENV": "0",
    # The address has just answered, so what does not answer as Ray need not be tried for long.
    "RAY_NUM_REDIS_GET_RETRIES": "2",
}


def checked_address(address: str) -> str:
    """Only HOST:PORT passes, for Ray takes some words as an order to start a cluster."""
    _host_and_port(address := address.strip())
    if find_spec("ray") is None:
        raise InputError(
            '--ray needs Ray, which is not installed. Run `pip install ".[ray]"` in Folkmoot\'s '
            "folder, here and on every node."
        )
    return address


def check_cluster(address: str | None, *, calls_a_model: bool) -> None:
    if address is not None and calls_a_model:
        raise InputError(
            "These runs call a chat model, whose key, ledger and budget stay on this machine. "
            "Leave out --ray."
        )


def _host_and_port(address: str) -> tuple[str, int]:
    found = _ADDRESS.fullmatch(address)
    if not found or not 1024 <= int(found[3]) <= 65535:
        raise InputError(
            f"--ray is {address!r}. Give the HOST:PORT that `ray start --head` printed, as in "
            "10.0.0.5:6379, and run the command on a machine that has joined that cluster."
        )
    return found[1] or found[2], int(found[3])


class Cluster:
    """Connects when there is first something to do, and leaves when `leaving` is closed."""

    shares_disk = False

    def __init__(self, address: str, progress: Progress, leaving: ExitStack) -> None:
        self._address, self._progress, self._leaving = checked_address(address), progress, leaving
        self._ray: Any = None
        self._remote: Any = None
        self._cores, self._recount = -1, 0.0

    def map(self, work: Callable[[Task], Result], tasks: Iterable[Task]) -> Iterator[Result]:
        waiting = iter(tasks)
        if not (first := list(islice(waiting, 1))):
            return
        if self._ray is None:
            self._join()
        ray, pickled = self._ray, self._ray.cloudpickle.dumps
        shared = ray.put(pickled(work))  # Sent once to each node, however large.
        running = [self._remote.remote(shared, pickled(first[0]))]
        while True:
            for task in islice(waiting, max(0, self._window() - len(running))):
                running.append(self._remote.remote(shared, pickled(task)))
            if not running:
                return
            done, running = ray.wait(running, timeout=_RECOUNT_SECONDS)
            yield from map(self._result, done)

    def _window(self) -> int:
        """Two tasks for each core. Nodes come and go."""
        if time.monotonic() >= self._recount:
            self._recount = time.monotonic() + _RECOUNT_SECONDS
            cores = int(self._ray.cluster_resources().get("CPU", 0))
            if cores != self._cores:
                waits = "" if cores else " The runs wait for a node to join."
                self._progress.note(f"Cores in the cluster at {self._address}: {cores}.{waits}")
            self._cores = cores
        return max(2 * self._cores, 1)

    def _result(self, reference: Any) -> Any:
        faults = self._ray.exceptions
        try:
            node, theirs, result = self._ray.get(reference)
        except faults.RayTaskError as error:
            if isinstance(error.cause, FolkmootError):
                raise error.cause from None
            cause = f"{type(error.cause).__name__}: {error.cause}"
            raise FolkmootError(f"A run failed on the cluster ({cause}). {_KEPT}") from error
        except faults.RayError as error:
            raise FolkmootError(
                f"The cluster at {self._address} lost a run and could not make it again "
                f"({type(error).__name__}), most often for want of memory. {_KEPT}"
            ) from error
        if theirs != release():
            raise InputError(
                f"The node {node} has {theirs}, and this machine has {release()}. Their numbers "
                "could differ. Install the same on every node, and start Ray there again."
            )
        return result

    def _join(self) -> None:
        ray = self._leaving.enter_context(_connected(self._address))
        task = ray.remote(name="folkmoot-run", max_retries=_RETRIES)
        self._ray, self._remote = ray, task(_on_a_node(release()))
        # Each task checks its node too, but a study should not fail halfway for what is known now.
        pinned = import_module("ray.util.scheduling_strategies").NodeAffinitySchedulingStrategy
        checks = [
            self._remote.options(
                name="folkmoot-check",
                num_cpus=0,
                scheduling_strategy=pinned(node["NodeID"], soft=True),
            ).remote(None, None)
            for node in ray.nodes()
            if node["Alive"] and node["Resources"].get("CPU")
        ]
        for check in checks:
            self._result(check)


def _on_a_node(ours: str) -> Callable[[bytes | None, bytes], tuple[str, str, Any]]:
    """The function travels whole, so it runs also on a node with no Folkmoot, or another."""

    def run(work: bytes | None, task: bytes) -> tuple[str, str, Any]:
        import pickle

        ray = import_module("ray")
        node = ray.util.get_node_ip_address()
        try:
            theirs = import_module("folkmoot.study.release").release()
        except ImportError:
            theirs = "no Folkmoot that can serve a cluster"
        if work is None or theirs != ours:
            return node, theirs, None
        os.environ["FOLKMOOT_NODE"] = ray.get_runtime_context().get_node_id()[:8]
        return node, theirs, pickle.loads(work)(pickle.loads(task))

    return run


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        socket.create_connection(_host_and_port(address), _KNOCK_SECONDS).close()
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise FolkmootError(
            f"No Ray cluster answers at {address} ({cause}). Start one with `ray start --head`, "
            "and give the address that it prints."
        ) from None
    # Ray prints the death of a node, and stdout is for the command's result.
    with _settings(), redirect_stdout(sys.stderr):
        ray = import_module("ray")
        if ray.is_initialized():  # By the program that called us, which keeps its connection.
            if (current := ray.get_runtime_context().gcs_address) != address:
                raise InputError(
                    f"This process has already joined the cluster at {current}. Give that "
                    "address, or call ray.shutdown() first."
                )
            yield ray
            return
        try:
            _init(ray, address)
            yield ray
        finally:
            ray.shutdown()


def _init(ray: Any, address: str) -> None:
    on_term = signal.getsignal(signal.SIGTERM)
    try:
        ray.init(address, log_to_driver=False, logging_level="ERROR")
    except (OSError, RuntimeError, ValueError, ray.exceptions.RayError) as error:
        if isinstance(error, ray.exceptions.AuthenticationError):
            raise InputError(
                f"The Ray cluster at {address} refused this machine's token, or found none. Copy "
                "the head's ~/.ray/auth_token here, or set RAY_AUTH_TOKEN. For a cluster with no "
                "token, set RAY_AUTH_MODE=disabled."
            ) from None
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise FolkmootError(
            f"Cannot join the Ray cluster at {address} ({cause}). This machine must be one of its "
            f"nodes, with the same Ray and Python: `ray start --address {address} --num-cpus 0` "
            "joins it without taking runs."
        ) from None
    finally:
        if threading.current_thread() is threading.main_thread():
            with suppress(TypeError):  # A handler that Python did not install cannot be put back.
                signal.signal(signal.SIGTERM, on_term)


@contextmanager
def _settings() -> Iterator[None]:
    before = {name: os.environ[name] for name in _SETTINGS if name in os.environ}
    os.environ.update(_SETTINGS)
    try:
        yield
    finally:
        for name in _SETTINGS:
            os.environ.pop(name, None)
        os.environ.update(before)
