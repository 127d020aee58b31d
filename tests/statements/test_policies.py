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
        ("Dogs must not enter any playground.", "forbids or limits"),
        ("第九条 摊贩禁止在学校周边经营。", "forbids or limits"),
        ("Anyone who breaks this order will be fined £500.", "sets a penalty"),
        ("違者處一千元罰款，並沒收車輛。", "sets a penalty"),
        ("Every dog must wear a GPS tracker.", "keeps watch on people"),
        ("进出小区一律通过人脸识别。", "keeps watch on people"),
        ("Bakeries shall label every loaf with its allergens.", "lays down a duty"),
        ("旅館業者應為每間客房裝設偵煙器。", "lays down a duty"),
        ("A keeper who does not comply shall be fined £50.", "sets a penalty"),
        ("未经批准不得开挖道路。", "forbids or limits"),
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


def objections(text):
    return judged(text, backend=mock())[0].objections


@pytest.mark.parametrize(
    ("rule", "public", "authority"),
    [
        ("{} must keep a log of visits.", "Guides licensed by the council", "The parks department"),
        ("If a pipe bursts, {} shall, at once, report it.", "council tenants", "the council"),
        ("{} must not sell the records.", "Clinics and the ministry", "The ministry"),
        ("A log shall be kept by {}.", "each clinic", "the licensing authority"),
        ("{}收到投诉后，应当登记，并应当书面答复。", "政府采购供应商", "市场监管部门"),
        ("{}不得出售上述资料。", "经卫生部门批准的诊所", "卫生部门及其工作人员"),
        ("{} shall:\n(a) keep a log.", "A guide", "The council"),
        ("{}应当履行下列职责：\n（一）建立台账。", "物业服务企业", "街道办事处"),
    ],
)
def test_a_rule_is_a_burden_on_the_public_and_none_on_the_authority(rule, public, authority):
    assert objections(rule.format(public))
    assert not objections(rule.format(authority))


@pytest.mark.parametrize(
    "text",
    [
        "This order shall come into force in May.",
        "Carers shall be entitled to a permit.",
        "Carers do not have to apply.",
        "We must do better.",
        "摊贩无须登记。",
        "摊贩无需缴纳管理费。",
        "即日起停止征收停车费。",
        "相应的应急预案已经公布。",
    ],
)
def test_a_shall_that_demands_nothing_is_no_duty(text):
    assert not objections(text)


@pytest.mark.parametrize(
    ("text", "demands"),
    [
        ("Dogs must not swim here. Boats must not moor here.", ["not swim", "not moor"]),
        ("第一条 不得垂钓。\n第二条 不得露营。", ["不得垂钓", "不得露营"]),
        ("禁止下列行为：\n（一）垂钓；\n（二）露营。", ["禁止……垂钓", "禁止……露营"]),
        (
            "1. A guide must:\n(a) wear a badge;\n(b) carry a map.\n2. Maps are on sale.",
            ["must … wear a badge", "must … carry a map"],
        ),
    ],
)
def test_each_objection_has_its_own_name_and_says_what_its_clause_demands(text, demands):
    drawn = objections(text)
    assert len({each.name for each in drawn}) == len(drawn) == len(demands)
    assert all(demand in each.text for demand, each in zip(demands, drawn, strict=True))


@pytest.mark.parametrize(
    "text", ["Owners have until 1 May to rewire.", "商户应当于年底前更换招牌。"]
)
def test_a_deadline_is_objected_to_as_one(text):
    assert [each.name for each in objections(text)] == ["A hard deadline"]


def test_the_offences_listed_under_a_penalty_are_not_the_drafts_own():
    (only,) = objections(
        "有下列行为之一的，处二百元罚款：\n（一）诽谤他人的；\n（二）禁行时段上路的。"
    )
    assert "二百元罚款" in only.text


@pytest.mark.parametrize(
    ("title", "rule"),
    [
        ("# 公园管理办法（征求意见稿）", "游客不得露营。"),
        ("Parks Bylaw: draft for consultation", "Visitors must not camp."),
    ],
)
def test_a_title_wins_no_goodwill(title, rule):
    titled, bare, consulting = judged(f"{title}\n{rule}", rule, f"{rule}\n现向社会征求意见。")
    assert titled.appeal == bare.appeal
    assert consulting.appeal["freedom"] > bare.appeal["freedom"]


def test_a_warning_from_an_organisation_in_trouble_is_no_ban():
    (appraisal,) = appraisals(local(), "Customers must not use the kettle.")
    assert "forbids or limits" not in appraisal.sentences[0].reads_as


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
    arms = load_scenario(out / "scenario.toml").arms
    objected = {
        arm.name: "".join(each.sentence for each in arm.appraisal.objections) for arm in arms
    }
    assert all(words in objected["初稿"] for words in ("楼道", "罚款", "分摊", "骑手", "芯片"))
    assert "骑手" not in objected["二稿"]
    first_appeal, second_appeal = (arm.appraisal.appeal["livelihood"] for arm in arms)
    assert second_appeal > first_appeal + 0.1
    support = results.metrics["support"]
    assert support["baseline"].mean > support["二稿"].mean
    assert "文稿之间" in (out / "report.md").read_text("utf-8").split("## 方案排名")[0]
    assert folkmoot.verify(out) == []
    assert "当事方" in command("cast", out).stdout
    said = command("simulate", out / "scenario.toml", "--out", out, "--workers", 1).stdout
    assert "净支持率" in said
    assert "Arm" not in said
