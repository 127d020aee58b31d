"""Lays out a scenario as the arrays of one run, ready for its first round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.draws import Draws, name_key
from folkmoot.crowd.opinion import camp
from folkmoot.worlds.platforms.assumptions import Assumptions, draw_assumptions
from folkmoot.worlds.platforms.desks import copy_rows, empty_desk
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel import state
from folkmoot.worlds.platforms.kernel.moves import NAMED
from folkmoot.worlds.platforms.kernel.state import (
    NO_ITEM,
    NOBODY,
    Accounts,
    Board,
    Cast,
    Diary,
    Records,
    Tally,
    World,
)
from folkmoot.worlds.platforms.minds.wiring import wired
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS
from folkmoot.worlds.platforms.placement import apart
from folkmoot.worlds.platforms.population import apportioned, populate
from folkmoot.worlds.platforms.rules import make_rules
from folkmoot.worlds.platforms.scenario import Scenario

_LOGGED_AS = {"wait": "idle", "leak": "post"}


@dataclass(frozen=True)
class Stage:
    world: World
    assumptions: Assumptions
    lines: tuple[str, ...]
    now: int = 0
    """The rounds that it has behind it."""


def stage(
    scenario: Scenario,
    repeat: int,
    watch: int | None = None,
    threads: int = 1,
    arms: Sequence[Scenario] = (),
) -> Stage:
    """With `watch`, the world keeps a diary of what that account reads.

    The shelves leave room for the posts of `arms`, which can then `restage` it. Empty slots
    change nothing.
    """
    draws = Draws(scenario.size.seed, int(repeat))
    assumptions, starts = apportioned(scenario, draw_assumptions(scenario, draws))
    accounts = populate(scenario, assumptions, starts, draws, threads)
    return _staged(scenario, assumptions, starts, accounts, _shelves(scenario, arms), watch)


def restage(arm: Scenario, repeat: int, trunk: World, now: int) -> Stage:
    """The world of an arm whose first `now` rounds are those that `trunk` has played."""
    draws = Draws(arm.size.seed, int(repeat))
    assumptions, starts = apportioned(arm, draw_assumptions(arm, draws))
    accounts = Accounts(*map(_copy, trunk.accounts))
    accounts = accounts._replace(readings=np.zeros((len(accounts.keys), len(arm.narratives)), "u1"))
    staged = _staged(arm, assumptions, starts, accounts, trunk.board.shelves, None)
    if not now:
        return staged

    # The arm's own narratives and news come last, so all that has happened keeps its place.
    world = staged.world
    source: Any
    target: Any
    for source, target in zip(trunk.board, world.board, strict=True):
        copy_rows(source, target)
    narratives = world.board.cards["narrative"]
    narratives[narratives == len(trunk.rules.stances)] = len(arm.narratives)
    pairs = zip(trunk.tally, world.tally, strict=True)
    for source, target in (*pairs, (trunk.accounts.readings, accounts.readings)):
        target[tuple(map(slice, source.shape))] = source
    cast = world.cast._replace(
        brains=trunk.cast.brains.copy(),
        signals=trunk.cast.signals.copy(),
        shelved=trunk.cast.shelved.copy(),
    )
    return replace(staged, world=world._replace(cast=cast), now=now)


def _copy(rows: Records) -> Records:
    copy = apart(rows.shape, rows.dtype)
    copy_rows(rows, copy)
    return copy


def _shelves(scenario: Scenario, arms: Sequence[Scenario]) -> NDArray[np.int64]:
    posts: Counter[tuple[str, str]] = Counter()
    for each in (scenario, *arms):
        posts |= Counter((post.author, post.platform) for post in each.posts)
    sizes = [c.SHELF + posts[p.id, where] for p in scenario.principals for where in PLATFORMS]
    return np.cumsum([3 * scenario.size.crowd + 1, *sizes], dtype=np.int64)


def _staged(
    scenario: Scenario,
    assumptions: Assumptions,
    starts: NDArray[np.int64],
    accounts: Accounts,
    shelves: NDArray[np.int64],
    watch: int | None,
) -> Stage:
    script = _Script(scenario, shelves)
    cast = script.cast()
    board = _board(scenario, shelves)
    desk = empty_desk(board, len(accounts.keys), len(cast.cues))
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

    def __init__(self, scenario: Scenario, shelves: NDArray[np.int64]) -> None:
        self._scenario, self.shelves = scenario, shelves
        self._narratives = {n.id: index for index, n in enumerate(scenario.narratives)}
        self._principals = {p.id: index for index, p in enumerate(scenario.principals)}
        self._uses: Counter[tuple[object, ...]] = Counter()
        self.lines: dict[str, int] = {}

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
    cards, bodies = apart((slots,), state.CARD), apart((slots,), state.BODY)
    cards["narrative"] = len(scenario.narratives)
    bodies["item"] = NOBODY
    bodies["reply_item"] = NO_ITEM
    bookmarks = apart((len(PLATFORMS), crowd), state.BOOKMARK)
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
