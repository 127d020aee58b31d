"""How a study's runs share this machine's cores and memory. No choice here changes a number."""

from collections.abc import Collection
from dataclasses import dataclass

from folkmoot.core.memory import gigabytes, usable_memory
from folkmoot.core.progress import Progress
from folkmoot.worlds.platforms.scenario import Scenario

# In bytes, measured on the hand-written example.
PROCESS_BYTES = 240_000_000
_PERSON = 500
_USABLE = 0.8
"""Of the memory. The rest is left to the outcomes, and to the user's other programs."""
_PEOPLE_A_THREAD = 50_000
"""With fewer, handing out a round takes about as long as playing it."""


@dataclass(frozen=True)
class Sharing:
    processes: int
    together: bool
    """Whether one process makes all the arms of a repeat, which takes the memory of two runs."""
    cores: int
    crowd: int

    def threads(self, tasks: int) -> int:
        """For each of so many tasks: the cores that processes leave idle."""
        cores = self.cores // max(1, min(self.processes, tasks))
        return max(1, min(cores, self.crowd // _PEOPLE_A_THREAD))


def run_bytes(scenario: Scenario) -> int:
    return scenario.size.crowd * (_PERSON + len(scenario.narratives) + len(scenario.principals))


def share_out(
    arms: Collection[Scenario],
    repeats: int,
    runs: int,
    workers: int,
    progress: Progress,
    *,
    branching: bool,
) -> Sharing:
    """For `runs` that belong to so many `repeats`. `branching` is whether arms may go together."""
    crowd, run = max(arm.size.crowd for arm in arms), max(map(run_bytes, arms))
    usable, wanted = _USABLE * usable_memory(), max(1, min(workers, runs))
    # Going together saves less than an idle core costs.
    if branching and runs > repeats >= workers and workers * (2 * run + PROCESS_BYTES) <= usable:
        return Sharing(workers, True, workers, crowd)
    processes = max(1, int(min(wanted, usable / (run + PROCESS_BYTES))))
    if processes < wanted:
        progress.note(
            f"A worker needs about {gigabytes(run + PROCESS_BYTES)}, so memory allows {processes} "
            f"of the {wanted}."
        )
    return Sharing(processes, False, workers, crowd)
