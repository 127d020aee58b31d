"""What one repeat takes to be true. Each draw is keyed by an id, never by a position."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.draws import Draws, below
from folkmoot.crowd.opinion import clipped
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from folkmoot.worlds.platforms.priors import priors_of
from folkmoot.worlds.platforms.scenario import Narrative, Priors, Scenario

_FRACTIONS = ("openness", "wear", "confirmation", "homophily", "microblog_digging", "forum_digging")
"""The constants that cannot exceed 1."""


@dataclass(frozen=True)
class Assumptions:
    shares: NDArray[np.float64]
    leanings: NDArray[np.float64]
    appeals: NDArray[np.float64]
    """[segments, narratives]"""
    relevance: NDArray[np.float64]
    """[segments, narratives]: how far a narrative touches their concerns, for good or ill."""
    mechanism: Mechanism

    def named(self, scenario: Scenario) -> dict[str, float]:
        segments = [segment.id for segment in scenario.segments]
        written_shares = [segment.share for segment in scenario.segments]
        appeals = np.average(self.appeals, axis=0, weights=written_shares)
        return {
            f"{kind}.{name}": float(value)
            for kind, names, values in (
                ("share", segments, self.shares),
                ("leaning", segments, self.leanings),
                ("appeal", [narrative.id for narrative in scenario.narratives], appeals),
                ("mechanism", Mechanism._fields, self.mechanism),
            )
            for name, value in zip(names, values, strict=True)
        }


def draw_assumptions(scenario: Scenario, draws: Draws) -> Assumptions:
    if scenario.observed and scenario.observed.weighing:
        kept = scenario.observed.weighing.kept
        draws = Draws(draws.seed, kept[below(draws.key("trial"), len(kept))])
    segments, concerns = scenario.segments, [concern.id for concern in scenario.concerns]
    shares = np.array(
        [s.share * math.exp(c.SHARE_DOUBT * draws.normal("share", s.id)) for s in segments]
    )
    leanings = [clipped(s.leaning + s.doubt * draws.normal("leaning", s.id)) for s in segments]

    weights = np.array([[s.concerns.get(name, 0.0) for name in concerns] for s in segments])
    totals = weights.sum(axis=1, keepdims=True)
    weights = (weights / np.where(totals > 0, totals, 1))[:, np.newaxis]
    appeals = np.array([_appeals(n, concerns, draws) for n in scenario.narratives])
    return Assumptions(
        shares=shares / shares.sum(),
        leanings=np.array(leanings),
        appeals=(weights * appeals).sum(axis=2),
        relevance=(weights * np.abs(appeals)).sum(axis=2),
        mechanism=_mechanism(priors_of(scenario), draws),
    )


def _appeals(narrative: Narrative, concerns: list[str], draws: Draws) -> list[float]:
    """Part of the error is shared: a narrative may be stronger or weaker all round."""
    name = narrative.id if narrative.wording is None else f"{narrative.id}/{narrative.wording}"
    shared = math.sqrt(c.APPEAL_CORRELATION) * draws.normal("appeal", name)
    own = math.sqrt(1 - c.APPEAL_CORRELATION)
    return [
        clipped(
            narrative.appeal.get(concern, 0.0)
            + narrative.doubt * (shared + own * draws.normal("appeal", name, concern))
        )
        for concern in concerns
    ]


def _mechanism(priors: Priors, draws: Draws) -> Mechanism:
    drawn = {
        name: median * math.exp(c.MECHANISM_DOUBT * draws.normal("mechanism", name))
        for name, median in Mechanism()._asdict().items()
    }
    # One key serves every constant, since a draw is plausible only as a whole.
    key = draws.key("priors")
    drawn |= {each.name: each.draws[below(key, len(each.draws))] for each in priors.constants}
    return Mechanism(**drawn | {name: min(1.0, drawn[name]) for name in _FRACTIONS})
