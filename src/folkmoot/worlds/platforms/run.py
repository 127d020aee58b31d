"""One run of a scenario: the same scenario and repeat always give the same outcome."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from folkmoot.crowd.opinion import camp
from folkmoot.worlds.platforms.desks import Crew
from folkmoot.worlds.platforms.kernel.constants import DECIDED
from folkmoot.worlds.platforms.kernel.rounds import play_rounds
from folkmoot.worlds.platforms.kernel.state import IDLE, NOBODY, Records
from folkmoot.worlds.platforms.outcome import ActionLog, Outcome
from folkmoot.worlds.platforms.rules import make_rules
from folkmoot.worlds.platforms.scenario import Scenario, Settings, Voice
from folkmoot.worlds.platforms.secrecy.knowledge import Knowledge
from folkmoot.worlds.platforms.secrecy.promises import Reckoning
from folkmoot.worlds.platforms.secrecy.schedule import scheduled
from folkmoot.worlds.platforms.staging import Stage, stage

ENGINE_VERSION = 4
"""Raised with any change to the numbers that a seed gives."""

_LOGGED = ("round", "actor", "platform", "move", "item", "target", "narrative", "line")
_INSTALMENT = 2**20
"""People times rounds, in one instalment of a log."""


def run_once(scenario: Scenario, repeat: int, log: bool = False, threads: int = 1) -> Outcome:
    run = Run(scenario, repeat, log=log, threads=threads)
    run.play_until(scenario.size.rounds)
    return run.outcome()


class Run:
    """A run that can be stopped between rounds, and looked into."""

    voice: Voice = "playbook"

    def __init__(
        self,
        scenario: Scenario,
        repeat: int,
        *,
        log: bool = False,
        watch: int | None = None,
        threads: int = 1,
        staged: Stage | None = None,
    ) -> None:
        """The number of `threads` changes nothing but the time that it takes."""
        if scenario.voice != self.voice:
            raise ValueError(f"{type(self).__name__} cannot play {scenario.voice} voices")
        scenario = scheduled(scenario)
        self.scenario, self.repeat = scenario, repeat
        staged = staged or stage(scenario, repeat, watch, threads)
        self.now = staged.now
        """The number of rounds played."""
        self.world, self.assumptions = staged.world, staged.assumptions
        self.lines = list(staged.lines)
        """The words of the principals and of the news."""
        self.knowledge = Knowledge(scenario, self.world) if scenario.secrets else None
        self._reckoning = Reckoning(scenario, repeat, self.knowledge)
        self._logging = bool(log)
        self._pages = [self._page(0)]
        self._seconds = 0.0
        self._threads = threads
        self._crew = Crew(self.world, threads) if threads > 1 else None
        if self.now and scenario.changes:
            self._change_settings()
        play_rounds(self.world, 0, 0, self._logging)  # Compiles, off the clock.

    def play_until(self, last: int) -> None:
        started = time.perf_counter()
        turns = {change.round for change in self.scenario.changes}
        dues = {promise.due for promise in self.scenario.promises}
        while self.now < last:
            if self.now in turns:
                self._change_settings()
            if self.now in dues:
                self._reckoning.begin(self.world, self.now)
            stop = min([last, *(turn for turn in turns | dues if turn > self.now)])
            if self.knowledge:
                self.knowledge.begin(self.world, self.now)
                stop = self.now + 1
            self._play(stop)
            if self.knowledge:
                self.knowledge.end(self.world, self.now - 1)
        self._seconds += time.perf_counter() - started

    def instalments(self) -> Iterator[ActionLog]:
        """Plays to the end, and gives the log away a few rounds at a time, so none piles up."""
        size = self.scenario.size
        while self.now < size.rounds:
            self.play_until(min(size.rounds, self.now + max(1, _INSTALMENT // size.crowd)))
            log, self._pages = self.action_log(), [self._page(0)]
            yield log

    @property
    def sightings(self) -> Records:
        """What the watched account has read so far, in order."""
        return self.world.diary.sightings[: self.world.diary.filled[0]]

    def action_log(self) -> ActionLog:
        """The moves so far. A row keeps its number as the run goes on."""
        columns = {name: np.concatenate([page[name] for page in self._pages]) for name in _LOGGED}
        segments = self._segments.take(columns["actor"])
        return ActionLog(**columns, segment=segments, lines=tuple(self.lines))

    def outcome(self) -> Outcome:
        """Once every round is played."""
        world, crowd = self.world, self.scenario.size.crowd
        tally, people = world.tally, world.accounts.people[:crowd]
        sizes = np.diff(world.rules.starts)
        against, _, in_favour = tally.camps[-1].sum(axis=0)
        posted = people["has_posted"]
        sides = camp(people["opinion"][posted], DECIDED)
        cells = 3 * people["segment"][posted].astype(np.int64) + sides
        return Outcome(
            repeat=self.repeat,
            metrics={
                "reach": float(tally.reached[-1] / crowd),
                "support": float(in_favour / crowd),
                "opposition": float(against / crowd),
                "polarisation": float(people["opinion"].std()),
                "actions": float(tally.moves[:, :IDLE].sum()),
            },
            assumptions=self.assumptions.named(self.scenario),
            segment_sizes=sizes,
            support=tally.camps[:, :, 2] / sizes,
            opposition=tally.camps[:, :, 0] / sizes,
            posters=np.bincount(cells, minlength=3 * len(sizes)).reshape(-1, 3),
            reach=tally.reached / crowd,
            narrative_reach=np.count_nonzero(world.accounts.readings[:crowd], axis=0) / crowd,
            narrative_carriers=tally.carriers,
            narrative_crossings=tally.crossings,
            principal_posts=tally.principal_posts,
            principal_views=tally.principal_views,
            moves=tally.moves,
            agent_steps=int(tally.visits.sum()),
            seconds=self._seconds,
            log=self.action_log() if self._logging else None,
            promises_kept=self._reckoning.kept if self.scenario.promises else None,
            **(self.knowledge.outcome() if self.knowledge else {}),
        )

    @cached_property
    def _segments(self) -> NDArray[np.int16]:
        """By actor. The principals have none, nor has the news, which is actor -1."""
        sizes = [*np.diff(self.world.rules.starts), len(self.scenario.principals) + 1]
        return np.repeat(np.array([*range(len(sizes) - 1), NOBODY], np.int16), sizes)

    def _play(self, last: int) -> None:
        """Up to that round, or fewer if the desk fills."""
        if self._crew is None:
            self.now, count = play_rounds(self.world, self.now, last, self._logging)
            self._keep(count)
            return
        with ThreadPoolExecutor(self._threads) as threads:
            for now in range(self.now, last):
                self._keep(self._crew.open(self.world, now))
                self._keep(self._crew.finish(self.world, now, threads))
        self.now = last

    def _keep(self, count: int) -> None:
        if self._logging:
            self._pages.append(self._page(count))

    def _page(self, count: int) -> dict[str, Records]:
        return {name: self.world.desk.moves[name][:count].copy() for name in _LOGGED}

    def _change_settings(self) -> None:
        rules = make_rules(self._as_set(self.now), self.assumptions, self.world.rules.starts)
        self.world = self.world._replace(rules=rules)

    def _as_set(self, now: int) -> Scenario:
        """The scenario with the settings that hold in that round."""
        settings = self.scenario.settings.model_dump()
        for change in sorted(self.scenario.changes, key=lambda change: change.round):
            if change.round <= now:
                settings |= change.settings
        return self.scenario.model_copy(update={"settings": Settings(**settings)})
