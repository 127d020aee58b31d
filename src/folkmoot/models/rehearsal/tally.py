"""The calls that a rehearsal would have made."""

from dataclasses import dataclass, replace

from folkmoot.store.ledger import Ledger
from folkmoot.store.usage import Stage

Bounds = tuple[float, float]
"""The least and the most."""
NOTHING: Bounds = (0, 0)

# How often these are asked depends on no earlier answer, though their prompts do.
_FIXED_CALLS = ("state_proposal", "suggest_types", "suggest_groups", "read_statement")


@dataclass(frozen=True)
class Demand:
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
        self.has_guessed = False
        self._ledger = ledger

    def add(
        self,
        task: str,
        calls: int,
        spread: Bounds,
        input_tokens: Bounds = NOTHING,
        output_tokens: Bounds = NOTHING,
    ) -> None:
        """Count calls whose answers will now be guessed.

        Once an answer has been guessed, later counts may be out by the factors in `spread`.
        """
        stage = self._ledger.current_stage
        demand = Demand(stage, (calls, calls), input_tokens, output_tokens)
        if stage != "fitness":
            if self.has_guessed and task != "find_mentions":
                demand = demand.times(spread)
            if task in _FIXED_CALLS:
                demand = replace(demand, calls=(calls, calls))
            self.has_guessed = True
        self.demands.append(demand)

    def allow(self, least: int, most: int) -> None:
        """Count calls without tokens, whose number is known within these bounds."""
        self.demands.append(Demand(self._ledger.current_stage, (least, most)))
