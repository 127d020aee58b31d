import os
import signal
import subprocess
import sys

import pytest

import folkmoot
from folkmoot import FolkmootError, InputError, PausedError
from folkmoot.store.evidence import EvidenceStore
from tests.commands.driving import ARTICLE, QUESTION
from tests.commands.test_resume import KILLED
from tests.retesting.bench import TINY, Bench, Notes, arms_of, by_id, support

PUPILS = '# From the school survey.\n[[segments]]\nname = "Parents"\nshare = 0.2\nleaning = 0.4'
PARKING = """[[concerns]]
id = "parking"
name = "Parking"
want = "Parking permits will be easy to get."
fear = "There will be nowhere to park cars."
"""
SPLIT = '[[splits]]\nnames = ["Ms Okafor"]'
MAYOR = 'id = "helen_okafor"'


def entities(folder):
    with EvidenceStore(folder / "evidence.db") as evidence:
        return {entity.name: entity for entity in evidence.graph().entities}


def sides(scenario, author):
    stances = {narrative.id: narrative.stance > 0 for narrative in scenario.narratives}
    plays = by_id(scenario.principals)[author].playbook
    posts = [post for post in scenario.posts if post.author == author]
    return [{stances[each.narrative] for each in all if each.narrative} for all in (plays, posts)]


def test_a_segment_needs_only_a_name_a_share_and_a_leaning(first, bench):
    bench.append(PUPILS)
    edited = bench.text
    results = bench.run()

    added = bench.scenario.segments[-1]
    assert added.concerns
    assert added.assumed
    assert results.segments["parents"].name == "Parents"
    assert edited.index(PUPILS) <= bench.text.index(PUPILS)
    assert bench.scenario.principals == first[0].scenario.principals
    assert results.usage.calls < first[1].usage.calls / 3
    assert (bench.folder / "earlier/1/scenario.toml").read_text("utf-8") == first[0].text
    assert bench.faults() == []


def test_a_new_concern_is_all_that_is_rated(bench):
    bench.set("[arms.appraisal]", "appeal", "{ cost = -0.77 }")
    before = bench.scenario
    bench.append(f"{PARKING}\n{PUPILS}\nconcerns = {{ parking = 1.0 }}")
    bench.run()

    after = bench.scenario
    for old, new in zip(before.narratives, after.narratives, strict=True):
        rating = {"parking": new.appeal["parking"]} if old.stance else {}
        assert new.appeal == old.appeal | rating
    assert any(narrative.appeal.get("parking") for narrative in after.narratives)
    appeal = arms_of(after)["sorry"].appraisal.appeal
    assert appeal == {"cost": -0.77, "parking": appeal["parking"]}
    assert "sorry, blame: rated on parking alone" in bench.notes
    assert bench.faults() == []


def test_a_reworded_narrative_alone_is_rated_again(first, bench):
    before = by_id(first[0].scenario.narratives)
    bench.set('id = "for_safety"', "text", '"Businesses will do well, and people will pay less."')
    results = bench.run()

    after = by_id(bench.scenario.narratives)
    old, new = before.pop("for_safety"), after.pop("for_safety")
    assert after == before
    assert new.appeal["business"] > old.appeal.get("business", 0)
    assert new.appeal["safety"] < old.appeal["safety"]
    assert new.assumed
    assert results.usage.calls < first[1].usage.calls / 5
    assert bench.faults() == []


def test_figures_of_the_users_own_survive_a_later_rewording(bench):
    bench.set('id = "for_safety"', "appeal", "{ safety = 0.123 }")
    bench.run()
    bench.set('id = "for_safety"', "text", '"Businesses will do well."')
    assert bench.run().usage.calls == 0
    assert by_id(bench.scenario.narratives)["for_safety"].appeal == {"safety": 0.123}


def test_a_fixed_stance_takes_its_playbook_and_posts_along(first, bench):
    assert sides(bench.scenario, "helen_okafor") == [{True}, {True}]
    bench.set(MAYOR, "stance", "-0.7")
    results = bench.run()

    assert sides(bench.scenario, "helen_okafor") == [{False}, {False}]
    before, after = by_id(first[0].scenario.principals), by_id(bench.scenario.principals)
    assert [key for key in before if before[key] != after[key]] == ["helen_okafor"]
    assert folkmoot.cite(bench.folder, "scn-principal.helen_okafor").assumed
    found = folkmoot.search(bench.folder, "Helen Okafor is for the proposal", origin="inferred")
    stances = [s.text for s in found if s.text.startswith("Helen Okafor is for")]
    assert len(stances) == 1
    assert "-0.70" in stances[0]
    assert (results.usage.calls, bench.faults()) == (0, [])


def test_a_playbook_of_the_users_own_stays(bench):
    bench.set(MAYOR, "line", '"I stand by every word."')
    bench.set(MAYOR, "stance", "-0.7")
    bench.run()
    assert sides(bench.scenario, "helen_okafor") == [{True}, {False}]
    assert "I stand by every word." in bench.text
    assert "against its own stance" in bench.notes


def test_a_merge_is_undone_and_made_again(first, bench):
    assert "Also called: Okafor | Ms Okafor" in bench.text
    bench.set(MAYOR, "following", "0.2")
    bench.set('id = "aldermouth_taxi_union"', "stance", "-0.33")
    bench.run()
    merged, before = bench.text, by_id(bench.scenario.principals)
    bench.append(SPLIT)
    results = bench.run()

    after, apart = by_id(bench.scenario.principals), entities(bench.folder)
    assert set(apart["Ms Okafor"].cites).isdisjoint(apart["Helen Okafor"].cites)
    assert after["ms_okafor"].cites == apart["Ms Okafor"].cites
    assert set(after["helen_okafor"].cites) < set(before["helen_okafor"].cites)
    assert after["helen_okafor"].following == 0.2
    assert [key for key in before if before[key] != after[key]] == ["helen_okafor"]
    assert "| Ms Okafor" not in bench.text
    assert "Ms Okafor" not in entities(bench.folder / "earlier" / "2")
    assert results.usage.calls < first[1].usage.calls / 3

    bench.file.write_text(bench.text.replace(SPLIT, ""), encoding="utf-8")
    bench.run()
    assert bench.text.strip() == merged.strip()
    assert bench.faults() == []


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ('[[splits]]\nnames = ["Ms Okafar"]', 'did you mean "Ms Okafor"'),
        ('[[splits]]\nnames = ["Helen Okafor", "Ms Okafor", "Okafor"]', "every name"),
        ('[[arms]]\nname = "idle"', r'arms\["idle"\]: does nothing'),
        ('[[arms]]\nname = "a"\ntext = "Hello."\nround = 8', "past the end"),
        ('[[arms]]\nname = "a"\nsettings = { activty = 1 }', '"activity"'),
        ('[[arms]]\nname = "a"\n[[arms.news]]\nround = 1', r"news\[1\].text: is missing"),
        ('[[arms]]\nname = "a"\ntext = "Hi."\n[arms.appraisal]\nappeal = { cots = 1 }', '"cost"'),
        ('[[narratives]]\nid = "arm-x"\nname = "X"\ntext = "X."\nstance = 1', "kept for arms"),
    ],
)
def test_a_bad_edit_is_named_and_costs_nothing(first, bench, edit, message):
    bench.append(edit)
    edited = bench.text
    with pytest.raises(InputError, match=message):
        bench.run()
    assert bench.text == edited
    assert (bench.folder / "results.json").read_text("utf-8") == first[1].to_json()


def test_an_edit_saved_while_the_command_works_is_not_lost(bench):
    class Meddling(Notes):
        def note(self, message):
            bench.set("[settings]", "activity", "0.9")

    bench.append(PUPILS)
    with pytest.raises(FolkmootError, match="was saved while"):
        folkmoot.simulate(bench.file, out=bench.folder, progress=Meddling())
    assert bench.run().settings["activity"] == 0.9
    assert bench.scenario.segments[-1].concerns


def test_interviews_go_with_the_study_that_they_were_held_in(bench):
    folkmoot.interview(bench.folder, "helen_okafor", "Why do you back the ban?", model="mock")
    held = (bench.folder / "inquiry.db").read_bytes()
    bench.run(repeats=4)
    assert (bench.folder / "earlier" / "1" / "inquiry.db").read_bytes() == held


def test_a_record_from_a_newer_release_is_refused_and_can_be_done_without(first, bench):
    record = bench.folder / "settled.json"
    record.write_text('{"format": 2}')
    with pytest.raises(InputError, match="newer Folkmoot"):
        bench.run()
    record.unlink()
    assert support(bench.run()) == support(first[1])


def edit_everything(bench):
    bench.append(f"{PUPILS}\n\n{PARKING}\n{SPLIT}")
    bench.set('id = "aldermouth_taxi_union"', "stance", "0.6")
    bench.set('name = "blame"', "text", '"We will think again."')


@pytest.fixture(scope="module")
def unbroken(first, tmp_path_factory):
    bench = first[0].copy(tmp_path_factory.mktemp("unbroken") / "study")
    edit_everything(bench)
    results = bench.run()
    return bench.text, support(results)


@pytest.mark.parametrize(
    ("function", "call"),
    [("withdraw_results", 1), ("write_inputs", 1), ("finish_commit", 2), ("add_run", 2)],
)
def test_a_kill_loses_no_edit(bench, unbroken, function, call):
    edit_everything(bench)
    size = [word for key, value in TINY.items() for word in (f"--{key}", value)]
    words = [function, call, "run", ARTICLE, "--ask", QUESTION, "--out", bench.folder, *size]
    killed = subprocess.run(
        [sys.executable, "-c", KILLED, *map(str, words)],
        env=os.environ | {"FOLKMOOT_MODEL": "mock"},
        capture_output=True,
        check=False,
    )
    assert killed.returncode == -signal.SIGKILL

    results = bench.run()
    assert (bench.text, support(results)) == unbroken
    assert "Ms Okafor" in entities(bench.folder)
    assert [path.name for path in (bench.folder / "earlier").iterdir()] == ["1"]
    assert bench.faults() == []


def test_a_pause_leaves_the_published_study_and_the_edits(first, bench, unbroken):
    edit_everything(bench)
    with pytest.raises(PausedError):
        bench.run(max_calls=3)
    assert (bench.folder / "results.json").read_text("utf-8") == first[1].to_json()
    assert support(bench.run()) == unbroken[1]


def test_a_chinese_study_is_edited_in_chinese(tmp_path):
    bench = Bench(tmp_path / "study")
    table = tmp_path / "群体.csv"
    table.write_bytes(
        "名称,占比,倾向\r\n老城居民,60%,0.3\r\n出租车司机,40%,－0.6\r\n".encode("gb18030")
    )
    options = {"ask": "人们会如何看待老城禁止私家车？", "variants": {"道歉": "我们深表歉意。"}}
    results = bench.run(ARTICLE.with_name("article.zh.md"), segments=table, **options)
    assert list(results.segments) == ["老城居民", "出租车司机"]
    assert all(segment.concerns for segment in bench.scenario.segments)
    assert bench.scenario.segments[0].why == "其态度由用户设定"
    assert "# 方案" in bench.text
    assert bench.faults() == []
