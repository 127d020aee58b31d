"""A run whose principals move between the rounds, as a director tells them."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from folkmoot.core.draws import Draws, keyed, uniform
from folkmoot.core.errors import FolkmootError
from folkmoot.worlds.platforms.assumptions import draw_assumptions
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel import state
from folkmoot.worlds.platforms.kernel.feed import POSTING
from folkmoot.worlds.platforms.kernel.state import IDLE, NOBODY, SEARCH, Records
from folkmoot.worlds.platforms.kernel.turns import make_moves, read_feeds
from folkmoot.worlds.platforms.live.growth import grown, joined, narrative_of
from folkmoot.worlds.platforms.live.script import Act, Script
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS, Outcome
from folkmoot.worlds.platforms.rules import make_rules
from folkmoot.worlds.platforms.run import Run
from folkmoot.worlds.platforms.scenario import Narrative, Scenario, Voice

_SIDES = {"against": -1, "neither": 0, "for": 1}


@dataclass(frozen=True)
class Reading:
    """The slots of what was read in one round, by the principals whose turn has come."""

    round: int
    front_page: Sequence[int]
    """Read by them all, but for the authors whom each has muted."""
    feeds: Mapping[int, Sequence[int]]
    searchers: frozenset[int]


Director = Callable[["LiveRun", Reading], Script]


class LiveRun(Run):
    """Its `scenario` gains a narrative for each new text."""

    voice: Voice = "live"

    def __init__(
        self,
        scenario: Scenario,
        repeat: int,
        director: Director,
        *,
        log: bool = False,
        watch: int | None = None,
    ) -> None:
        super().__init__(scenario, repeat, log=log, watch=watch)
        scenario = self.scenario
        self.script: list[Act] = []
        self.narrative_places = {n.text: place for place, n in enumerate(scenario.narratives)}
        """By their words."""
        self._director = director
        self._cast_narratives = len(scenario.narratives)
        self._drawn = self.assumptions.named(scenario)
        self._line_places = {line: place for place, line in enumerate(self.lines)}
        self._searches: dict[int, int] = {}
        self._relayed = _relayed(self.world.cast.cues)
        # Compiles, off the clock.
        read_feeds(self.world, np.zeros(0, state.MOVE), np.zeros((0, c.ATTENTION), np.int64))
        make_moves(self.world, np.zeros(0, state.MOVE), 0)

    def play_until(self, last: int) -> None:
        for now in range(self.now, last):
            super().play_until(now + 1)
            started = time.perf_counter()
            reading = self._read(now)
            self._learn(reading)
            self._seconds += time.perf_counter() - started
            if reading.feeds:
                acts = self._director(self, reading)
                started = time.perf_counter()
                self._enact(acts, reading)
                self._seconds += time.perf_counter() - started

    def outcome(self) -> Outcome:
        """Its tables leave the new narratives out, so that they match from repeat to repeat."""
        whole, kept = super().outcome(), self._cast_narratives
        sides = np.sign(self.world.rules.stances[kept:])
        carried = whole.narrative_carriers[kept : kept + len(sides)].sum(axis=1)
        return replace(
            whole,
            assumptions=self._drawn,
            narrative_reach=whole.narrative_reach[:kept],
            narrative_carriers=whole.narrative_carriers[:kept],
            narrative_crossings=whole.narrative_crossings[:kept],
            principal_posts=whole.principal_posts[:, :kept],
            live_carriers={
                name: int(carried[sides == side].sum()) for name, side in _SIDES.items()
            },
            voiced_turns=len(self.script),
            failed_turns=sum(act.move is None for act in self.script),
        )

    def hears(self, principal: int, slot: int) -> bool:
        """Whether they have not muted the post's author."""
        muted = self.world.accounts.muted[self.world.rules.crowd + principal]
        return self.world.board.bodies["author"][slot] not in muted

    def followed_by(self, principal: int) -> set[str]:
        """The ids of the principals whom they follow."""
        follows = self.world.accounts.fan_of[self.world.rules.crowd + principal]
        return {self.scenario.principals[place].id for place in np.flatnonzero(follows)}

    def _read(self, now: int) -> Reading:
        world, crowd = self.world, self.world.rules.crowd
        with np.errstate(over="ignore"):  # A hash wraps around.
            draws = uniform(keyed(keyed(world.accounts.keys[crowd:], now), POSTING))
        due = np.flatnonzero(draws < world.rules.pulse[now, -1]).tolist()
        if not due:
            return Reading(now, (), {}, frozenset())
        searches = {each: self._searches.pop(each) for each in due if each in self._searches}
        visits = np.zeros((len(due), len(PLATFORMS)), state.MOVE)
        visits["actor"] = crowd + np.array(due)[:, np.newaxis]
        visits["round"], visits["platform"] = now, np.arange(len(PLATFORMS))
        for principal, platform in searches.items():
            visits["move"][due.index(principal), platform] = SEARCH
        slots = np.full((visits.size, c.ATTENTION), NOBODY, np.int64)
        read_feeds(world, visits.ravel(), slots)
        world.tally.visits[now] += visits.size
        feeds = {
            principal: row[row != NOBODY].tolist()
            for principal, row in zip(due, slots.reshape(len(due), -1), strict=True)
        }
        reading = Reading(now, self._front_page(now), feeds, frozenset(searches))
        self._keep_diary(reading)
        return reading

    def _learn(self, reading: Reading) -> None:
        if self.knowledge is None:
            return
        world = self.world
        for principal, feed in reading.feeds.items():
            read = [*(slot for slot in reading.front_page if self.hears(principal, slot)), *feed]
            narratives = world.board.cards["narrative"][read]
            world.accounts.readings[world.rules.crowd + principal, narratives] = 1
        self.knowledge.end(world, reading.round)

    def _front_page(self, now: int) -> list[int]:
        """The news, then the trending posts that score best, with each text once."""
        cards, bodies = self.world.board.cards, self.world.board.bodies
        slots = np.flatnonzero(cards["trending"])
        scores = cards["points"][slots] + self.world.rules.recency[now - cards["round"][slots]]
        slots, scores = slots[scores >= 0], scores[scores >= 0]
        page: dict[int, int] = {}
        for slot in slots[np.lexsort((-scores, bodies["author"][slots] != NOBODY))].tolist():
            page.setdefault(cards["narrative"][slot], self._relayed.get(slot, slot))
            if len(page) == c.ATTENTION:
                break
        return list(page.values())

    def _keep_diary(self, reading: Reading) -> None:
        diary, bodies = self.world.diary, self.world.board.bodies
        principal = diary.account - self.world.rules.crowd
        if principal not in reading.feeds:
            return
        front_page = [slot for slot in reading.front_page if self.hears(principal, slot)]
        known = set(self.sightings["item"].tolist())
        for slot in dict.fromkeys([*front_page, *reading.feeds[principal]]):
            body = bodies[slot]
            if body["item"] not in known and body["author"] != diary.account:
                diary.sightings[diary.filled[0]] = body["item"], reading.round, body["platform"]
                diary.filled[0] += 1

    def _enact(self, acts: Script, reading: Reading) -> None:
        self.script += acts
        self._admit([narrative_of(act.text, act.rating) for act in acts if act.rating])
        made = [act for act in acts if act.move not in (None, "wait")]
        make_moves(self.world, self._orders(made, reading), reading.round)
        self.world.tally.moves[state.MICROBLOG, IDLE] += len(reading.feeds) - len(made)
        if self.knowledge:
            for act in (act for act in made if act.text):
                self.knowledge.admit(self.narrative_places[act.text], act.text, act.leaked)
            self.knowledge.end(self.world, reading.round)
        self._keep(len(made))

    def _admit(self, narratives: Sequence[Narrative]) -> None:
        if not narratives:
            return
        added = self._as_set(self.now - 1).model_copy(update={"narratives": tuple(narratives)})
        drawn = draw_assumptions(added, Draws(added.size.seed, self.repeat))
        self.world = grown(self.world, make_rules(added, drawn, self.world.rules.starts))
        self.assumptions = joined(self.assumptions, drawn)
        before = self.scenario.narratives
        self.narrative_places |= {n.text: place for place, n in enumerate(narratives, len(before))}
        self.scenario = self.scenario.model_copy(update={"narratives": (*before, *narratives)})

    def _orders(self, acts: Script, reading: Reading) -> Records:
        orders = np.zeros(len(acts), state.MOVE)
        items = self.world.board.bodies["item"]
        for order, act in zip(orders, acts, strict=True):
            order["actor"] = self.world.rules.crowd + act.principal
            order["move"], order["platform"] = MOVES.index(act.move), PLATFORMS.index(act.platform)
            order["target_slot"] = order["narrative"] = NOBODY
            try:
                read = [*reading.front_page, *reading.feeds[act.principal]]
                if act.target is not None:
                    order["target_slot"] = {items[slot]: slot for slot in read}[act.target]
                if act.text:
                    order["narrative"] = self.narrative_places[act.text]
                    order["line"] = self._line(act.text)
            except KeyError as error:
                raise FolkmootError(
                    f"The script of run {self.repeat} does not fit it at round {act.round}. "
                    "Restore the study from a copy, or run it again into another folder."
                ) from error
            if act.move == "search":
                self._searches[act.principal] = int(order["platform"])
        return orders

    def _line(self, text: str) -> int:
        if text not in self._line_places:
            self._line_places[text] = len(self.lines)
            self.lines.append(text)
        return self._line_places[text]


def _relayed(cues: Records) -> dict[int, int]:
    """For news that only relays a scheduled post, the slot of that post by the slot of the news."""
    news = cues["actor"] == NOBODY
    posts = {(cue["round"], cue["line"]): int(cue["slot"]) for cue in cues[~news][::-1]}
    relays = {int(cue["slot"]): (cue["round"], cue["line"]) for cue in cues[news]}
    return {slot: posts[said] for slot, said in relays.items() if said in posts}


def following(script: Script) -> Director:
    """The director that does what was done before."""
    rounds: dict[int, list[Act]] = {}
    for act in script:
        rounds.setdefault(act.round, []).append(act)
    return lambda _, reading: rounds.get(reading.round, [])
