"""Statements judged by the real local models."""

import tomllib
from pathlib import Path

import pytest

import folkmoot
from folkmoot.casting.statements import appraise_arms
from folkmoot.core.language import is_traditional
from folkmoot.worlds.platforms.scenario import Arm, News
from tests.statements.cases import APOLOGY, DENIAL, appraisals, crisis, local, worth

CASES = tomllib.loads(Path(__file__).with_name("drafts.toml").read_text("utf-8"))["cases"]
RECALL = Path(__file__).parents[2] / "examples" / "recall"


@pytest.mark.parametrize(
    ("suffix", "question"),
    [
        ("", "Which statement should Brindle publish about the recall?"),
        (".zh", "公众会如何看待星河公司的回应？"),
    ],
)
def test_an_apology_with_a_refund_beats_a_denial_that_blames_customers(tmp_path, suffix, question):
    local()

    def run(*names):
        return folkmoot.run(
            RECALL / f"article{suffix}.md",
            ask=question,
            out=tmp_path,
            variants={name: RECALL / f"{name}{suffix}.txt" for name in names},
            **{"crowd": 500, "rounds": 36, "repeats": 10, "workers": 1, "model": "local"},
        )

    first, results = run("denial"), run("denial", "apology")
    assert 0 < results.usage.calls < first.usage.calls / 6
    for metric, sign in (("support", 1), ("opposition", -1)):
        runs = results.metrics[metric]
        pairs = zip(runs["apology"].runs, runs["denial"].runs, strict=True)
        assert sum(sign * (apology - denial) > 0 for apology, denial in pairs) >= 9
    assert results.metrics["support"]["apology"].mean > results.metrics["support"]["baseline"].mean


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_drafts_come_out_in_a_readers_order_and_paraphrases_close(case):
    texts = [*case["drafts"], *filter(None, [case.get("alike")])]
    judged = appraisals(local(), *texts, scenario=crisis(case["concerns"]))
    best, middling, worst, *alike = map(worth, judged)
    assert best > middling > worst
    assert all(other > middling and abs(best - other) < 0.2 for other in alike)


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("We will not be giving refunds.", "refuses a remedy"),
        ("Sorry if anyone was upset.", "hedges its apology"),
        ("We do not blame the buyers.", "accepts fault"),
        ("There is simply no excuse.", "accepts fault"),
        ("我們不會賠償。", "refuses a remedy"),
        ("我们绝不推卸责任。", "accepts fault"),
    ],
)
def test_negations_and_hedges_turn_a_sentence_round(text, act):
    (appraisal,) = appraisals(local(), text)
    assert appraisal.sentences[0].reads_as == (act,)


@pytest.mark.parametrize("text", ["司机每天补贴300元。", "Every tenant gets two free passes."])
def test_what_is_given_is_not_read_as_a_charge(text):
    (appraisal,) = appraisals(local(), text)
    assert appraisal.sentences[0].effect > 0
    assert appraisal.objections == ()


def test_an_objection_is_tied_to_the_clause_that_draws_it_in_the_reports_script():
    scenario = crisis(question="應該發布哪一份聲明？", language="zh")
    text = "We are truly sorry, but the owners caused this by dropping it. We will refund them all."
    (appraisal,) = appraisals(local(), text, scenario=scenario)
    (objection,) = appraisal.objections
    assert objection.sentence == "the owners caused this by dropping it."
    assert is_traditional(objection.text)


def test_the_harmed_react_more_and_padding_wins_little():
    apology, denial, padded = appraisals(local(), APOLOGY, DENIAL, "We are so sorry. " * 9)
    assert apology.appeal["redress"] > 2 * apology.appeal["business"]
    assert denial.appeal["redress"] < denial.appeal["business"]
    assert worth(padded) < 0.6 * worth(apology)
    assert [objection.name for objection in padded.objections] == ["Words without action"]


def test_the_terms_of_a_policy_reach_those_whom_they_concern():
    scenario = crisis(("cost", "environment", "public_money"), proposal="A £5 charge on cars")
    charge = "Drivers will pay £{} a day."
    exempting = charge.format(5) + " People on low incomes will be exempt."
    texts = (*map(charge.format, (2, 5, 15)), exempting)
    low, plain, high, eased = (a.appeal for a in appraisals(local(), *texts, scenario=scenario))
    assert eased["cost"] > low["cost"] > plain["cost"] > high["cost"]
    assert eased["cost"] - plain["cost"] > 3 * abs(eased["environment"] - plain["environment"])


def test_news_pulls_for_or_against_the_organisation():
    texts = ("Another man is badly hurt by the drill.", "獨立檢測證實這款電鑽安全無虞。")
    arms = (Arm(name="news", news=tuple(News(round=1, text=text) for text in texts)),)
    bad, good = appraise_arms(crisis().model_copy(update={"arms": arms}), local()).arms[0].news
    assert bad.appraisal.stance < -0.2 < 0.2 < good.appraisal.stance
