"""Whom a survey asks, and their answers in each run."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.progress import Progress
from folkmoot.inquiry.respondents.minds import Floats, crowd_minds, principal_minds
from folkmoot.inquiry.respondents.moment import Moment
from folkmoot.inquiry.respondents.roster import Party, Roster
from folkmoot.inquiry.surveys.gauges import Gauge
from folkmoot.study.estimates import estimate
from folkmoot.study.replay import replay
from folkmoot.worlds.platforms.run import Run
from folkmoot.worlds.platforms.scenario import Principal, Segment

ALL_PRINCIPALS = "principals"
# Every run of a default study is played again. Of a larger one, as many as take that long.
_PERSON_ROUNDS = 100 * 10_000 * 72
_FEWEST_RUNS = 20
# A principal's memory takes a replay of its own.
_PRINCIPAL_RUNS = 8
_MOST_MEMBERS = 5000


@dataclass(frozen=True)
class Tallies:
    shares: list[Floats]
    """For each group: [runs, ways, options]."""
    sizes: list[Floats]
    """For each group: its people in each of its runs."""


def choose_groups(roster: Roster, names: Sequence[str]) -> dict[str, Party]:
    """By the name to show. With no names, every segment."""
    scenario = roster.scenario
    ids = {party.id for party in roster.parties}
    chosen: list[Party] = []
    for name in names:
        everyone = name == ALL_PRINCIPALS and name not in ids and scenario.principals
        found = scenario.principals if everyone else [roster.find(name, prefer=Segment)]
        chosen += [party for party in found if party not in chosen]
    chosen = chosen or list(scenario.segments)
    uses = Counter(party.name for party in chosen)
    return {p.name if uses[p.name] == 1 else f"{p.name} ({p.id})": p for p in chosen}


def members_of(run: Run, segment: Segment) -> NDArray[np.int64]:
    """All of them, or an even sample of a vast segment."""
    place = run.scenario.segments.index(segment)
    start, end = run.world.rules.starts[place : place + 2]
    return np.linspace(start, end - 1, min(end - start, _MOST_MEMBERS)).round().astype(np.int64)


def tally(moment: Moment, groups: Sequence[Party], gauge: Gauge, progress: Progress) -> Tallies:
    scenario = moment.scenario
    shares: list[list[Floats]] = [[] for _ in groups]
    sizes: list[list[int]] = [[] for _ in groups]
    segments = [(i, group) for i, group in enumerate(groups) if isinstance(group, Segment)]
    affordable = _PERSON_ROUNDS // (scenario.size.crowd * max(moment.rounds, 1))
    repeats = _spread(moment, max(affordable, _FEWEST_RUNS)) if segments else []
    for done, repeat in enumerate(repeats):
        progress.advance("Asking the crowd", done, len(repeats))
        run = replay(moment.runs, repeat, rounds=moment.rounds)
        for index, segment in segments:
            shares[index].append(gauge.shares(crowd_minds(run, members_of(run, segment))))
            place = scenario.segments.index(segment)
            sizes[index].append(moment.runs.outcomes[repeat].segment_sizes[place])
    for index, principal in enumerate(groups):
        if not isinstance(principal, Principal):
            continue
        progress.advance("Asking the principals", index, len(groups))
        place = scenario.principals.index(principal)
        for repeat in _spread(moment, _PRINCIPAL_RUNS):
            account = scenario.size.crowd + place
            run = replay(moment.runs, repeat, rounds=moment.rounds, log=True, watch=account)
            shares[index].append(gauge.shares(principal_minds(run, place)))
            sizes[index].append(1)
    return Tallies([np.array(each) for each in shares], [np.array(each, float) for each in sizes])


def _spread(moment: Moment, most: int) -> list[int]:
    """Runs at even steps of the baseline's final support, so the same ones in every arm."""
    order = np.argsort(estimate(moment.study.baseline, "support").values, kind="stable")
    count = min(most, len(order))
    return sorted(order[((np.arange(count) + 0.5) * len(order) / count).astype(int)].tolist())
