"""Weigh draws of a study's assumptions by how well they reproduce an event's first hours."""

import math

import numpy as np

from folkmoot.backtest.calibration.shapes import Floats
from folkmoot.backtest.calibration.weights import tempered
from folkmoot.core.errors import InputError
from folkmoot.core.keys import content_key
from folkmoot.core.progress import Progress
from folkmoot.worlds.platforms.arms import BASELINE, arm_scenarios
from folkmoot.worlds.platforms.kernel.state import QUOTE
from folkmoot.worlds.platforms.priors import priors_of
from folkmoot.worlds.platforms.run import ENGINE_VERSION, Run
from folkmoot.worlds.platforms.scenario import Observed, Scenario, Weighing

TRIALS = 400
_PLACES = 200
"""The length of `Weighing.kept`, in which the weights are whole numbers."""
_LARGEST_CROWD = 10_000
"""A trial needs no more, since the assumptions that it draws do not depend on the crowd's size."""
_VOLUME_SLACK = 0.1  # log of the number of posts; assumed
_TIMING_SLACK = 0.05  # of the time observed, in the mean time of a post; assumed
_FEWEST_DRAWS = (40, 25)
"""Effective draws that stay after weighing by volume, and then by timing. With fewer, the
intervals would show the luck of the trials."""


def narrowed(scenario: Scenario, progress: Progress) -> Scenario:
    """The scenario with a weighing that fits it as it now is."""
    if (observed := scenario.observed) is None:
        return scenario
    span = scenario.size.rounds * scenario.clock.minutes_per_round
    if observed.minutes >= span:
        raise InputError(
            f"The observed posts span {observed.minutes:,.0f} minutes, and the runs only {span:,}. "
            "Give more --rounds, or only the event's first hours."
        )
    trial = _trial(scenario)
    judged = content_key(
        trial.model_dump(mode="json"),
        observed.model_dump(exclude={"weighing", "source"}),
        scenario.size.crowd,
        ENGINE_VERSION,
    )[:12]
    weighing = observed.weighing
    if weighing is None or weighing.judged != judged:
        scale = (observed.audience or scenario.size.crowd) / trial.size.crowd
        weighing = _weigh(trial, observed, scale, judged, progress)
    if not weighing.fewest <= sum(observed.posts) <= weighing.most:
        progress.note(
            f"Warning: {sum(observed.posts):,} posts were observed, and the trials gave from "
            f"{weighing.fewest:,.0f} to {weighing.most:,.0f}. The nearest are used. Give "
            "--audience the number of real people for whom the crowd stands."
        )
    observed = observed.model_copy(update={"weighing": weighing})
    return scenario.model_copy(update={"observed": observed})


def _trial(scenario: Scenario) -> Scenario:
    """What has happened so far is the baseline, and trials call no model."""
    size = {"crowd": min(scenario.size.crowd, _LARGEST_CROWD), "repeats": 1}
    changes = {
        "arms": (),
        "observed": None,
        "network": scenario.network if size["crowd"] == scenario.size.crowd else None,
        "voice": "playbook",
        "priors": priors_of(scenario),
        "size": scenario.size.model_copy(update=size),
    }
    return arm_scenarios(scenario.model_copy(update=changes))[BASELINE]


def _weigh(
    trial: Scenario, observed: Observed, scale: float, judged: str, progress: Progress
) -> Weighing:
    rounds = observed.minutes / trial.clock.minutes_per_round
    edges = np.linspace(0, rounds, len(observed.posts) + 1)
    simulated = np.empty((TRIALS, len(observed.posts)))
    for repeat in range(TRIALS):
        simulated[repeat] = _posts(trial, repeat, edges, scale)
        progress.advance("Weighing the first hours", repeat + 1, TRIALS)

    real, totals = np.array(observed.posts, np.float64), simulated.sum(axis=1)
    chance = 1 / (1 + real.sum())  # The variance that counting leaves in a logarithm.
    gaps = np.log1p(totals) - np.log1p(real.sum())
    weights = tempered(np.ones(TRIALS), gaps**2 / (_VOLUME_SLACK**2 + chance), _FEWEST_DRAWS[0])
    if rounds >= 2:  # Within one round, a run has no timing.
        gaps = _mean_time(simulated) - _mean_time(real)
        weights = tempered(weights, gaps**2 / (_TIMING_SLACK**2 + chance / 12), _FEWEST_DRAWS[1])
    kept = np.searchsorted(np.cumsum(weights), (np.arange(_PLACES) + 0.5) / _PLACES)
    return Weighing(
        judged=judged,
        tried=TRIALS,
        fewest=round(totals.min()),
        most=round(totals.max()),
        kept=tuple(kept.tolist()),
    )


def _posts(trial: Scenario, repeat: int, edges: Floats, scale: float) -> Floats:
    """Posts, replies, reposts and quotes between each two edges, which are in rounds."""
    run, so_far = Run(trial, repeat), [0.0]
    for last in range(1, math.ceil(edges[-1]) + 1):
        run.play_until(last)
        so_far.append(scale * run.world.tally.moves[:, : QUOTE + 1].sum())
    return np.diff(np.interp(edges, np.arange(len(so_far)), so_far))


def _mean_time(posts: Floats) -> Floats:
    """From 0 to 1. With no posts it is the middle."""
    middles = (np.arange(posts.shape[-1]) + 0.5) / posts.shape[-1]
    return np.asarray((posts @ middles + 0.5) / (posts.sum(axis=-1) + 1))
