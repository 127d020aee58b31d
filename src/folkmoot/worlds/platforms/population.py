"""The crowd and the principals as arrays: who they are, and whom they follow."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from folkmoot.core.draws import Draws, below, keyed, name_key, normal, uniform
from folkmoot.crowd.network import NetworkShape, follow_graph
from folkmoot.worlds.platforms.assumptions import Assumptions
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.state import PERSON, Accounts, Records
from folkmoot.worlds.platforms.scenario import Scenario


def segment_starts(shares: NDArray[np.float64], crowd: int) -> NDArray[np.int64]:
    """The bounds of the segments. Each has at least one member."""
    spare = np.rint(np.cumsum(shares) * (crowd - len(shares))).astype(np.int64)
    return np.concatenate([[0], spare + np.arange(1, len(shares) + 1)])


def populate(
    scenario: Scenario, assumptions: Assumptions, starts: NDArray[np.int64], draws: Draws
) -> Accounts:
    crowd, principals = scenario.size.crowd, scenario.principals
    keys = np.concatenate(
        [
            *(
                keyed(draws.key("people", segment.id), np.arange(size, dtype=np.uint64))
                for segment, size in zip(scenario.segments, np.diff(starts), strict=True)
            ),
            np.array([draws.key("principal", p.id) for p in principals], np.uint64),
        ]
    )
    people = np.zeros(len(keys), PERSON)
    _fill_crowd(people[:crowd], keys[:crowd], scenario, assumptions, starts)
    people["segment"][crowd:] = len(scenario.segments)
    people["opinion"][crowd:] = [principal.stance for principal in principals]

    shape = NetworkShape(c.FOLLOWS, 9, 10, assumptions.mechanism.homophily, 2.5)
    return Accounts(
        keys=keys,
        habits=_lognormal(keys, "habit", c.HABIT_SPREAD),
        people=people,
        follows=follow_graph(draws.key("network"), keys, starts, shape),
        fan_of=_fans(scenario, keys[:crowd], people["anchor"][:crowd]),
        # -1 would mute the news.
        muted=np.full((len(keys), c.MUTES), -2, np.int32),
        seen=np.zeros((len(keys), c.MEMORY), np.uint16),
        readings=np.zeros((len(keys), len(scenario.narratives)), np.uint8),
    )


def _fill_crowd(
    people: Records,
    keys: NDArray[np.uint64],
    scenario: Scenario,
    assumptions: Assumptions,
    starts: NDArray[np.int64],
) -> None:
    sizes = np.diff(starts)
    segments = np.repeat(np.arange(len(sizes)), sizes)
    people["segment"] = segments
    people["joined"] = segments[below(keyed(name_key("joined"), keys), len(keys))]

    # Opinion rises along each segment, which makes neighbours in the network alike.
    position = ndtri((np.arange(len(keys)) - starts[segments] + 0.5) / sizes[segments])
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
    people["zeal"] = (0.5 + interest) * _lognormal(keys, "zeal", c.ZEAL_SPREAD)


def _lognormal(keys: NDArray[np.uint64], trait: str, spread: float) -> NDArray[np.float64]:
    """With a mean of 1: a few people do most of the talking."""
    values: NDArray[np.float64] = np.exp(
        spread * normal(keyed(name_key(trait), keys)) - spread**2 / 2
    )
    return values


def _fans(
    scenario: Scenario, keys: NDArray[np.uint64], anchors: NDArray[np.float64]
) -> NDArray[np.bool_]:
    principals, crowd = scenario.principals, len(keys)
    fan_of = np.zeros((crowd + len(principals), len(principals)), np.bool_)
    sympathy = c.FAN_HOMOPHILY * (anchors - anchors.mean())
    for column, principal in enumerate(principals):
        share = principal.following
        chance = share + share * (1 - share) * principal.stance * sympathy
        fan_of[:crowd, column] = uniform(keyed(name_key("fan", principal.id), keys)) < chance
        fan_of[crowd:, column] = [principal.id in other.follows for other in principals]
    return fan_of
