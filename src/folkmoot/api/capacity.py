"""Whether a study fits this machine, told before any of it is made."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from folkmoot.core.errors import InputError
from folkmoot.core.progress import Progress
from folkmoot.worlds.platforms.scenario import Scenario

MOST_PRINCIPALS = 1_000
MOST_ARMS = 100
MOST_WORLD_REPEATS = 100_000
MOST_WORLD_STEPS = 10_000_000

_GIGABYTE = 10**9
# In bytes, measured on the hand-written example and rounded down.
_PROCESS = 240_000_000
_PERSON = 480
_LOGGED_PERSON_ROUND = 9
_OUTCOME = 6_000
_WORLD_OUTCOME = 10_000


def at_most(what: str, count: int, most: int) -> None:
    if count > most:
        raise InputError(f"{count:,} {what} are too many. Ask for {most:,} or fewer.")


def check_capacity(scenario: Scenario, *, on_cluster: bool) -> None:
    """A cluster's nodes have memory of their own, so only the outcomes count here."""
    size, arms = scenario.size, len(scenario.arms)
    at_most("principals", len(scenario.principals), MOST_PRINCIPALS)
    at_most("arms", arms, MOST_ARMS)
    run, outcomes = 0 if on_cluster else _run_bytes(scenario), _outcome_bytes(scenario)
    if run > outcomes:
        cause = f"a run of {size.crowd:,} people over {size.rounds:,} rounds"
        _check_fits(run + outcomes, cause, "--crowd or --rounds")
    else:
        cause = f"{size.repeats * (arms + 1):,} runs of {size.rounds:,} rounds"
        _check_fits(run + outcomes, cause, "--repeats or --rounds, or drop some arms")


def check_world_capacity(*, arms: int, repeats: int, steps: int) -> None:
    """What a world itself holds is known only to its code."""
    at_most("repeats", repeats, MOST_WORLD_REPEATS)
    at_most("steps", steps, MOST_WORLD_STEPS)
    runs = arms * repeats
    _check_fits(runs * _WORLD_OUTCOME, f"{runs:,} runs", "--repeats, or sweep fewer values")


def workers_that_fit(scenario: Scenario, asked: int, progress: Progress) -> int:
    """Each holds a run, and their number changes no result."""
    spare, each = _memory() - _PROCESS - _outcome_bytes(scenario), _PROCESS + _run_bytes(scenario)
    if asked == 1 or asked * each <= spare:
        return asked
    fitting = max(1, int(spare // each))
    progress.note(
        f"A worker needs about {_gigabytes(each)}, so memory allows {fitting} of the {asked}."
    )
    return fitting


def _run_bytes(scenario: Scenario) -> int:
    person = _PERSON + len(scenario.narratives) + len(scenario.principals)
    return scenario.size.crowd * (person + scenario.size.rounds * _LOGGED_PERSON_ROUND)


def _outcome_bytes(scenario: Scenario) -> int:
    segments, size = len(scenario.segments), scenario.size
    curves = (size.rounds + 1) * (2 * segments + 1 + len(scenario.secrets))
    counts = len(scenario.narratives) * (segments + len(scenario.principals))
    return size.repeats * (len(scenario.arms) + 1) * (_OUTCOME + 8 * (curves + counts))


def _check_fits(size: int, cause: str, mend: str) -> None:
    if (needed := _PROCESS + size) > (memory := _memory()):
        raise InputError(
            f"This study needs about {_gigabytes(needed)} of memory, for {cause}, and the machine "
            f"allows {_gigabytes(memory)}. Lower {mend}. If there is more, as with swap, set "
            "FOLKMOOT_MEMORY_GB."
        )


def _gigabytes(size: float) -> str:
    return f"{size / _GIGABYTE:,.1f} GB"


def _memory() -> float:
    if not (given := os.environ.get("FOLKMOOT_MEMORY_GB", "").strip()):
        return min(_memory_limits(), default=math.inf)
    with suppress(ValueError):
        if float(given) > 0:
            return float(given) * _GIGABYTE
    raise InputError(f"FOLKMOOT_MEMORY_GB is {given!r}. Give a number of gigabytes, such as 16.")


def _memory_limits() -> Iterator[int]:
    """The machine's, the process's and its container's, as far as the system tells them."""
    if os.name != "posix":
        return
    import resource

    yield os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA):
        if (limit := resource.getrlimit(kind)[0]) != resource.RLIM_INFINITY:
            yield limit
    with suppress(OSError):
        for line in Path("/proc/self/cgroup").read_text("utf-8").splitlines():
            _, controllers, group = line.split(":", 2)
            name = "memory.limit_in_bytes" if controllers else "memory.max"
            for level in (Path(group), *Path(group).parents):
                with suppress(OSError, ValueError):  # No such file, or "max".
                    yield int(Path(f"/sys/fs/cgroup/{controllers}{level}", name).read_bytes())
