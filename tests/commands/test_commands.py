import json

import pytest
import tomlkit

import folkmoot
from tests.commands.driving import (
    ARTICLE,
    QUESTION,
    SCENARIO,
    SMALL,
    answer,
    command,
    files_of,
    study_arguments,
)
from tests.needs import outside_data


def test_run_prints_the_results_that_it_stores(finished):
    folder, results = finished
    assert results == json.loads((folder / "results.json").read_text(encoding="utf-8"))
    assert (results["format"], results["model"], results["mock"]) == (1, "mock", True)
    assert {"reach", "support", "opposition", "polarisation", "actions"} <= set(results["metrics"])
    assert len(results["metrics"]["support"]["baseline"]["runs"]) == 6
    assert results["usage"]["calls"] > 0
    assert list((folder / "actions").glob("*.parquet"))
    assert "MOCK" in (folder / "report.html").read_text(encoding="utf-8")


def test_every_citation_resolves_and_sources_are_verbatim(finished):
    folder, results = finished
    text = answer("read", ARTICLE)["text"]
    cites = {cite for claim in results["claims"] for cite in claim["cites"]}
    cites |= {cite for each in answer("cast", folder)["principals"] for cite in each["cites"]}
    statements = [folkmoot.cite(folder, cite) for cite in cites]
    assert len(results["claims"]) >= 8
    assert {statement.origin for statement in statements} == {"source", "inferred", "simulated"}
    assert all(s.text in text for s in statements if s.origin == "source")
    assert answer("cite", folder, statements[0].id)["text"] == statements[0].text


def test_looking_changes_nothing(study):
    before = files_of(study)
    assert "Okafor" in command("cast", study).stdout
    assert sum(s["share"] for s in answer("cast", study)["segments"]) == pytest.approx(1)
    assert answer("verify", study) == {"ok": True, "faults": []}
    matches = answer("search", study, "asthma", "--origin", "source", "--limit", 2)["matches"]
    assert len(matches) == 2
    assert "asthma" in matches[0]["text"]
    assert {m.origin for m in folkmoot.search(study, "Okafor", origin="inferred")} == {"inferred"}
    assert files_of(study) == before


def test_verify_exits_1_on_an_altered_quote(study):
    report = study / "report.md"
    text = report.read_text(encoding="utf-8")
    report.write_text(text.replace("private cars", "private jets"), encoding="utf-8")
    assert "report.md" in command("verify", study, status=1).stdout


def test_graph_names_its_entities_and_shows_its_passages():
    graph = answer("graph", ARTICLE)
    names = {entity["name"] for entity in graph["entities"]}
    okafor = next(entity for entity in graph["entities"] if "Okafor" in entity["name"])
    assert all("Okafor" in graph["passages"][cite]["text"] for cite in okafor["cites"])
    assert all({r["source"], r["target"]} <= names for r in graph["relations"])
    assert {"person", "organization", "place"} <= set(graph["types"])


def test_options_reach_the_study_and_do_not_add_model_calls(finished, tmp_path):
    results = folkmoot.run(
        ARTICLE,
        ask=QUESTION,
        out=tmp_path,
        model="mock",
        crowd=4000,
        rounds=24,
        repeats=9,
        seed=5,
        settings={"activity": "0.9"},
        workers=1,
    )
    assert results.seed == 5
    assert {
        "crowd": 4000,
        "rounds": 24,
        "repeats": 9,
        "activity": 0.9,
    }.items() <= results.settings.items()
    assert results.agent_steps > 20 * finished[1]["agent_steps"]
    assert results.usage.calls == finished[1]["usage"]["calls"]


def test_cast_and_language_can_be_chosen(tmp_path):
    results = answer(
        *study_arguments(tmp_path, "--cast", 3, "--lang", "zh", "--set", "echo_chamber=1")
    )
    assert (results["language"], results["settings"]["echo_chamber"]) == ("zh", 1)
    assert len(folkmoot.cast(tmp_path).principals) == 3
    assert "一般公众" in (tmp_path / "report.md").read_text(encoding="utf-8")


def test_a_hand_written_scenario_needs_no_model(tmp_path):
    results = answer("simulate", SCENARIO, "--out", tmp_path, *SMALL)
    assert (results["model"], results["mock"], results["usage"]["calls"]) == ("none", False, 0)
    assert folkmoot.verify(tmp_path) == []


def test_a_cast_scenario_runs_elsewhere_with_its_evidence(finished, tmp_path):
    folder, first = finished
    results = answer("simulate", folder / "scenario.toml", "--out", tmp_path, "--workers", 2)
    assert results["metrics"] == first["metrics"]
    assert results["mock"]
    assert folkmoot.verify(tmp_path) == []


def test_a_scenario_parted_from_its_evidence_says_so(study, tmp_path):
    (study / "evidence.db").unlink()
    refused = command("simulate", study / "scenario.toml", "--out", tmp_path / "new", status=2)
    assert "evidence.db" in refused.stderr


@pytest.mark.parametrize(
    ("arguments", "mend"),
    [
        (("--set", "echo_chambre=0.3"), "echo_chamber"),
        (("--set", "activity"), "activity=0.7"),
        (("--set", "activity=2"), "activity"),
        (("--crowd", "many"), "--crowd"),
        (("--repeats", "0"), "repeats"),
        (("--workers", "0"), "1 or more"),
        (("--cast", "0"), "1 or more"),
        (("--lang", "fr"), "zh"),
        (("--model", "gpt"), "openai:NAME"),
        (("missing.pdf",), "missing.pdf"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, arguments, mend):
    out = tmp_path / "study"
    refused = command("run", ARTICLE, *arguments, "--ask", QUESTION, "--out", out, status=2)
    assert mend in refused.stderr
    assert not out.exists()


@pytest.mark.parametrize("name", ["cast", "verify"])
def test_a_folder_that_is_no_study_is_named(tmp_path, name):
    assert str(tmp_path) in command(name, tmp_path, status=2).stderr
    assert not list(tmp_path.iterdir())


def test_an_unread_page_is_named_before_any_model_call(tmp_path):
    pdf = outside_data("documents/en_faa_737max_proposed_rule.pdf")
    paused = command(
        "run", pdf, "--ask", "Who objects?", "--out", tmp_path, "--max-calls", 0, status=3
    )
    assert "read by OCR, which can mistake a name or a number: 8" in paused.stderr


def test_a_document_cannot_drive_the_terminal(tmp_path):
    file = tmp_path / "notice.txt"
    file.write_text("The [bold]library[/bold] will close in May. \x9b2J It is final. " * 9, "utf-8")
    printed = command("read", file).stdout
    assert "[bold]library[/bold]" in printed
    assert "\x9b" not in printed


def test_a_file_with_no_sentence_is_refused(tmp_path):
    (tmp_path / "hi.txt").write_text("hi")
    arguments = ("run", tmp_path / "hi.txt", "--ask", QUESTION, "--out", tmp_path / "study")
    assert "no whole sentence in hi.txt" in command(*arguments, status=2).stderr


def test_a_stance_edited_against_its_playbook_is_pointed_out(tmp_path):
    scenario = tomlkit.parse(SCENARIO.read_text(encoding="utf-8"))
    keenest = max(scenario["principals"], key=lambda principal: principal.get("stance", 0))
    keenest["stance"] = -1
    (tmp_path / "scenario.toml").write_text(tomlkit.dumps(scenario), encoding="utf-8")
    done = command("simulate", tmp_path / "scenario.toml", "--out", tmp_path / "study", *SMALL)
    assert f"{keenest['name']} argues" in done.stderr
