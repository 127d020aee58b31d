"""Lays out a scenario as the arrays of one run, ready for its first round."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.draws import Draws, name_key
from folkmoot.crowd.opinion import camp
from folkmoot.worlds.platforms.assumptions import Assumptions, draw_assumptions
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel import state
from folkmoot.worlds.platforms.kernel.moves import NAMED
from folkmoot.worlds.platforms.kernel.state import (
    NO_ITEM,
    NOBODY,
    Board,
    Cast,
    Desk,
    Diary,
    Records,
    Tally,
    World,
)
from folkmoot.worlds.platforms.minds.wiring import wired
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS
from folkmoot.worlds.platforms.population import apportioned, populate
from folkmoot.worlds.platforms.rules import make_rules
from folkmoot.worlds.platforms.scenario import Scenario

_LOGGED_AS = {"wait": "idle", "leak": "post"}


@dataclass(frozen=True)
class Stage:
    world: World
    assumptions: Assumptions
    lines: tuple[str, ...]


def stage(scenario: Scenario, repeat: int, watch: int | None = None, threads: int = 1) -> Stage:
    """With `watch`, the world keeps a diary of what that account reads."""
    draws = Draws(scenario.size.seed, int(repeat))
    assumptions, starts = apportioned(scenario, draw_assumptions(scenario, draws))
    accounts = populate(scenario, assumptions, starts, draws, threads)
    script = _Script(scenario)
    cast = script.cast()
    board = _board(scenario, script.shelves)
    gathered = c.SEARCHED + c.TRENDS + c.FOLLOWS + c.STRANGERS + c.HOME_THREADS + c.JOINED_THREADS
    busiest = len(accounts.keys) * (c.ATTENTION + 2) + len(cast.cues)
    desk = Desk(
        active=np.empty(len(accounts.keys) + 1, np.int32),
        candidates=np.empty(gathered + len(board.cards) - 3 * scenario.size.crowd, np.int64),
        feed=np.empty(c.ATTENTION, np.int64),
        # Pages that are never written cost nothing.
        moves=np.empty(2 * busiest, state.MOVE),
    )
    rules = make_rules(scenario, assumptions, starts)
    # A live principal reads each platform, and the front page.
    pages = scenario.size.rounds * (len(PLATFORMS) + 1)
    readable = 0 if watch is None else pages * c.ATTENTION + len(scenario.events)
    watched = NOBODY if watch is None else int(watch)
    diary = Diary(watched, np.zeros(readable, state.SIGHTING), np.zeros(1, np.int64))
    world = World(accounts, board, rules, cast, _tally(scenario, accounts.people), desk, diary)
    return Stage(world, assumptions, tuple(script.lines))


class _Script:
    """Numbers the principals' plays, the cues, their slots and their words."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._narratives = {n.id: index for index, n in enumerate(scenario.narratives)}
        self._principals = {p.id: index for index, p in enumerate(scenario.principals)}
        self._uses: Counter[tuple[object, ...]] = Counter()
        self.lines: dict[str, int] = {}
        posts: Counter[tuple[str, str]]
        posts = Counter((post.author, post.platform) for post in scenario.posts)
        sizes = [c.SHELF + posts[name, where] for name in self._principals for where in PLATFORMS]
        self.shelves = np.cumsum([3 * scenario.size.crowd + 1, *sizes], dtype=np.int64)

    def cast(self) -> Cast:
        minds, principals = wired(self._scenario), self._scenario.principals
        return Cast(
            brains=minds.wiring.brains.copy(),
            signals=np.zeros(minds.senses.shape),
            senses=minds.senses,
            shelved=np.zeros((len(principals), len(PLATFORMS)), np.int64),
            plays=self._plays()[minds.plays],
            cues=self._cues(),
            live=self._scenario.voice == "live",
        )

    def _plays(self) -> Records:
        rows = [
            (
                self._key("play", principal.id, play.move, play.narrative, play.line),
                *self._words(play.narrative, play.line),
                MOVES.index(_LOGGED_AS.get(play.move, play.move)),
            )
            for principal in self._scenario.principals
            for play in principal.playbook
        ]
        return np.array(rows, state.PLAY)

    def _cues(self) -> Records:
        rows = []
        free = self.shelves + c.SHELF
        size = self._scenario.size
        for post in self._scenario.posts:
            principal, platform = self._principals[post.author], PLATFORMS.index(post.platform)
            shelf = 2 * principal + platform
            item = self._item(post.author, post.round, post.platform, post.narrative)
            timing = (item, 0.0, min(post.round, size.rounds), size.crowd + principal, free[shelf])
            rows.append((*timing, *self._words(post.narrative, post.text), platform))
            free[shelf] += 1
        for slot, event in enumerate(self._scenario.events, self.shelves[-1]):
            item = self._item(event.round, event.narrative)
            timing = (item, event.reach, min(event.round, size.rounds), NOBODY, slot)
            rows.append((*timing, *self._words(event.narrative, event.text), state.MICROBLOG))
        return np.array(rows, state.CUE)

    def _words(self, narrative: str | None, line: str) -> tuple[int, int]:
        if narrative is None:
            return NOBODY, NOBODY
        index = self._narratives[narrative]
        words = line or self._scenario.narratives[index].text
        return index, self.lines.setdefault(words, len(self.lines))

    def _key(self, *content: object) -> np.uint64:
        """From content, with a count that keeps twins apart."""
        self._uses[content] += 1
        return name_key(*content, self._uses[content])

    def _item(self, *content: object) -> int:
        return NAMED | int(self._key("cue", *content)) >> 12


def _board(scenario: Scenario, shelves: NDArray[np.int64]) -> Board:
    slots, crowd = shelves[-1] + len(scenario.events), scenario.size.crowd
    cards, bodies = np.zeros(slots, state.CARD), np.zeros(slots, state.BODY)
    cards["narrative"] = len(scenario.narratives)
    bodies["item"] = NOBODY
    bodies["reply_item"] = NO_ITEM
    bookmarks = np.zeros((len(PLATFORMS), crowd), state.BOOKMARK)
    bookmarks["slot"] = 3 * crowd
    notices, recalls = np.zeros(crowd, state.BOOKMARK), np.zeros(crowd, np.uint16)
    return Board(cards, bodies, bookmarks, shelves, notices, recalls, np.zeros(1, np.int64))


def _tally(scenario: Scenario, people: Records) -> Tally:
    def counts(*shape: int) -> NDArray[np.int64]:
        return np.zeros(shape, np.int64)

    rounds, crowd = scenario.size.rounds, people[: scenario.size.crowd]
    segments, narratives = len(scenario.segments), len(scenario.narratives)
    camps = counts(rounds + 1, segments, 3)
    cells = 3 * crowd["segment"].astype(np.int64) + camp(crowd["opinion"], c.DECIDED)
    camps[0] = np.bincount(cells, minlength=3 * segments).reshape(segments, 3)
    return Tally(
        camps=camps,
        reached=counts(rounds + 1),
        carriers=counts(narratives, segments),
        crossings=counts(narratives),
        principal_posts=counts(len(scenario.principals), narratives),
        principal_views=counts(len(scenario.principals)),
        moves=counts(len(PLATFORMS), len(MOVES)),
        visits=counts(rounds),
    )
