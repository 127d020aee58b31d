import json
import re
import shutil
import sqlite3

import pytest

import folkmoot
from folkmoot.report.write import note_outdated_chapters
from folkmoot.report.writer import bounds
from tests.chat.matter import Notes
from tests.chat.scripts.analyst import repeated
from tests.chat.server import Says
from tests.commands.driving import answer, command, study_arguments
from tests.study.cases import publish
from tests.study.drafts import apology_and_denial, with_arms

MODEL = "openai:scripted"
REPORTS = ("report.md", "report.html", "chapters.json")


def tasks(server, name):
    return [call for call in server.calls if call.data["task"] == name]


def by_the_model(results):
    return [claim for claim in results.claims if claim.by == "model"]


def reports(folder):
    return [(folder / name).read_text("utf-8") for name in REPORTS]


@pytest.mark.parametrize("language", ["english", "chinese"])
def test_chapters_use_every_tool_and_join_a_report_that_verifies(
    request, tmp_path, server, language
):
    folder = shutil.copytree(request.getfixturevalue(language), tmp_path / "study")
    before = json.loads((folder / "results.json").read_text("utf-8"))
    results = folkmoot.write(folder, model=MODEL)

    chapters = json.loads((folder / "chapters.json").read_text("utf-8"))["chapters"]
    turns = [turn for chapter in chapters for turn in chapter["turns"]]
    tools = {turn["call"]["tool"] for turn in turns if turn["found"]}
    assert tools == {"insight", "panorama", "search", "interview", "count"}
    cites = {cite for claim in by_the_model(results) for cite in claim.cites}
    assert {cite.partition("-")[0] for cite in cites} >= {"est", "cnt", "int", "src"}
    assert all(folkmoot.cite(folder, cite).text for cite in cites)
    assert [c.model_dump() for c in results.claims if c.by == "code"] == before["claims"]
    assert (results.model, results.answer) == (before["model"], before["answer"])
    assert MODEL in (folder / "report.html").read_text("utf-8")
    assert folkmoot.verify(folder) == []
    assert bounds.FEWEST_CALLS <= results.usage.calls == len(server.calls) <= bounds.MOST_CALLS
    assert folkmoot.write(folder, model=MODEL).usage.calls == 0


def test_no_false_citation_quote_or_number_reaches_the_report(copy, server):
    lies = [
        {"cites": ["F99"], "text": "Night workers trust the unicorn."},
        {"cites": ["F1"], "text": 'Night workers call it "a unicorn of a plan".'},
        {"cites": ["F1"], "text": "Opposition is 97.3% among unicorn keepers."},
        {"cites": ["F1"], "text": "Opposition is ninety percent among unicorn keepers."},
        {"cites": ["F1"], "text": "The denial is the best draft for any unicorn."},
    ]

    def script(call):
        match call.data["task"]:
            case "plan_outline":
                titles = ("Why 97.3% love the unicorn", "The denial wins the unicorn")
                aims = ("Who is most opposed?", "Which group is most opposed?")
                outline = zip(titles, aims, strict=True)
                return Says({"chapters": [{"title": title, "aim": aim} for title, aim in outline]})
            case "write_findings":
                return Says({"sentences": [*repeated(call.data, "en")[:1], *lies]})
            case "mend_sentences":
                return Says({"sentences": [repeated(call.data, "en")[1], *lies[1:]]})

    server.script = script
    results = folkmoot.write(copy, model=MODEL)
    assert len(by_the_model(results)) >= 2
    assert [len(call.data["faulty"]) for call in tasks(server, "mend_sentences")] == [5, 5]
    for name in ("report.md", "report.html", "results.json"):
        assert "unicorn" not in (copy / name).read_text("utf-8")
    assert "8 sentences failed the checks and were dropped" in reports(copy)[0]
    assert folkmoot.verify(copy) == []


def test_a_paraphrase_in_the_report_is_followed_by_its_passage(copy, server):
    reading = "The savings would pay for more day boats."

    def script(call):
        match call.data["task"]:
            case "plan_outline":
                return Says({"chapters": [{"title": "Savings", "aim": "What do savings pay for?"}]})
            case "choose_tool":
                return Says({"step": {"tool": "finish"}})
            case "write_findings":
                cites = [key for key, text in call.data["findings"].items() if "4 more" in text]
                return Says({"sentences": [{"cites": cites[:1], "text": reading}]})

    server.script = script
    folkmoot.write(copy, model=MODEL)
    assert re.search(f"{reading}.*\n\n.*The documents say: “Ines Varga, who", reports(copy)[0])
    assert folkmoot.verify(copy) == []


def test_a_pause_keeps_finished_chapters_and_replay_gives_the_same_report(english, copy, server):
    whole = shutil.copytree(english, copy.parent / "whole")
    calls = folkmoot.write(whole, model=MODEL).usage.calls
    with pytest.raises(folkmoot.PausedError):
        folkmoot.write(copy, model=MODEL, max_calls=calls - 2)
    assert len(json.loads((copy / "chapters.json").read_text("utf-8"))["chapters"]) == 1
    assert folkmoot.verify(copy) == []
    assert folkmoot.write(copy, model=MODEL).usage.calls == 2
    assert reports(copy) == reports(whole)

    replayed = shutil.copytree(english, copy.parent / "replayed")
    shutil.copy(whole / "ledger.db", replayed)
    server.stop()
    command("write", replayed, "--model", MODEL, "--replay", environment={"OPENAI_API_KEY": ""})
    assert reports(replayed) == reports(whole)


@pytest.mark.parametrize("useless", ["plan_outline", "write_findings"])
def test_a_useless_model_is_dropped_early_and_leaves_the_report_whole(copy, server, useless):
    before = json.loads((copy / "results.json").read_text("utf-8"))["claims"]
    dots = Says({"chapters": [{"title": "...", "aim": "...?"}], "sentences": "la la la"})
    server.script = lambda call: dots if call.data["task"] == useless else None
    results = folkmoot.write(copy, model=MODEL)
    assert [claim.model_dump() for claim in results.claims] == before
    assert "gave nothing that passed the checks" in reports(copy)[0]
    assert len(server.calls) <= 8
    again = Notes()
    folkmoot.write(copy, model=MODEL, progress=again)
    assert any("wrote nothing that passed" in note for note in again.notes)
    assert folkmoot.verify(copy) == []


def test_the_loop_and_its_prompts_are_bounded(copy, server):
    def script(call):
        if call.data["task"] == "choose_tool":
            queries = [f"night workers boats {call.number} " * 200] * 9
            step = {"reflection": "?" * 9000, "tool": "search", "queries": queries}
            return Says({"step": step | {"arm": "none" * (call.number % 2)}})
        return None

    server.script = script
    folkmoot.write(copy, model=MODEL)
    assert len(tasks(server, "choose_tool")) == 2 * bounds.MOST_STEPS
    assert any("The arms are" in call.prompt for call in server.calls)
    sizes = [len((call.instructions + call.prompt).encode()) // 3 for call in server.calls]
    assert max(sizes) <= bounds.INPUT_TOKENS[1]


def test_verify_recomputes_a_count_in_the_models_chapter(copy, server):
    folkmoot.write(copy, model=MODEL)
    with sqlite3.connect(copy / "study.db") as database:
        (record,) = database.execute("SELECT record FROM edition").fetchone()
        spoilt = re.sub(
            r'"text":"[\d,]+","source":"cnt-', '"text":"123,456","source":"cnt-', record
        )
        database.execute("UPDATE edition SET record = ?", (spoilt,))
    database.close()
    assert any("shows 123,456, but cnt-" in fault for fault in folkmoot.verify(copy))


def test_a_model_that_cannot_write_is_refused(copy):
    assert "Give a chat model" in command("write", copy, status=2).stderr


def test_the_closed_loop_run_interview_report_interview(tmp_path, server):
    chat = {"environment": {"FOLKMOOT_MODEL": MODEL}}
    first = answer(*study_arguments(tmp_path), **chat)
    evidence = (tmp_path / "evidence.db").read_bytes()
    who = folkmoot.cast(tmp_path).principals[0].id
    before = answer("interview", tmp_path, who, "What did you post?", **chat)
    written = answer("write", tmp_path, "--model", "openai:another", **chat)
    after = answer("interview", tmp_path, who, "Why do you say so?", **chat)

    assert any(claim["by"] == "model" for claim in first["claims"])
    assert "openai:another" in reports(tmp_path)[0]
    assert any(cite.startswith("int-") for claim in written["claims"] for cite in claim["cites"])
    assert (before["turn"], after["turn"]) == (1, 2)
    assert (tmp_path / "evidence.db").read_bytes() == evidence
    assert folkmoot.verify(tmp_path) == []


def test_after_an_edit_the_research_is_kept_and_only_the_writing_is_redone(copy, server):
    folkmoot.write(copy, model=MODEL)
    server.calls.clear()
    edited = publish(copy, with_arms(*apology_and_denial(), repeats=13))
    notes = Notes()
    note_outdated_chapters(copy, notes)
    assert not by_the_model(edited)
    assert all(f"on this folder with --model {MODEL}" in each for each in reports(copy)[:2])
    assert folkmoot.verify(copy) == []

    assert by_the_model(folkmoot.write(copy, model=MODEL))
    note_outdated_chapters(copy, notes)
    (note,) = notes.notes
    assert note.endswith(f"folkmoot write '{copy}' --model {MODEL}")
    assert "on this folder" not in reports(copy)[0]
    assert {call.data["task"] for call in server.calls} <= {"write_findings", "interview", "entail"}
    assert folkmoot.verify(copy) == []
