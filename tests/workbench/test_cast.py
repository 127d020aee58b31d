"""The forms of the Cast step change the scenario that the server holds, and only that."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.studies.driving import FOLLOWS, PRIORS, Study
from tests.workbench.pages import ROOT, assert_accessible


@pytest.fixture(scope="module")
def study(server):
    return Study(server.admin).cast()


def save(page):
    page.get_by_role("button", name="Save changes").click()
    expect(page.get_by_role("button", name="Start the run")).to_be_visible()


def tab(page, name):
    page.locator(".tabs").get_by_role("button", name=name).click()


def test_each_field_reaches_its_place_in_the_scenario(page, study):
    wanted = study.get("/scenario")["scenario"]
    page.goto(f"{study.path}/cast?layout=workbench")

    def enter(table, fields):
        for label, (key, typed, stored) in fields.items():
            control = page.get_by_label(label, exact=True)
            if control.evaluate("control => control.tagName") == "SELECT":
                control.select_option(label=typed)
            else:
                control.fill(typed)
            assert table[key] != stored, label
            table[key] = stored
        assert_accessible(page)

    rows = page.locator(".cast-summary")
    rows.first.click()
    enter(
        wanted["principals"][0],
        {
            "Persona": ("persona", "A wary clerk", "A wary clerk"),
            "Kind": ("kind", "Group", "group"),
            "Stance": ("stance", "-0.37", -0.37),
            "Followed by (% of the crowd)": ("following", "7", 0.07),
        },
    )
    tab(page, "Segments")
    rows.first.click()
    enter(
        wanted["segments"][0],
        {
            "Share (%)": ("share", "12.5", 0.125),
            "Leaning at the start": ("leaning", "0.61", 0.61),
            "When online": ("rhythm", "All day", "steady"),
            "Interest in the matter": ("engagement", "0.13", 0.13),
            "Time on the forum (%)": ("forum_share", "91", 0.91),
        },
    )
    tab(page, "Arguments")
    rows.first.click()
    enter(
        wanted["narratives"][0],
        {
            "Argument": ("text", "Buses are slow.", "Buses are slow."),
            "Think of it unprompted (%)": ("familiar", "33", 0.33),
        },
    )
    tab(page, "Events")
    page.get_by_role("button", name="Add an event").click()
    argued = wanted["narratives"][1]
    wanted["events"].append({"cites": [], "round": 0, "text": "", "narrative": "", "reach": 0})
    enter(
        wanted["events"][-1],
        {
            "News": ("text", "A shop closes.", "A shop closes."),
            "Argument that it feeds": ("narrative", argued["name"], argued["id"]),
            "Round": ("round", "2", 2),
            "Heard elsewhere by (%)": ("reach", "40", 0.4),
        },
    )
    tab(page, "Settings")
    enter(
        wanted["settings"],
        {
            "Feeds favour agreement": ("echo_chamber", "0.9", 0.9),
            "Reactions needed to trend": ("viral_threshold", "3", 3),
        },
    )
    save(page)
    assert study.get("/scenario")["scenario"] == wanted


def test_a_removed_principal_takes_their_posts_and_a_new_segment_gets_an_id(page, study):
    before = study.get("/scenario")["scenario"]
    ids = [each["id"] for each in before["principals"]]
    author = before["posts"][0]["author"]
    page.goto(f"{study.path}/cast?layout=workbench&open={ids.index(author)}")
    page.get_by_role("button", name="Remove").click()
    tab(page, "Segments")
    page.get_by_role("button", name="Add a segment").click()
    page.keyboard.type("Night nurses")
    save(page)
    after = study.get("/scenario")["scenario"]
    assert [each["id"] for each in after["principals"]] == [id for id in ids if id != author]
    assert after["posts"] == [post for post in before["posts"] if post["author"] != author]
    assert after["segments"][-1]["id"] == "night_nurses"


def test_a_fault_is_shown_at_its_field_and_another_tabs_edit_is_not_overwritten(page, study):
    page.goto(f"{study.path}/cast?layout=workbench&tab=settings")
    crowd = page.get_by_label("People in the crowd")
    crowd.fill("9000000")
    tab(page, "Events")
    page.get_by_role("button", name="Save changes").click()
    expect(crowd).to_have_attribute("aria-invalid", "true")
    expect(crowd).to_have_accessible_description(re.compile("200,000 at most"))
    assert_accessible(page)

    crowd.fill("300")
    study.edit(size={"crowd": 250})
    page.get_by_role("button", name="Save changes").click()
    expect(page.get_by_role("alert")).to_contain_text("another tab")
    expect(crowd).to_have_value("300")
    page.get_by_role("button", name="Discard").click()
    expect(crowd).to_have_value("250")


def test_what_the_forms_do_not_show_is_kept(page, server):
    study = Study(server.admin).cast()
    scenario = study.get("/scenario")["scenario"]
    first, *others = scenario["principals"]
    pride = {"id": "pride", "function": "Never lets a slight pass.", "votes_for": "post"}
    memo = {"id": "memo", "name": "The memo", "text": "Auditors flagged it in May.", "stance": -0.8}
    memo |= {"familiar": 0}
    vow = {"id": "vow", "by": first["id"], "text": "We will report back.", "due": 3, "kept": 0.5}
    unshown = {
        "principals": [first | {"mind": {"agents": [pride]}}, *others],
        "narratives": [
            scenario["narratives"][0] | {"draw": 1.7},
            *scenario["narratives"][1:],
            memo,
        ],
        "secrets": [{"narrative": "memo", "known_to": [first["id"]], "embargo": 4}],
        "promises": [vow],
        "network": {"file": "follows.csv", "source": "Our readers"},
        "priors": {"source": "Our forum", "constants": [{"name": "visits", "draws": [9.0, 11.0]}]},
    }
    study.save(study.get("/scenario") | {"scenario": scenario | unshown})
    wanted = study.get("/scenario")["scenario"]
    assert wanted["narratives"][0]["draw"] == 1.7
    assert wanted["principals"][0]["mind"] == {"agents": [pride]}
    assert all(wanted[table] for table in unshown)

    page.goto(f"{study.path}/cast?layout=workbench&open=0")
    page.get_by_label("Persona", exact=True).fill("A wary clerk")
    tab(page, "Arguments")
    page.locator(".cast-summary").first.click()
    page.get_by_label("Think of it unprompted (%)", exact=True).fill("33")
    page.reload()
    save(page)

    wanted["principals"][0]["persona"] = "A wary clerk"
    wanted["narratives"][0]["familiar"] = 0.33
    assert study.get("/scenario")["scenario"] == wanted


def test_a_draft_becomes_a_variant_and_own_files_and_an_early_stop_are_saved(page, server):
    files = [(file.name, file.read_bytes()) for file in sorted(ROOT.glob("examples/policy/*.md"))]
    study = Study(server.admin, files, question="市民会如何看待电动自行车管理办法？").cast()
    page.goto(f"{study.path}/cast?layout=workbench")
    expect(page.locator(".notice.warning")).to_contain_text("draft.zh.md reads like a policy")
    expect(page.locator(".study-log")).to_contain_text("draft.zh.md reads like a policy")
    expect(page.locator(".study-log")).not_to_contain_text("--")
    page.get_by_role("button", name="Make it a variant").click()
    expect(page.get_by_label("Statement, word for word")).to_have_value(re.compile("第八条"))
    expect(page.locator(".notice.warning")).to_have_count(0)

    tab(page, "Settings")
    page.get_by_label("Stop early").select_option("Within a margin")
    page.get_by_label("Margin").fill("2.5")
    page.get_by_text("Your own data").click()
    for label, text in (("Past tests", "a,b"), ("Follow graph", FOLLOWS), ("Fitted", PRIORS)):
        file = {"name": "ours.txt", "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label(label).set_input_files(file)
        found = page.get_by_role("alert") if text == "a,b" else page.get_by_label(label)
        expect(found).to_contain_text("ours.txt")
    assert_accessible(page)
    page.get_by_role("button", name="Save changes").click()
    expect(page.get_by_role("alert")).to_contain_text("should be 10 or more")
    page.get_by_label("Runs of each variant").fill("10")
    save(page)
    expect(page.locator(".cast-foot")).to_contain_text("Up to 20 runs · 120 people")
    saved = study.get("/scenario")["scenario"]
    assert (saved["size"]["until"], saved["arms"][0]["name"]) == (0.025, "draft")
    assert saved["network"]["source"] == saved["priors"]["source"] == "ours.txt"

    page.get_by_role("group", name="Follow graph").get_by_role("button", name="Remove").click()
    page.get_by_label("Stop early").select_option("Never")
    save(page)
    saved = study.get("/scenario")["scenario"]
    assert ("network" in saved, "priors" in saved, "until" in saved["size"]) == (False, True, False)
