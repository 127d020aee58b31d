import pytest

from folkmoot.worlds.platforms.arms import arm_scenarios
from folkmoot.worlds.platforms.branching import parting, run_arms
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario_file import load_scenario
from tests.platforms.scenarios import ROOT, extended, numbers, replaced, town
from tests.platforms.test_arms import statement
from tests.study.cases import scenario

ARMS = {
    6: statement("early", 0.8),
    15: statement("late", -0.5, round=15, reach=0.4),
    0: statement("first", 0.3, round=0, platform="forum"),
    9: {"name": "busy", "round": 9, "settings": {"activity": 1}},
    20: {"name": "news", "news": [{"round": 20, "text": "Hm.", "appraisal": {"appeal": {}}}]},
}


def ferry():
    calmer = [{"round": 3, "settings": {"echo_chamber": 0.1}}]
    whole = scenario(arms=list(ARMS.values()), changes=calmer, size={"crowd": 600, "rounds": 24})
    return list(arm_scenarios(whole).values())


def alone(arms, repeat):
    return [numbers(run_once(arm, repeat)) for arm in arms]


def test_an_arm_parts_from_the_baseline_when_it_begins():
    baseline, *arms = ferry()
    assert [parting(baseline, arm) for arm in arms] == list(ARMS)


@pytest.mark.parametrize(("wanted", "threads"), [(slice(None), 1), (slice(1, 3), 2)])
def test_arms_made_together_are_those_made_alone(wanted, threads):
    arms = ferry()
    together = [numbers(each) for each in run_arms(arms[0], arms[wanted], 2, threads)]
    assert together == alone(arms[wanted], 2)
    assert len({str(each["moves"]) for each in together}) == len(together)


def test_a_narrative_that_people_already_know_leaves_no_common_rounds():
    known = {"id": "new", "name": "New", "text": "New", "stance": 1, "familiar": 0.5}
    post = {"author": "council", "narrative": "new", "round": 12}
    arms = [town(400), extended(town(400), narratives=known, posts=post)]
    assert parting(*arms) == 0
    assert [numbers(each) for each in run_arms(arms[0], arms, 0)] == alone(arms, 0)


def test_arms_with_secrets_and_promises_are_those_made_alone():
    whole = load_scenario(ROOT / "examples" / "secret" / "scenario.toml")
    arms = list(arm_scenarios(replaced(whole, size=dict(whole.size) | {"crowd": 400})).values())
    assert len(arms) > 1
    assert [numbers(each) for each in run_arms(arms[0], arms, 1)] == alone(arms, 1)


def test_another_crowd_is_no_arm():
    with pytest.raises(ValueError, match="size of its own"):
        run_arms(town(400), [town(500)], 0)
