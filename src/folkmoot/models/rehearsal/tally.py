"""The calls that a rehearsal would have made."""

import threading
from dataclasses import dataclass

from folkmoot.store.ledger import Ledger
from folkmoot.store.usage import Stage

Bounds = tuple[float, float]
NOTHING: Bounds = (0, 0)

# How far the real count may lie from one that rests on guessed answers, as factors. Rounded
# outward from what benchmarks/dry_run.py finds.
_SPREAD: Bounds = (0.4, 2.0)
_SPREADS: dict[str, Bounds] = {"embed": (0.7, 1.4), "rate_posts": (0.2, 2.0)}
# These are asked once in a study, whatever came before.
_ONCE = ("state_proposal", "suggest_types", "suggest_groups")


@dataclass(frozen=True)
class Demand:
    """Each field is the least and the most."""

    stage: Stage
    calls: Bounds
    input_tokens: Bounds = NOTHING
    output_tokens: Bounds = NOTHING

    def times(self, factors: Bounds) -> "Demand":
        def scaled(bounds: Bounds) -> Bounds:
            return bounds[0] * factors[0], bounds[1] * factors[1]

        return Demand(
            self.stage, scaled(self.calls), scaled(self.input_tokens), scaled(self.output_tokens)
        )


class Tally:
    def __init__(self, ledger: Ledger) -> None:
        self.demands: list[Demand] = []
        self._ledger = ledger
        self._guessed: set[str] = set()
        self._lock = threading.Lock()

    def add(
        self, task: str, calls: int, input_tokens: Bounds = NOTHING, output_tokens: Bounds = NOTHING
    ) -> None:
        """Count calls whose answers will now be guessed."""
        stage = self._ledger.current_stage
        demand = Demand(stage, (calls, calls), input_tokens, output_tokens)
        with self._lock:
            if not self._is_certain(stage, task):
                demand = demand.times(_SPREADS.get(task, _SPREAD))
            if stage != "fitness":
                self._guessed.add(task)
            self.demands.append(demand)

    def add_exactly(self, calls: int) -> None:
        """Count calls that get their true answers."""
        self.demands.append(Demand(self._ledger.current_stage, (calls, calls)))

    @property
    def has_guessed(self) -> bool:
        return bool(self._guessed)

    def _is_certain(self, stage: Stage, task: str) -> bool:
        """The probes and the search for names depend on no earlier answer."""
        return not self._guessed or stage == "fitness" or task in ("find_mentions", *_ONCE)
