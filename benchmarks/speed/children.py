"""Every measure is taken in a fresh process, so that none inherits another's memory or caches."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

ROOT = Path(__file__).parents[2]
SCENARIO = ROOT / "examples/hand_written/scenario.toml"
_SAMPLE_SECONDS = 0.1
_PAGE = os.sysconf("SC_PAGE_SIZE")


class ChildError(Exception):
    pass


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor_seconds: float
    gigabytes: float
    """The peak of resident memory, summed over the process and its workers."""
    output: str

    @property
    def json(self):
        return json.loads(self.output)


def measure(*command, cores=None):
    """Run it in an empty folder with an empty FOLKMOOT_HOME, on at most so many cores."""
    allowed = sorted(os.sched_getaffinity(0))[-(cores or 0) :]
    with TemporaryDirectory() as folder, TemporaryFile() as out, TemporaryFile() as errors:
        started = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)),
            cwd=folder,
            env=_environment(folder),
            stdout=out,
            stderr=errors,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        ended, samples = threading.Event(), [0]
        sampler = threading.Thread(target=_sample, args=(child.pid, ended, samples), daemon=True)
        sampler.start()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        ended.set()
        sampler.join()
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        errors.seek(0)
        if child.returncode:
            said = errors.read().decode(errors="replace")[-1500:]
            raise ChildError(f"{' '.join(child.args)} ended with {child.returncode}.\n{said}")
        peak = max(*samples, 1024 * usage.ru_maxrss)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, peak / 1e9, out.read().decode())


def folkmoot(*arguments, cores=2):
    return measure(sys.executable, "-m", "folkmoot", *arguments, cores=cores)


def probe(*arguments):
    """One of `probes.py`, on one core."""
    return measure(sys.executable, Path(__file__).with_name("probes.py"), *arguments, cores=1).json


def _environment(folder):
    # A user has bytecode, and the default back end.
    dropped = ("PYTHONDONTWRITEBYTECODE", "FOLKMOOT_MODEL")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {"FOLKMOOT_HOME": folder, "PYTHONPATH": str(ROOT / "src")}


def _sample(process, ended, samples):
    while not ended.wait(_SAMPLE_SECONDS):
        with suppress(OSError):  # A process ended while it was being read.
            samples.append(_resident(process))


def _resident(process):
    folder = Path("/proc", str(process))
    children = [c for task in folder.glob("task/*/children") for c in task.read_text().split()]
    return _PAGE * int((folder / "statm").read_text().split()[1]) + sum(map(_resident, children))
