"""Whether a study fits this machine, told before any of it is made."""

from folkmoot.core.errors import InputError
from folkmoot.core.memory import gigabytes, usable_memory
from folkmoot.study.cores import PROCESS_BYTES, run_bytes
from folkmoot.worlds.platforms.scenario import Scenario

MOST_PRINCIPALS = 1_000
MOST_ARMS = 100
MOST_WORLD_REPEATS = 100_000
MOST_WORLD_STEPS = 10_000_000

# In bytes, measured on the hand-written example and rounded down.
_LOGGED_PERSON_ROUND = 2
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


def _run_bytes(scenario: Scenario) -> int:
    """The report reads a run's log once the run itself is gone."""
    size = scenario.size
    return max(run_bytes(scenario), size.crowd * size.rounds * _LOGGED_PERSON_ROUND)


def _outcome_bytes(scenario: Scenario) -> int:
    segments, size = len(scenario.segments), scenario.size
    curves = (size.rounds + 1) * (2 * segments + 1 + len(scenario.secrets))
    counts = len(scenario.narratives) * (segments + len(scenario.principals))
    return size.repeats * (len(scenario.arms) + 1) * (_OUTCOME + 8 * (curves + counts))


def _check_fits(size: int, cause: str, mend: str) -> None:
    if (needed := PROCESS_BYTES + size) > (memory := usable_memory()):
        raise InputError(
            f"This study needs about {gigabytes(needed)} of memory, for {cause}, and the machine "
            f"allows {gigabytes(memory)}. Lower {mend}. If there is more, as with swap, set "
            "FOLKMOOT_MEMORY_GB."
        )
