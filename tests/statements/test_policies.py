"""A policy draft is objected to clause by clause, with the real local models."""

from pathlib import Path

import pytest

import folkmoot
from folkmoot.worlds.platforms.scenario_file import load_scenario
from tests.commands.driving import command
from tests.statements.cases import appraisals, crisis, local, mock

POLICY = Path(__file__).parents[2] / "examples" / "policy"
CONCERNS = ("cost", "freedom", "livelihood", "safety", "privacy")


def judged(*texts, backend=None):
    return appraisals(backend or local(), *texts, scenario=crisis(CONCERNS))


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("Dogs must not enter any playground.", "forbids or requires"),
        ("第九条 摊贩禁止在学校周边经营。", "forbids or requires"),
        ("Anyone who breaks this order will be fined £500.", "sets a penalty"),
        ("違者處一千元罰款，並沒收車輛。", "sets a penalty"),
        ("Every dog must wear a GPS tracker.", "keeps watch on people"),
        ("进出小区一律通过人脸识别。", "keeps watch on people"),
        ("维修费用由全体住户分摊。", "imposes a cost"),
    ],
)
def test_a_rule_puts_people_off_and_draws_an_objection(text, act):
    (appraisal,) = judged(text)
    assert act in appraisal.sentences[0].reads_as
    assert appraisal.sentences[0].effect < 0
    assert len(appraisal.objections) == 1


@pytest.mark.parametrize(
    "text",
    ["Nobody will be fined.", "Dogs will not be banned.", "补贴不得低于五百元。", "不再没收车辆。"],
)
def test_a_rule_that_is_waived_or_that_protects_is_not_objected_to(text):
    (appraisal,) = judged(text, backend=mock())
    assert appraisal.objections == ()


def test_a_warning_from_an_organisation_in_trouble_is_no_ban():
    (appraisal,) = appraisals(local(), "Customers must not use the kettle.")
    assert "forbids or requires" not in appraisal.sentences[0].reads_as


def test_a_rule_hurts_the_group_that_it_binds_and_a_larger_fine_hurts_more():
    bound, protected, small, large = judged(
        "Couriers must not use the bridge.",
        "Cars must not obstruct couriers.",
        "Offenders will be fined £20.",
        "Offenders will be fined £2,000.",
    )
    assert bound.appeal["livelihood"] < 1.5 * protected.appeal["livelihood"] < 0
    assert large.appeal["cost"] < small.appeal["cost"] < 0


def test_a_chinese_draft_is_objected_to_then_edited_and_retested(tmp_path):
    local()
    first = (POLICY / "draft.zh.md").read_text("utf-8")
    ban = "第五条 外卖骑手每天7时至21时不得在中心城区主干道骑行。"
    out, edited = tmp_path / "study", first.replace(ban, "第五条 外卖骑手可以照常通行。")

    def run(**variants):
        question = "市民会如何看待电动自行车管理办法？"
        sizes = {"crowd": 400, "rounds": 24, "repeats": 6, "workers": 1, "model": "local"}
        return folkmoot.run(
            POLICY / "article.zh.md", ask=question, out=out, variants=variants, **sizes
        )

    run(初稿=first)
    opening = (out / "report.md").read_text("utf-8").split("## 方案排名")[0]
    assert "招来的质疑中，传得最广的是" in opening
    assert ban[:-1] in opening
    assert "效果最好的文稿" not in opening
    assert ban in folkmoot.ask(out, "哪一条招来的反对最多？", model="local").answer

    results = run(初稿=first, 二稿=edited)
    objected = {
        arm.name: "".join(each.sentence for each in arm.appraisal.objections)
        for arm in load_scenario(out / "scenario.toml").arms
    }
    assert all(words in objected["初稿"] for words in ("楼道", "罚款", "分摊", "骑手", "芯片"))
    assert "骑手" not in objected["二稿"]
    support = results.metrics["support"]
    assert support["二稿"].mean > support["初稿"].mean
    assert folkmoot.verify(out) == []
    assert "当事方" in command("cast", out).stdout
    said = command("simulate", out / "scenario.toml", "--out", out, "--workers", 1).stdout
    assert "净支持率" in said
    assert "Arm" not in said
