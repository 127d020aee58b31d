"""What casting makes of a policy draft, and of those who worry about it."""

from pathlib import Path

import pytest

import folkmoot
from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import groups
from folkmoot.casting.leans import Saying, read_leans
from folkmoot.casting.proposal import Proposal
from folkmoot.casting.segments import Stake
from folkmoot.core.language import detect_language
from folkmoot.worlds.platforms.scenario_file import dump_scenario, load_scenario
from tests.casting.test_casting import side
from tests.commands.driving import command
from tests.statements.cases import local

POLICY = Path(__file__).parents[2] / "examples" / "policy"
TINY = {"crowd": 100, "rounds": 4, "repeats": 1, "workers": 1}
STORY = (
    "Marlow Council announced a bylaw for the town centre on Monday.\n\n"
    'Mayor Ann Reid said: "The bylaw is overdue, and will make the streets safer."'
)
RULES = "Delivery riders must not use the bridge. Every bag must carry a GPS tracker."


@pytest.mark.parametrize(
    ("proposal", "text", "expected"),
    [
        ("电动自行车管理办法", "陈桂芳担心费用：“充电棚要我们出钱，充电还要加价。”", -1),
        ("the rules on dogs", 'Ann worries about the fees: "We cannot afford a kennel."', -1),
        ("the speed limit", "Ann fears that the new rule will cause more crashes.", -1),
        ("限速", "陈桂芳担心新规会带来更多事故。", -1),
        ("closing the bridge", "Ann is worried about the plan to close the bridge.", -1),
        ("the clean air charge", "Ann worries that she cannot afford the fees.", -1),
        ("requiring heat pumps in homes", "Ann worries that she cannot afford one.", -1),
        ("垃圾收费", "陈桂芳担心费用太高，负担不起。", -1),
        ("摩托车管理办法", "陈桂芳说：“换一辆车要三千块，太贵了，我负担不起。”", -1),
        # A worry about what the proposal mends still argues for it.
        ("the speed limit", "Ann fears that a child will be killed in a crash.", 1),
        ("限速", "陈桂芳担心路口还会发生事故，有人丧生。", 1),
        ("capping fares", "Ann worries that she cannot afford the fares.", 1),
        ("building more homes", "Ann fears she cannot afford a flat.", 1),
    ],
)
def test_a_worry_about_the_proposal_is_against_it_whoever_shares_the_concern(
    proposal, text, expected
):
    language = detect_language(text)
    brief = Brief(proposal, language, [], Proposal(proposal), local())
    in_favour = [Stake(groups()[key], 0.4, 0.15) for key in ("drivers", "walkers")]
    (lean,) = read_leans(brief, in_favour, [Saying(text, "Ann" if language == "en" else "陈桂芳")])
    assert side(lean.value) == expected


def test_the_example_has_its_riders_and_privacy_and_a_worried_resident_against(tmp_path):
    local()
    question, draft = "市民会如何看待电动自行车管理办法？", {"初稿": POLICY / "draft.zh.md"}
    article = POLICY / "article.zh.md"
    folkmoot.run(article, ask=question, out=tmp_path, variants=draft, model="local", **TINY)
    scenario = load_scenario(tmp_path / "scenario.toml")
    segments = {segment.id: segment for segment in scenario.segments}
    assert "drivers" not in segments
    assert segments["ebike_owners"].leaning < 0 < segments["ebike_owners"].concerns["privacy"]
    assert [side(p.stance) for p in scenario.principals if p.name == "陈桂芳"] == [-1]
    tracking = next(o for o in scenario.arms[0].appraisal.objections if "芯片" in o.sentence)
    assert tracking.appeal["privacy"] == max(tracking.appeal.values())
    assert folkmoot.verify(tmp_path) == []


def crowd_after(folder, *, segments=None, **variants):
    (story := folder / "story.txt").write_text(STORY, encoding="utf-8")
    options = TINY | {"model": "mock", "variants": variants, "segments": segments}
    folkmoot.run(story, ask="Should the town adopt the bylaw?", out=folder / "study", **options)
    return {s.id: s for s in load_scenario(folder / "study" / "scenario.toml").segments}


def test_a_later_draft_adds_those_it_binds_and_a_deleted_group_stays_out(tmp_path):
    before = crowd_after(tmp_path, kind="Nobody will be fined. Cars will not be banned.")
    assert before == crowd_after(tmp_path)
    after = crowd_after(tmp_path, strict=RULES)
    assert after.keys() - before.keys() == {"gig_workers", "privacy_minded"}
    assert {key: after[key] for key in before} == before
    assert "privacy" in after["gig_workers"].concerns

    file = tmp_path / "study" / "scenario.toml"
    scenario = load_scenario(file)
    kept = tuple(segment for segment in scenario.segments if segment.id != "privacy_minded")
    file.write_text(dump_scenario(scenario.model_copy(update={"segments": kept})), "utf-8")
    assert "privacy_minded" not in crowd_after(tmp_path, strict=f"{RULES} It starts in May.")


def test_those_whom_a_rule_protects_are_not_bound_by_it(tmp_path):
    crowd = crowd_after(tmp_path, a="To protect farmers, landlords must not evict tenants.")
    assert crowd.keys() & {"farmers", "landlords", "tenants"} == {"landlords"}


def test_a_duty_brings_those_who_owe_it_unless_they_are_the_authority(tmp_path):
    before = crowd_after(tmp_path, a="The council shall write to landlords.")
    after = crowd_after(tmp_path, a="Landlords shall write to the council.")
    assert after.keys() - before.keys() == {"landlords"}


def test_a_users_own_table_of_segments_is_left_alone(tmp_path):
    (table := tmp_path / "crowd.csv").write_text("name,share\nyoung,1\nold,1\n", "utf-8")
    assert list(crowd_after(tmp_path, segments=table, strict=RULES)) == ["young", "old"]


def test_a_rule_on_people_whom_the_catalogue_lacks_still_has_its_group(tmp_path):
    (story := tmp_path / "story.txt").write_text("市政府宣布将整治烟草销售。", encoding="utf-8")
    options = TINY | {"model": "mock", "variants": {"初稿": "街头艺人不得使用扩音器。"}}
    folkmoot.run(story, ask="市民会如何看待禁烟？", out=tmp_path / "study", **options)
    assert "受规定约束的人" in [s.name for s in folkmoot.cast(tmp_path / "study").segments]


@pytest.mark.parametrize(
    ("text", "question", "hint"),
    [
        (
            (POLICY / "draft.zh.md").read_text("utf-8"),
            "市民会如何看待这个办法？",
            "--variant 初稿=",
        ),
        (f"Bridge bylaw\n\n{RULES}", "How will people react?", "--variant draft="),
        ((POLICY / "article.zh.md").read_text("utf-8"), "市民会如何看待这个办法？", None),
    ],
    ids=["chinese", "english", "news"],
)
def test_a_draft_among_the_documents_gets_a_hint_until_it_is_a_variant(
    tmp_path, text, question, hint
):
    (file := tmp_path / "text.md").write_text(text, encoding="utf-8")
    sizes = [part for key, value in TINY.items() for part in (f"--{key}", value)]
    run = ("run", file, "--ask", question, "--out", tmp_path / "study", "--model", "mock", *sizes)
    said = command(*run).stderr
    assert hint in said if hint else "=@" not in said
    assert "=@" not in command(*run, "--variant", f"first=@{file}").stderr
