"""The scenario's clock and settings, as the tables that the kernel looks up."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from folkmoot.core.draws import name_key
from folkmoot.core.numerics.normal import normal_quantile
from folkmoot.worlds.platforms.assumptions import Assumptions
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from folkmoot.worlds.platforms.kernel.state import CARRY, NEVER, NOBODY, REPLY, Rules
from folkmoot.worlds.platforms.outcome import MOVES, PLATFORMS
from folkmoot.worlds.platforms.scenario import Rhythm, Scenario

_DAY = 24 * 60
_LONGEST_DELAY = 2**15
"""Rounds. It outlasts any run, and a round plus this fits in `Board.recalls`."""
_LEVELS = (np.arange(c.QUANTILES) + 0.5) / c.QUANTILES


def make_rules(scenario: Scenario, assumptions: Assumptions, starts: NDArray[np.int64]) -> Rules:
    settings, mechanism, narratives = scenario.settings, assumptions.mechanism, scenario.narratives
    ages = np.arange(scenario.size.rounds) * scenario.clock.ageing
    recency = _points(settings.recency_weight * freshness(ages, mechanism))
    chances = _chances(settings.cross_posting) * mechanism.reactivity
    stances = np.array([narrative.stance for narrative in narratives], np.float64)
    places: dict[str | None, int] = {n.id: place for place, n in enumerate(narratives)}
    return Rules(
        crowd=scenario.size.crowd,
        viral_threshold=min(settings.viral_threshold, 2**62),
        popularity_weight=float(settings.popularity_weight),
        chatter=settings.recency_weight * c.CHATTER_RECENCY
        + settings.popularity_weight * c.CHATTER_POPULARITY
        + settings.relevance_weight * c.CHATTER_RELEVANCE
        + settings.echo_chamber * c.CHATTER_AGREEMENT
        + 2**c.JITTER_BITS / 2 / c.POINTS,
        calm=scenario.clock.calm,
        mechanism=mechanism,
        starts=starts,
        forum_shares=np.array(
            [*(segment.forum_share for segment in scenario.segments), c.PRINCIPAL_FORUM_SHARE]
        ),
        pulse=_pulse(scenario, mechanism.visits),
        recency=np.where(ages <= c.LIFETIME, recency, np.int32(NEVER)),
        fit=_fit(scenario, assumptions.relevance, stances),
        novelty=np.power(1 - mechanism.wear, np.arange(256), dtype=np.float64),
        reactions=np.where(np.arange(CARRY + 1) == REPLY, 0, chances).cumsum(axis=2),
        replying=chances[:, :, REPLY, np.newaxis] * _heat(scenario, mechanism)[:, np.newaxis],
        answering=np.array([mechanism.microblog_answering, mechanism.forum_answering], np.float64),
        digging=np.array([mechanism.microblog_digging, mechanism.forum_digging], np.float64),
        delays=_delays(scenario, mechanism),
        pulls=_pulls(mechanism.pull_spread),
        narrative_keys=np.array([name_key("narrative", n.id) for n in narratives], np.uint64),
        stances=stances,
        familiar=np.array([narrative.familiar for narrative in narratives], np.float64),
        prompts=np.array([places.get(n.prompted_by, NOBODY) for n in narratives], np.int64),
        appeals=assumptions.appeals,
        draws=np.array([1.0 if n.draw is None else n.draw for n in narratives], np.float64),
    )


def freshness(hours: ArrayLike, mechanism: Mechanism) -> NDArray[np.float64]:
    return unanswered(hours, mechanism.half_life, mechanism.fading)


def unanswered(time: ArrayLike, median: ArrayLike, tail: float) -> NDArray[np.float64]:
    """The share of attention still to come: 1 at first, half at the median, then a power law."""
    medians = np.asarray(time, np.float64) / np.asarray(median, np.float64)
    return np.power(1 + (2 ** (1 / tail) - 1) * medians, -tail, dtype=np.float64)


def agreement_of(
    opinions: NDArray[np.float64], stances: NDArray[np.float64]
) -> NDArray[np.float64]:
    return (1 + np.clip(opinions / c.FIRM, -1, 1) * stances) / 2


def _points(score: NDArray[np.float64]) -> NDArray[np.int32]:
    return np.rint(score * c.POINTS).astype(np.int32)


def _pulse(scenario: Scenario, visits: float) -> NDArray[np.float64]:
    daily = visits * scenario.settings.activity
    columns = [daily * _days_passing(scenario, segment.rhythm) for segment in scenario.segments]
    columns.append(c.PRINCIPAL_PACE * _days_passing(scenario, "daytime"))
    return np.ascontiguousarray(np.column_stack(columns))


def _days_passing(scenario: Scenario, rhythm: Rhythm) -> NDArray[np.float64]:
    """The share of a day's activity that falls in each round."""
    activity = np.ones(_DAY)
    if rhythm != "steady":
        angle = 2 * np.pi * (np.arange(_DAY) / _DAY - c.PEAK_HOURS[rhythm] / 24)
        activity = np.exp(c.RHYTHM_STRENGTH * np.cos(angle))
    so_far = np.concatenate([[0], np.cumsum(activity / activity.sum())])
    clock = scenario.clock
    minutes = 60 * clock.start_hour + clock.minutes_per_round * np.arange(scenario.size.rounds + 1)
    days: NDArray[np.float64] = minutes // _DAY + so_far[minutes % _DAY]
    return np.diff(days)


def _fit(
    scenario: Scenario, relevance: NDArray[np.float64], stances: NDArray[np.float64]
) -> NDArray[np.int32]:
    settings = scenario.settings
    opinions = np.linspace(-1, 1, c.OPINION_STEPS + 1)[:, np.newaxis]
    agreement = agreement_of(opinions, stances)
    fit = np.full((len(relevance) + 1, len(opinions), len(stances) + 1), NEVER, np.int32)
    fit[:-1, :, :-1] = _points(
        settings.relevance_weight * relevance[:, np.newaxis] + settings.echo_chamber * agreement
    )
    # Principals watch both sides.
    fit[-1, :, :-1] = 0
    return fit


def _median_delays(scenario: Scenario, mechanism: Mechanism) -> NDArray[np.float64]:
    """[platforms, 1], in rounds."""
    minutes = np.array([[mechanism.microblog_delay], [mechanism.forum_delay]], np.float64)
    return minutes / (60 * scenario.clock.ageing)


def _heat(scenario: Scenario, mechanism: Mechanism) -> NDArray[np.float64]:
    """Each round of a post's life gets its share of the delays, however long the rounds are."""
    bounds = np.arange(scenario.size.rounds + 1)
    left = unanswered(bounds, _median_delays(scenario, mechanism), mechanism.delay_tail)
    replying = np.array([[mechanism.microblog_replying], [mechanism.forum_replying]], np.float64)
    return replying * -np.diff(left) / scenario.clock.ageing


def _delays(scenario: Scenario, mechanism: Mechanism) -> NDArray[np.int64]:
    """The inverse of `unanswered`."""
    power = 1 / mechanism.delay_tail
    rounds = _median_delays(scenario, mechanism) * (_LEVELS**-power - 1) / (2**power - 1)
    delays: NDArray[np.int64] = np.ceil(rounds).clip(1, _LONGEST_DELAY).astype(np.int64)
    return delays


def _pulls(spread: float) -> NDArray[np.float64]:
    pulls = np.exp(spread * normal_quantile(_LEVELS))
    return np.append(pulls / pulls.mean(), 1.0)


def _chances(cross_posting: float) -> NDArray[np.float64]:
    chances = np.zeros((len(PLATFORMS), 2, CARRY + 1))
    for row, platform in enumerate(PLATFORMS):
        for column, mood in enumerate(("cold", "warm")):
            for move, chance in c.REACTIONS[f"{platform}.{mood}"].items():
                chances[row, column, MOVES.index(move)] = chance
    chances[:, 1, CARRY] = c.CARRYING * cross_posting
    return chances
