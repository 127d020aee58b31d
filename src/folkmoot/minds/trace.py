"""The record of a competition, read from the arrays after a tick."""

import gc
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal

import numpy as np
from pydantic import BaseModel

from folkmoot.core.phrases import load_phrases
from folkmoot.minds.kernel import state
from folkmoot.minds.kernel.state import Brains, Records
from folkmoot.minds.wiring import Legend

Influence = Literal["suppresses", "amplifies", "wakes", "calls", "holds", "damps", "boosts"]
_INFLUENCES: dict[int, Influence] = {
    state.SUPPRESS: "suppresses",
    state.AMPLIFY: "amplifies",
    state.CONNECT: "wakes",
    state.CALL: "calls",
    state.HOLD: "holds",
    state.DAMP: "damps",
    state.BOOST: "boosts",
    state.ENABLE: "calls",
}
_WEIGHED = ("rest", "stir", "own", "gain", "pent_up", "felt", "strength", "losses")
_DIGITS = 4


class Standing(BaseModel, frozen=True):
    """How an awake agent came by its strength. The amounts add up to it."""

    rest: float
    stirred: float
    primed: float
    amplified: float
    suppressed: float
    pent_up: float
    watched: float
    losses: int
    """Ticks lost in a row, this one included."""
    by: dict[Influence, tuple[str, ...]]
    """Who worked on it in this tick, the strongest first."""


class Option(BaseModel, frozen=True):
    action: str
    score: float
    backers: dict[str, float]
    """What each agent adds to the score, the largest first."""


class Tick(BaseModel, frozen=True):
    tick: int
    winner: str | None
    """The agent that gave most to the action."""
    action: str | None
    strengths: dict[str, float]
    """Of every agent, as it competed. An agent that sleeps has 0."""
    observations: tuple[str, ...]
    options: tuple[Option, ...]
    """What could be done, the best score first. With `chance`, another may have won."""
    standings: dict[str, Standing]
    cues: tuple[str, ...]
    """The K-lines, the room and the persona at work."""
    watchers: tuple[str, ...]
    """Who made each observation."""


class Trace(BaseModel, frozen=True):
    format: Literal[1] = 1
    name: str
    seed: int
    ticks: tuple[Tick, ...]
    learned: dict[str, tuple[str, ...]] = {}
    """The K-lines that were formed at a success."""


@contextmanager
def _uncollected() -> Iterator[None]:
    """A record has no cycles, yet a large one sets off sweeps of the whole heap as it is built."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class Recorder:
    """Reads the last tick of one mind, a column at a time."""

    def __init__(self, legend: Legend, index: int = 0) -> None:
        self._legend, self._index = legend, index
        self._phrases = load_phrases(__package__, legend.society.language)
        self._watchers = {
            legend.rows[name]: name
            for name in legend.directory.b_brains | legend.directory.c_brains
        }
        self._watched: dict[str, Records] = {}

    @_uncollected()
    def read(self, brains: Brains) -> Tick:
        mind, names = brains.minds[self._index], self._legend.nodes
        first = int(mind["first_node"])
        nodes = brains.nodes[first : mind["last_node"]]
        awake = nodes["awake"] > 0
        agents = nodes[: len(self._legend.directory.agents)]
        cues, watchers = (
            (np.flatnonzero(awake & (nodes["kind"] == kind)) + first).tolist()
            for kind in (state.CUE, state.WATCHER)
        )
        links = brains.links[mind["first_link"] : mind["last_link"]]
        return Tick.model_validate(
            {
                "tick": int(mind["ticks"]),
                "winner": names.get(int(mind["winner"])),
                "action": self._legend.actions.get(int(mind["action"])),
                "strengths": dict(zip(names.values(), _rounded(agents["strength"]), strict=False)),
                "observations": [self._observation(brains, row) for row in watchers],
                "options": self._options(brains, mind["first_action"], mind["last_action"]),
                "standings": self._standings(agents, first, self._influences(links)),
                "cues": [names[row] for row in cues],
                "watchers": [names[row] for row in watchers],
            }
        )

    def _influences(self, links: Records) -> dict[int, dict[Influence, list[str]]]:
        effects = np.where(links["kind"] == state.ENABLE, links["calling"], links["effect"])
        order = np.argsort(-effects, kind="stable")[: np.count_nonzero(effects > 0)]
        columns = (links[name][order].tolist() for name in ("source", "target", "kind"))
        found: dict[int, dict[Influence, list[str]]] = defaultdict(dict)
        for source, target, kind in zip(*columns, strict=True):
            found[target].setdefault(_INFLUENCES[kind], []).append(self._legend.nodes[source])
        return found

    def _standings(self, agents: Records, first: int, by: dict[int, Any]) -> dict[str, Any]:
        rows = np.flatnonzero(agents["awake"])
        node = {name: agents[name][rows] for name in _WEIGHED}
        stirred = np.maximum(node["rest"] + node["stir"], 0.0)
        amplified = node["own"] * (1 + node["gain"] / (1 + node["gain"]))
        amounts = {
            "rest": node["rest"],
            "stirred": stirred - node["rest"],
            "primed": node["own"] - stirred,
            "amplified": amplified - node["own"],
            "suppressed": node["felt"] - node["pent_up"] - amplified,
            "pent_up": node["pent_up"],
            "watched": node["strength"] - node["felt"],
        }
        fields, places = (*amounts, "losses", "by"), (rows + first).tolist()
        columns = (*_rounded(np.array([*amounts.values()])), node["losses"].tolist())
        return {
            self._legend.nodes[row]: dict(zip(fields, (*values, by[row]), strict=True))
            for row, values in zip(places, zip(*columns, strict=True), strict=True)
        }

    def _options(self, brains: Brains, first: int, last: int) -> list[dict[str, Any]]:
        actions = brains.actions[first:last]
        if not len(actions):
            return []
        start = int(actions["first"][0])
        votes = brains.votes[start : actions["last"][-1]]
        shares = votes["weight"] * brains.nodes["strength"][votes["node"]]
        backed = np.repeat(np.arange(len(actions)), actions["last"] - actions["first"])
        order = np.lexsort((-shares, backed))
        order = order[shares[order] != 0]
        backers: dict[int, dict[str, float]] = defaultdict(dict)
        columns = backed[order].tolist(), votes["node"][order].tolist(), _rounded(shares[order])
        for place, node, share in zip(*columns, strict=True):
            backers[place][self._legend.nodes[node]] = share
        # The action taken heads those of its score, whichever the tie's draw gave.
        ranked = np.lexsort((np.arange(first, last) != self._taken(brains), -actions["score"]))
        names, scores = self._legend.actions, _rounded(actions["score"])
        return [
            {"action": names[int(first) + place], "score": scores[place], "backers": backers[place]}
            for place in ranked[actions["open"][ranked]].tolist()
            if backers[place] or scores[place]
        ]

    def _taken(self, brains: Brains) -> int:
        return int(brains.minds["action"][self._index])

    def _observation(self, brains: Brains, row: int) -> str:
        """About the strongest that the watcher's conditions name, or else that it sees."""
        legend, who, name = self._legend, self._legend.directory, self._watchers[row]
        if name not in self._watched:
            seen = sorted(legend.senses.named.get(name, set()) - {name}) or who.observed(name)
            self._watched[name] = np.array([legend.rows[each] for each in seen] or [row])
        rows = self._watched[name]
        loudest = legend.nodes[int(rows[brains.nodes["felt"][rows].argmax()])]
        watcher = who.b_brains.get(name) or who.c_brains[name]
        usual = self._phrases["notice.agent" if name in who.b_brains else "notice.watcher"]
        return (watcher.reports or usual).replace("{agent}", loudest)


def _rounded(amounts: Records) -> Any:
    return (amounts.round(_DIGITS) + 0.0).tolist()
