from statistics import fmean, pstdev

import pytest

from folkmoot.worlds.platforms.kernel.constants import DECIDED
from folkmoot.worlds.platforms.minds.wiring import wired
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.staging import stage
from tests.platforms.scenarios import edited, replaced, rows, town
from tests.platforms.twin import Twin

SIGNALS = {"mood": 90, "silence": 1, "round": 0.1, "friends": -2, "turn": 3, 'room == "forum"': 9}
MOODY = {"agents": [{"id": "moody", "strength": 0, "votes_for": "post", "stirred_by": SIGNALS}]}


@pytest.mark.parametrize(
    "scenario",
    [
        town(400, 60),
        town(150, 60, activity=1, cross_posting=1, viral_threshold=2, popularity_weight=1),
        town(150, 60, activity=1, recency_weight=0, relevance_weight=0, echo_chamber=0),
        replaced(town(60, 40), clock={"minutes_per_round": 1440}),
        replaced(town(600, 150, activity=1), clock={"minutes_per_round": 5}),
        edited(town(300, 60), "principals", 0, mind=MOODY, restraint=0.5),
        edited(town(300, 60), "narratives", 0, draw=2.5),
    ],
    ids=["usual", "viral", "unranked", "daily", "minutes", "edited-mind", "draw"],
)
def test_the_kernel_agrees_with_its_plain_twin_move_for_move(scenario):
    outcome = run_once(scenario, 3, log=True)
    twin = Twin(stage(scenario, 3).world, wired(scenario).wiring.legends).run(scenario.size.rounds)

    assert len(twin.log) > 500
    assert rows(outcome.log) == twin.log
    assert outcome.agent_steps == twin.steps
    assert outcome.principal_views.tolist() == [twin.views[p.number] for p in twin.principals]
    opinions = [person.opinion for person in twin.crowd]
    assert outcome.metrics == pytest.approx(
        {
            "reach": fmean(person.readings.total() > 0 for person in twin.crowd),
            "support": fmean(opinion > DECIDED for opinion in opinions),
            "opposition": fmean(opinion < -DECIDED for opinion in opinions),
            "polarisation": pstdev(opinions),
            "actions": len(twin.log),
        },
        rel=1e-12,
    )
