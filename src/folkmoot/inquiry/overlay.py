"""One stored run, laid over the evidence graph: who posted, answered and followed whom.

It is made from the run's log whenever it is needed, and is never stored. So nothing simulated
can reach the evidence, or another study.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from folkmoot.casting.revision.stances import entity_of
from folkmoot.core.graph import Entity, Graph
from folkmoot.study.runs import Runs
from folkmoot.study.stored_log import whole_log
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS
from folkmoot.worlds.platforms.scenario import Scenario

NEWS = "news"
_NONE = -1
_LAST_REACTION = MOVES.index("dislike")


@dataclass(frozen=True)
class Party:
    """A principal, the members of a segment, or the news."""

    id: str
    kind: Literal["principal", "segment", "news"]
    name: str
    judgement: str = ""
    """The id of its row in the scenario."""
    entity: Entity | None = None

    @property
    def names(self) -> tuple[str, ...]:
        others = (self.entity.name, *self.entity.aliases) if self.entity else ()
        return tuple(dict.fromkeys((self.name, *others)))

    @property
    def cites(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.judgement, self.entity.id if self.entity else "")))


@dataclass(frozen=True)
class Event:
    """One row of a run's log. `who`, `to` and `narrative` are ids."""

    id: str
    round: int
    who: str
    person: int | None
    """The number of a crowd member; `who` is then their segment."""
    move: str
    platform: str
    to: str | None
    answers: str | None
    """The id of the event whose post this one responds to."""
    narrative: str | None
    text: str | None
    reactions: int


def parties_of(scenario: Scenario, graph: Graph) -> list[Party]:
    """Principals, segments, then the news. An id that is taken gains its kind as a suffix."""
    parties = [
        Party(each.id, "principal", each.name, f"scn-principal.{each.id}", entity_of(each, graph))
        for each in scenario.principals
    ]
    taken = {party.id for party in parties}
    for each in scenario.segments:
        free = f"{each.id}-segment" if each.id in taken else each.id
        parties.append(Party(free, "segment", each.name, f"scn-segment.{each.id}"))
        taken.add(free)
    return [*parties, Party(f"{NEWS}-news" if NEWS in taken else NEWS, "news", NEWS)]


class Overlay:
    def __init__(self, folder: Path, runs: Runs, repeat: int, graph: Graph) -> None:
        log, scenario = whole_log(folder, runs, repeat)
        self.arm, self.repeat, self.scenario, self.log = runs.arm, repeat, scenario, log
        self.parties = parties_of(scenario, graph)
        crowd, cast = scenario.size.crowd, len(scenario.principals)
        in_crowd = (log.actor >= 0) & (log.actor < crowd)
        named = np.where(log.actor < 0, len(self.parties) - 1, log.actor - crowd)
        self.who: NDArray[np.int64] = np.where(in_crowd, cast + log.segment, named).astype(np.int64)
        """For each row, a place in `parties`."""
        self.person: NDArray[np.int64] = np.where(in_crowd, log.actor, _NONE).astype(np.int64)
        self._answered = _rows_of(log.target, log.item)
        self.to: NDArray[np.int64] = np.where(self._answered < 0, _NONE, self.who[self._answered])
        reacts = (self._answered >= 0) & (log.move <= _LAST_REACTION)
        self.reactions = np.bincount(self._answered[reacts], minlength=len(log.move))

    def __len__(self) -> int:
        return len(self.who)

    def party(self, id: str) -> Party:
        return next(party for party in self.parties if party.id == id)

    def event(self, row: int) -> Event:
        log, answered = self.log, int(self._answered[row])
        narrative, line = log.narrative[row], log.line[row]
        return Event(
            id=self._id(row),
            round=int(log.round[row]),
            who=self.parties[self.who[row]].id,
            person=None if self.person[row] < 0 else int(self.person[row]),
            move=MOVES[log.move[row]],
            platform=PLATFORMS[log.platform[row]],
            to=None if answered < 0 else self.parties[self.to[row]].id,
            answers=None if answered < 0 else self._id(answered),
            narrative=None if narrative < 0 else self.scenario.narratives[narrative].id,
            text=None if line < 0 else log.lines[line],
            reactions=int(self.reactions[row]),
        )

    def _id(self, row: int) -> str:
        return f"act-{self.arm}.{self.repeat}.{row}"


def _rows_of(wanted: NDArray[np.int64], items: NDArray[np.int64]) -> NDArray[np.int64]:
    """The row that made each wanted post."""
    if not len(items):
        return wanted
    order = np.argsort(items, kind="stable")
    rows = order[np.searchsorted(items[order], wanted).clip(max=len(items) - 1)]
    return np.where((wanted != _NONE) & (items[rows] == wanted), rows, _NONE)
