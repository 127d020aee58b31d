import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from folkmoot.study.contrasts import compare, contrast, find_contrast, holm
from folkmoot.study.ranking import rank, rank_by_segment
from folkmoot.study.results import measured
from folkmoot.study.runs import Study
from tests.study.drafts import apology_and_denial, draft, simulated, with_arms


@pytest.fixture(scope="module")
def study():
    return simulated(with_arms(*apology_and_denial()))


def only(study, *names):
    arms = tuple(arm for arm in study.scenario.arms if arm.name in names)
    scenario = study.scenario.model_copy(update={"arms": arms})
    return Study(scenario, {name: study.arms[name] for name in ("baseline", *names)})


def with_outcomes(study, arm, outcomes):
    return replace(study, arms=study.arms | {arm: replace(study.arms[arm], outcomes=outcomes)})


def leading_by(study, leads):
    """One arm whose support is the baseline's plus these leads, repeated to fill the runs."""
    pairs = zip(study.baseline.outcomes, np.resize(leads, 20), strict=True)
    outcomes = tuple(
        replace(each, metrics=each.metrics | {"support": each.metrics["support"] + lead})
        for each, lead in pairs
    )
    return with_outcomes(only(study, "apology"), "apology", outcomes)


def test_every_pair_is_contrasted_on_every_metric_by_the_paired_t_test(study):
    results = measured(study)
    pairs = [("apology", "baseline"), ("denial", "baseline"), ("apology", "denial")]
    found = [(row["metric"], row["arm"], row["against"]) for row in results["contrasts"]]
    assert found == [(metric, *pair) for metric in results["metrics"] for pair in pairs]
    for row in results["contrasts"]:
        ours, theirs = (
            results["metrics"][row["metric"]][row[k]]["runs"] for k in ("arm", "against")
        )
        test = stats.ttest_rel(ours, theirs)
        assert (row["low"], row["high"]) == pytest.approx(tuple(test.confidence_interval()))
        assert row["joint_low"] < row["low"] < row["mean"] < row["high"] < row["joint_high"]
        assert test.pvalue * (1 - 1e-6) <= row["p_holm"] <= 3.0001 * test.pvalue
        assert row["won"] == np.mean(np.greater(ours, theirs))


def test_an_id_finds_its_contrast_and_the_reverse_is_its_mirror(study):
    found = contrast(study, "apology", "denial", "margin", "night")
    mirror = find_contrast(study, "dif-denial.apology.margin.night")
    assert find_contrast(study, found.id).values.tolist() == found.values.tolist()
    assert (mirror.low, mirror.high, mirror.p) == (-found.high, -found.low, found.p)


def test_holm_agrees_with_a_worked_example():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(0, 1), max_size=12))
def test_holm_lies_between_no_correction_and_bonferroni_and_keeps_the_order(chances):
    pairs = sorted(zip(chances, holm(chances), strict=True))
    assert all(p <= adjusted <= min(1, len(pairs) * p) for p, adjusted in pairs)
    assert [adjusted for _, adjusted in pairs] == sorted(adjusted for _, adjusted in pairs)


def test_the_draft_that_lands_wins_and_the_one_that_backfires_is_worse_than_silence(study):
    ranking = rank(study)
    assert (ranking.winner, ranking.order) == ("apology", ("apology", "baseline", "denial"))
    assert ranking.beats("baseline", "denial")
    assert rank(only(study, "denial")).winner == "baseline"


@pytest.mark.parametrize(
    ("leads", "standing"),
    [
        ([0.02, 0.03], "clear"),
        ([0.002, 0.003], "small"),
        ([0.1, 0.1, -0.001], "unsteady"),
        ([0.03, 0.03, 0.03, 0.03, -0.1], "chance"),
    ],
)
def test_a_winner_must_be_beyond_chance_large_enough_and_steady(study, leads, standing):
    ranking = rank(leading_by(study, leads))
    assert ranking.standings["apology", "baseline"] == standing
    assert ranking.verdict == ("winner" if standing == "clear" else "too_close")


def test_a_lead_that_passes_alone_fails_among_several_comparisons(study):
    alone = leading_by(study, [0.04, 0.04, 0.04, 0.04, -0.06])
    among = replace(study, arms=study.arms | alone.arms)
    among = with_outcomes(among, "denial", leading_by(study, [0.1, -0.1]).arms["apology"].outcomes)
    assert rank(alone).beats("apology", "baseline")
    assert not rank(among).beats("apology", "baseline")


@pytest.mark.parametrize("repeats", [1, 2, 3, 6])
def test_identical_arms_differ_by_exactly_nothing_and_others_never_seem_to(repeats):
    twins = [draft(name, 0.8, "Sorry.", reach=1) for name in "ab"]
    idle = {"name": "idle", "settings": {"activity": 0.5}}
    case = with_arms(*twins, draft("c", 0.8, reach=1), idle, repeats=repeats)
    results = json.loads(json.dumps(measured(simulated(case)), allow_nan=False))
    rows = results["contrasts"] + [r for s in results["segments"].values() for r in s["contrasts"]]
    for row in rows:
        same = {row["arm"], row["against"]} in ({"a", "b"}, {"idle", "baseline"})
        assert row["identical"] == same
        if same:
            assert row["low"] == row["mean"] == row["high"] == 0
        else:
            assert row["low"] <= row["mean"] <= row["high"] > row["low"]
    assert results["arms"]["b"]["identical_to"] == "a"
    assert results["decision"]["comparisons"] == 3
    assert (results["decision"]["verdict"] == "too_few_runs") == (repeats < 5)


def test_a_copy_of_an_arm_adds_no_comparison(study):
    copied = replace(study, arms=study.arms | {"copy": study.arms["apology"]})
    before, after = (compare(each, "margin")[0] for each in (study, copied))
    assert (before.p_holm, before.joint_low) == (after.p_holm, after.joint_low)
    assert (rank(copied).verdict, rank(copied).tied) == ("identical", ["apology", "copy"])


def test_groups_can_prefer_different_drafts():
    case = with_arms(draft("day", (0.9, -0.6)), draft("night", (-0.6, 0.9)), leanings=(0, 0, 0))
    winners = {name: each.winner for name, each in rank_by_segment(simulated(case)).items()}
    assert winners == {"commuters": "day", "night": "night", "others": None}


def test_drafts_that_argue_against_the_proposal_are_ranked_by_the_opposition_they_win():
    arms = [draft("strong", 0.9, speaker="union"), draft("weak", 0.1, speaker="union")]
    for arm in arms:
        arm["appraisal"]["stance"] = -1
    study = simulated(with_arms(*arms, repeats=10))
    assert rank(study).winner == "strong"
    assert contrast(study, "strong", "weak", "support").high < 0


@pytest.mark.parametrize(("failed", "verdict"), [(1, "winner"), (2, "too_many_failures")])
def test_many_failed_turns_in_any_arm_withhold_the_winner(study, failed, verdict):
    outcomes = study.arms["denial"].outcomes
    spoilt = tuple(replace(each, voiced_turns=10, failed_turns=failed) for each in outcomes)
    results = measured(with_outcomes(study, "denial", spoilt))
    assert results["decision"]["verdict"] == verdict
    assert results["decision"]["segments"]["others"]["verdict"] == verdict
    assert [arm["failed_turns"] for arm in results["arms"].values()] == [0, 0, 20 * failed]


def test_equal_drafts_are_seldom_given_a_winner():
    """The drafts have one appraisal and other words, so each is misjudged in its own way."""
    arms = [draft(name, 0.6, doubt=0.25) for name in "abc"]
    of_two = of_three = covered = differing = 0
    for seed in range(200):
        size = {"crowd": 80, "rounds": 4, "repeats": 6, "seed": seed}
        study = simulated(with_arms(*arms, size=size, leanings=(0, 0, 0)))
        of_two += rank(only(study, "a", "b")).winner is not None
        of_three += rank(study).winner is not None
        found = contrast(study, "a", "b", "margin")
        covered += found.low <= 0 <= found.high
        differing += found.values.std() > 0.01
    assert max(of_two, of_three) <= 10
    assert 180 <= covered < 200
    assert differing > 190
