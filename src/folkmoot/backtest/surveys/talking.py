"""The same segments, asked again after they have argued on the platforms.

A poll comes with no documents, so the two sides' arguments are equally good. What changes is
therefore the work of the interaction alone: who reads whom, and who speaks up.
"""

import numpy as np

from folkmoot.core.numerics.normal import normal_below
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.surveys.gauges import respond
from folkmoot.inquiry.surveys.polls.dials import SPREAD, to_dials
from folkmoot.inquiry.surveys.polls.scales import Scale
from folkmoot.worlds.platforms.run import Run
from folkmoot.worlds.platforms.scenario import Concern, Narrative, Scenario, Segment, Size

ROUNDS = 72
_MEMBERS = 200
_APPEAL = 0.5
_MOST_LEANING = 0.9


def after_talking(shares: Floats, scale: Scale, seed: int) -> Floats:
    """Of [segments, options]. Options that are on no scale stay as they were."""
    if not scale.rungs:
        return shares
    rungs, dials = list(scale.rungs), to_dials(shares, scale)[:, : len(scale.rungs) - 1]
    run = Run(
        _scenario(np.clip(SPREAD * dials.mean(axis=1), -_MOST_LEANING, _MOST_LEANING), seed), 0
    )
    before = run.world.accounts.people["opinion"].copy()
    run.play_until(ROUNDS)
    after, starts, moved = (
        run.world.accounts.people["opinion"],
        run.world.rules.starts,
        shares.copy(),
    )
    for place, own in enumerate(dials):
        members = slice(starts[place], starts[place + 1])
        cuts = np.quantile(before[members], normal_below(-own))
        change = respond(after[members], cuts) - respond(before[members], cuts)
        moved[place, rungs] += change * shares[place, rungs].sum()
    moved = np.maximum(moved, 0)
    return np.asarray(moved / moved.sum(axis=1, keepdims=True))


def _scenario(leanings: Floats, seed: int) -> Scenario:
    return Scenario(
        question="Yes or no?",
        proposal="yes",
        size=Size(crowd=_MEMBERS * len(leanings), rounds=ROUNDS, repeats=1, seed=seed),
        concerns=(Concern(id="matter", name="The matter", want="Right", fear="Wrong"),),
        segments=tuple(
            Segment(
                id=f"s{at}",
                name=f"s{at}",
                share=1,
                leaning=leaning,
                doubt=0,
                concerns={"matter": 1},
            )
            for at, leaning in enumerate(leanings.tolist())
        ),
        narratives=tuple(
            Narrative(
                id=side,
                name=side,
                text=side,
                stance=stance,
                appeal={"matter": _APPEAL},
                doubt=0,
                familiar=1,
            )
            for side, stance in (("yes", 1), ("no", -1))
        ),
    )
