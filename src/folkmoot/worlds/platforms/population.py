"""The crowd and the principals as arrays: who they are, and whom they follow."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.draws import Draws, Key, below, keyed, name_key, normal, uniform
from folkmoot.core.numerics.normal import normal_quantile
from folkmoot.core.stretches import in_stretches
from folkmoot.crowd.network import follow_graph, lognormal
from folkmoot.worlds.platforms.assumptions import Assumptions
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.state import PERSON, Accounts
from folkmoot.worlds.platforms.own_network import graph_of, segment_sizes, segments_of
from folkmoot.worlds.platforms.placement import apart
from folkmoot.worlds.platforms.scenario import Scenario


def segment_starts(shares: NDArray[np.float64], crowd: int) -> NDArray[np.int64]:
    """The bounds of the segments. Each has at least one member."""
    spare = np.rint(np.cumsum(shares) * (crowd - len(shares))).astype(np.int64)
    return np.concatenate([[0], spare + np.arange(1, len(shares) + 1)])


def apportioned(
    scenario: Scenario, assumptions: Assumptions
) -> tuple[Assumptions, NDArray[np.int64]]:
    """With the segments' bounds. The groups of a user's graph leave no doubt about shares."""
    crowd, sizes = scenario.size.crowd, None
    if scenario.network:
        graph = graph_of(scenario.network)
        if graph.facts.accounts != crowd:
            raise ValueError(f"{graph.facts.accounts} accounts cannot be a crowd of {crowd}")
        sizes = segment_sizes(graph, scenario.segments)
    if sizes is None:
        return assumptions, segment_starts(assumptions.shares, crowd)
    return replace(assumptions, shares=sizes / crowd), np.cumsum([0, *sizes])


def populate(
    scenario: Scenario,
    assumptions: Assumptions,
    starts: NDArray[np.int64],
    draws: Draws,
    threads: int = 1,
) -> Accounts:
    crowd, principals = scenario.size.crowd, scenario.principals
    keys = _keys(scenario, starts, draws)
    follows = _follows(scenario, assumptions, starts, keys, draws.key("network"), threads)
    accounts = Accounts(
        keys=keys,
        habits=np.empty(len(keys)),
        people=apart((len(keys),), PERSON),
        follows=follows,
        fan_of=np.zeros((len(keys), len(principals)), np.bool_),
        # -1 would mute the news.
        muted=np.full((len(keys), c.MUTES), -2, np.int32),
        seen=apart((len(keys), c.MEMORY), np.uint16),
        readings=np.zeros((len(keys), len(scenario.narratives)), np.uint8),
    )
    in_stretches(crowd, partial(_fill_crowd, accounts, scenario, assumptions, starts), threads)
    middle = float(accounts.people["anchor"][:crowd].mean())
    in_stretches(crowd, partial(_fill_fans, accounts, scenario, middle), threads)

    accounts.habits[crowd:] = _trait(keys[crowd:], "habit", c.HABIT_SPREAD)
    accounts.people["segment"][crowd:] = len(scenario.segments)
    accounts.people["opinion"][crowd:] = [principal.stance for principal in principals]
    for row, watcher in enumerate(principals, crowd):
        accounts.fan_of[row] = [principal.id in watcher.follows for principal in principals]
    return accounts


def _follows(
    scenario: Scenario,
    assumptions: Assumptions,
    starts: NDArray[np.int64],
    keys: NDArray[np.uint64],
    key: Key,
    threads: int,
) -> NDArray[np.uint32]:
    vacant = 3 * scenario.size.crowd  # The slot that never holds a post.
    if scenario.network:
        graph = graph_of(scenario.network)
        seats = graph.seats(key, segments_of(graph, scenario.segments))
        return graph.follows(key, seats, len(scenario.principals), places=c.FOLLOWS, vacant=vacant)
    homophily = assumptions.mechanism.homophily
    return follow_graph(
        key, keys, starts, homophily, places=c.FOLLOWS, vacant=vacant, threads=threads
    )


def _keys(scenario: Scenario, starts: NDArray[np.int64], draws: Draws) -> NDArray[np.uint64]:
    return np.concatenate(
        [
            *(
                keyed(draws.key("people", segment.id), np.arange(size, dtype=np.uint64))
                for segment, size in zip(scenario.segments, np.diff(starts), strict=True)
            ),
            np.array([draws.key("principal", p.id) for p in scenario.principals], np.uint64),
        ]
    )


def _fill_crowd(
    accounts: Accounts,
    scenario: Scenario,
    assumptions: Assumptions,
    starts: NDArray[np.int64],
    some: slice,
) -> None:
    people, keys = accounts.people[some], accounts.keys[some]
    numbers, sizes = np.arange(some.start, some.stop), np.diff(starts)
    segments = np.searchsorted(starts[1:], numbers, side="right")
    people["segment"] = segments
    anyone = below(keyed(name_key("joined"), keys), starts[-1])
    people["joined"] = np.searchsorted(starts[1:], anyone, side="right")

    # Opinion rises along each segment, which makes neighbours in the network alike.
    position = normal_quantile((numbers - starts[segments] + 0.5) / sizes[segments])
    own = math.sqrt(1 - c.NEIGHBOUR_LIKENESS**2) * normal(keyed(name_key("opinion"), keys))
    deviation = c.OPINION_SPREAD * (c.NEIGHBOUR_LIKENESS * position + own)
    anchors = np.clip(assumptions.leanings[segments] + deviation, -1, 1)
    people["anchor"] = people["opinion"] = anchors
    people["openness"] = assumptions.mechanism.openness * (1 - c.CONVICTION * np.abs(anchors))

    engagement = np.array([segment.engagement for segment in scenario.segments])[segments]
    interest = np.clip(
        engagement + c.INTEREST_SPREAD * normal(keyed(name_key("interest"), keys)), 0, 1
    )
    people["interest"] = interest
    people["zeal"] = (0.5 + interest) * _trait(keys, "zeal", c.ZEAL_SPREAD)
    accounts.habits[some] = _trait(keys, "habit", c.HABIT_SPREAD)


def _trait(keys: NDArray[np.uint64], name: str, spread: float) -> NDArray[np.float64]:
    return lognormal(keyed(name_key(name), keys), spread)


def _fill_fans(accounts: Accounts, scenario: Scenario, middle: float, some: slice) -> None:
    sympathy = c.FAN_HOMOPHILY * (accounts.people["anchor"][some] - middle)
    for column, principal in enumerate(scenario.principals):
        share = principal.following
        chance = share + share * (1 - share) * principal.stance * sympathy
        luck = uniform(keyed(name_key("fan", principal.id), accounts.keys[some]))
        accounts.fan_of[some, column] = luck < chance
