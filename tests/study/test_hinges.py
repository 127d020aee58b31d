from dataclasses import replace

import numpy as np
import pytest

from folkmoot.study.contrasts import contrast
from folkmoot.study.estimates import estimate
from folkmoot.study.hinges import deciding_pairs, hinges
from folkmoot.study.runs import Study
from tests.study.cases import scenario
from tests.study.drafts import draft, simulated, with_arms

ALONE = ("baseline", "baseline")


def rivals(first, second):
    return simulated(with_arms(draft("a", first), draft("b", second), repeats=50))


@pytest.fixture(scope="module")
def alone():
    return simulated(scenario(repeats=50))


def test_each_drafts_own_appraisal_is_found_and_its_turn_holds_when_it_is_run():
    study = rivals(0.55, 0.4)
    found = {each.assumption: each for each in hinges(study, "a", "b")}
    ours, theirs = (found[f"appeal.arm-statement.{arm}"] for arm in "ab")
    assert ours.seen
    assert ours.when_low.high < ours.when_high.low
    assert theirs.when_high.high < theirs.when_low.low
    assert ours.turn.low < ours.turn.mean < ours.turn.high < ours.drawn.mean

    def lead_at(appeal):
        return contrast(rivals(appeal, 0.4), "a", "b", "margin")

    assert lead_at(ours.turn.mean - 0.12).high < 0 < lead_at(ours.turn.mean + 0.12).low


def test_a_wide_lead_reverses_only_by_extrapolation_and_only_through_the_drafts_appeal():
    study = rivals(0.7, -0.5)
    assert deciding_pairs(study) == [("a", "baseline"), ("a", "b"), ("baseline", "b")]
    found = hinges(study, "a", "baseline")
    assert len(found) > 1
    assert not any(each.seen for each in found)
    assert [each.assumption for each in found if each.turn] == ["appeal.arm-statement.a"]


def test_without_arms_the_most_doubtful_leaning_decides_which_side_leads(alone):
    first, *_ = hinges(alone, *ALONE)
    assert (first.assumption, first.seen) == ("leaning.others", True)
    assert first.explained > 0.5
    level = simulated(scenario(leanings=(0.5, -0.6, first.turn.mean), repeats=50))
    assert (
        abs(estimate(level.baseline, "margin").mean) < 0.1 < estimate(alone.baseline, "margin").mean
    )


def test_assumptions_that_are_noise_are_seldom_called_hinges(alone):
    generator, alarms = np.random.default_rng(0), 0
    for _ in range(200):
        outcomes = tuple(
            replace(outcome, assumptions=dict(zip("abcdefghijkl", row, strict=True)))
            for outcome, row in zip(
                alone.baseline.outcomes, generator.normal(size=(50, 12)), strict=True
            )
        )
        noise = Study(alone.scenario, {"baseline": replace(alone.baseline, outcomes=outcomes)})
        alarms += bool(hinges(noise, *ALONE))
    assert alarms <= 16


def test_draws_that_never_vary_or_that_two_arms_share_break_nothing():
    late = draft("late", 0.5, "Sorry.", round=20)
    arms = [draft("early", 0.5, "Sorry."), late, draft("sure", 0.5, doubt=0)]
    study = simulated(with_arms(*arms, repeats=10))
    found = [each for pair in deciding_pairs(study) for each in hinges(study, *pair)]
    assert found
    assert all(np.isfinite([each.when_low.low, each.explained]).all() for each in found)
    assert not any(each.assumption.endswith(".sure") for each in found)
