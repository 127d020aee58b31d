"""The platform model's crowd, with the space's accounts as its live principals."""

from typing import NamedTuple

import numpy as np

from folkmoot.core.errors import InputError
from folkmoot.worlds.builtin.spaces.media.kernel.orders import obey
from folkmoot.worlds.builtin.spaces.media.ledger import SIDES
from folkmoot.worlds.platforms.kernel.moves import ACCOUNT_BITS, NAMED
from folkmoot.worlds.platforms.kernel.rounds import play_rounds
from folkmoot.worlds.platforms.kernel.state import NOBODY, POST, QUOTE, REPOST, Records
from folkmoot.worlds.platforms.scenario import (
    Clock,
    Concern,
    Narrative,
    Principal,
    Scenario,
    Segment,
    Settings,
    Size,
)
from folkmoot.worlds.platforms.staging import stage

FEWEST, MOST_ROUNDS = 50, 10_000
# Assumed: two camps of one size, mildly apart, which like their own side's case.
_LEANING = 0.2
_OWN_APPEAL, _OTHER_APPEAL, _NEUTRAL_APPEAL = 0.5, -0.1, 0.4
_CAMPS = {"against": -1, "for": 1}


class Order(NamedTuple):
    principal: int
    move: int
    target: int
    """An item, or NOBODY."""
    side: int
    item: int


def two_camps(size: Size, clock: Clock, settings: Settings, stances: list[float]) -> Scenario:
    """One unnamed matter. Its three narratives are the sides, in order."""

    def appeal(stance: int, camp: int) -> float:
        return (_NEUTRAL_APPEAL, _OWN_APPEAL, _OTHER_APPEAL)[stance * camp]

    return Scenario(
        question="What do people say?",
        proposal="The matter at hand",
        voice="live" if stances else "playbook",
        size=size,
        clock=clock,
        settings=settings,
        concerns=tuple(Concern(id=name, name=name, want=name, fear=name) for name in _CAMPS),
        segments=tuple(
            Segment(id=name, name=name, share=1, leaning=_LEANING * camp, concerns={name: 1})
            for name, camp in _CAMPS.items()
        ),
        narratives=tuple(
            Narrative(
                id=side,
                name=side,
                text=side,
                stance=stance,
                appeal={name: appeal(stance, camp) for name, camp in _CAMPS.items()},
            )
            for stance, side in enumerate(SIDES, -1)
        ),
        principals=tuple(
            Principal(id=f"account{place}", name=str(place), stance=stance)
            for place, stance in enumerate(stances)
        ),
    )


class Crowd:
    """Rebuilt, not saved: the same scenario and orders give the same rounds."""

    def __init__(self, scenario: Scenario, script: list[list[Order]]) -> None:
        """`script` holds the orders of each round so far, and grows as rounds are played."""
        self.world, self.script = stage(scenario, 0).world, script
        self.size = scenario.size.crowd
        for now, orders in enumerate(script):
            self._round(now, orders)

    def play(self, orders: list[Order]) -> Records:
        """One round, in which the orders come first. Gives the crowd's moves."""
        if len(self.script) == MOST_ROUNDS:
            raise InputError(f"A crowd lasts {MOST_ROUNDS} steps. Run fewer, or drop num_users.")
        self.script.append(orders)
        return self._round(len(self.script) - 1, orders)

    def opinions(self) -> list[float]:
        return list(self.world.accounts.people["opinion"][: self.size].tolist())

    def fans(self, principal: int) -> int:
        return int(self.world.accounts.fan_of[: self.size, principal].sum())

    def followers(self, member: int) -> int:
        return int(np.count_nonzero(self.world.accounts.follows[: self.size] == member))

    def metrics(self) -> dict[str, float]:
        tally, now = self.world.tally, len(self.script)
        against, _, in_favour = tally.camps[now].sum(axis=0) / self.size
        return {
            "support": float(in_favour),
            "opposition": float(against),
            "polarisation": float(np.std(self.opinions())),
            "crowd_readings": float(tally.principal_views.sum()),
        }

    def _round(self, now: int, orders: list[Order]) -> Records:
        for principal, wanted, target, side, item in orders:
            slot, move = self._slot_of(target), wanted
            if slot == NOBODY and move in (REPOST, QUOTE):
                move = POST  # The original has left the board, and the copy stands alone.
            if slot != NOBODY or move == POST:
                obey(self.world, now, self.size + principal, move, slot, side, item)
        _, count = play_rounds(self.world, now, now + 1, True)
        return self.world.desk.moves[:count]

    def _slot_of(self, item: int) -> int:
        if item == NOBODY:
            return NOBODY
        items = self.world.board.bodies["item"]
        if item >= NAMED:
            slots = np.arange(3 * self.size, len(items))
        else:
            slots = item % 2**ACCOUNT_BITS + self.size * np.arange(2)
            if item not in items[slots]:  # A reply may be anywhere in the ring.
                slots = np.arange(2 * self.size, 3 * self.size)
        return int(next(iter(slots[items[slots] == item]), NOBODY))
