"""What a release has stored opens whole in every later one. Mend the code, never these files."""

import json
import re
from datetime import timedelta

import pytest

import folkmoot
from folkmoot.api.asking.lookups import unverified
from folkmoot.social import Circle, Draft
from folkmoot.social.roster import Roster
from folkmoot.store import inquiry, study
from folkmoot.worlds.platforms.scenario import Scenario
from tests.needs import local_judge
from tests.released.stored import THEN, cited, claimed, still_cites
from tests.web.hosting import Server
from tests.web.studies.driving import body


@pytest.mark.parametrize("name", ["study", "live", "world"])
def test_a_study_verifies_and_every_citation_resolves(stored, known, name):
    assert folkmoot.verify(stored / name) == []
    still_cites(stored / name, known[name]["cited"])


def test_the_study_that_a_retest_replaced_is_whole_too(stored):
    assert folkmoot.verify(stored / "study/earlier/1") == []
    assert cited(stored / "study/earlier/1", claimed(stored / "study/earlier/1")[:3])


@pytest.mark.parametrize(("name", "model"), [("study", "local"), ("live", "mock")])
def test_a_study_can_be_questioned(stored, known, name, model):
    folder, talk = stored / name, known[name]["conversation"]
    if model == "local":
        local_judge()
    cast = folkmoot.cast(folder)
    assert [each.id for each in (*cast.principals, *cast.segments)] == known[name]["cast"]
    answer = folkmoot.ask(folder, "Who is most opposed?", model=model)
    assert answer.answered
    assert cited(folder, answer.cites)

    if is_older := unverified(folder):  # As the refusal of an interview advises.
        folkmoot.simulate(folder / "scenario.toml", out=folder, model=model, workers=1)
    place = {"arm": talk["arm"], "run": talk["run"], "model": model}
    heard = folkmoot.interview(folder, talk["who"], "What worries you most?", **place)
    assert heard.turn == (1 if is_older else talk["turns"] + 1)
    assert heard.answer in folkmoot.cite(folder, heard.id).text
    polled = folkmoot.survey(folder, "Do you support it?", ["Yes", "No"], model=model)
    assert len(polled.segments) == len(cast.segments)
    assert all(sum(each.shares) == pytest.approx(1, abs=0.01) for each in polled.segments.values())


def test_rows_that_the_report_does_not_cite_resolve_too(stored):
    assert "200" in folkmoot.cite(stored / "study", "scn-size").text
    assert folkmoot.cite(stored / "live", "scn-concern.health").origin == "inferred"


def test_the_evidence_is_searched_by_its_stored_meanings(stored):
    local_judge()
    (found,) = folkmoot.search(
        stored / "study", "employees afraid of unemployment", origin="source", limit=1
    )
    assert "jobs will go" in found.text


def test_a_field_that_the_scenario_gains_does_not_outdate_the_report(stored, monkeypatch):
    dump = Scenario.model_dump_json
    monkeypatch.setattr(Scenario, "model_dump_json", lambda s: dump(s)[:-1] + ',"new":0}')
    assert folkmoot.verify(stored / "study") == []


def test_a_read_only_study_opens_unchanged_after_its_tables_have_grown(stored, known, monkeypatch):
    for store in (study, inquiry):
        monkeypatch.setattr(store, "_MIGRATIONS", (*store._MIGRATIONS, "CREATE TABLE later (x)"))
    folder = stored / "study"
    before = {path: path.read_bytes() for path in folder.glob("*.db")}
    for path in before:
        path.chmod(0o444)
    assert folkmoot.verify(folder) == []
    answer = next(id for id in known["study"]["cited"] if id.startswith("int-"))
    assert folkmoot.cite(folder, answer).text == known["study"]["cited"][answer][1]
    assert {path: path.read_bytes() for path in before} == before


def test_the_circle_knows_what_it_knew(stored, known):
    path = stored / "home/social.db"
    with Circle(path=path, clock=lambda: THEN) as circle:
        for name, audience in (("all", None), ("Tom", ["Tom"])):
            now = circle.export(audience).as_dict()
            for kind in ("beliefs", "preferences", "commitments", "events"):
                assert holds(now[kind], known["circle"][name][kind])
        assert "report" in circle.context(["Tom"])
        assert "March" not in circle.context(["Tom"])
        assert "成都" in circle.context(["小林"])
    with folkmoot.open_circle(preset="safety-first", path=path, model="mock") as circle:
        slip = "Ines is leaving the company in March."
        assert circle.check(Draft("assistant", ("Tom",), slip)).decision == "block"
        assert circle.check(Draft("assistant", ("Ines",), slip)).decision == "allow"
    roster = Roster(stored / "home/social.roster.json")
    assert "Ines" in roster.hearers("office", THEN.date() + timedelta(days=1))


def holds(now, then):
    """A later version may know more."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return all(any(holds(new, old) for new in now) for old in then)
    return now == then


def test_the_user_signs_in_and_finds_the_projects(stored, known):
    was = known["server"]
    with Server(stored / "home") as server:
        user, study = server.client(None), f"/studies/{was['study']}"
        session = body(user.post("/session", json={"token": was["token"]}))
        assert (session["name"], session["quota"]["projects"]) == ("mei", 7)
        assert [each["id"] for each in body(user.get("/studies"))["items"]] == [was["study"]]
        status = body(user.get(study))
        assert (status["state"], status["answer"]) == ("done", was["answer"])
        assert holds(body(user.get(f"{study}/log")), was["log"])
        exchanges = body(user.get(f"{study}/exchanges"))["items"]
        assert [each["kind"] for each in exchanges] == ["survey", "interview", "ask"]
        assert not any(each["outdated"] for each in exchanges)
        for part in ("report", "comparison", "graph", "scenario", "bands", "files/report.html"):
            assert user.get(f"{study}/{part}").status_code == 200, part

        panel = f"/panels/{was['panel']}"
        assert body(user.get(panel))["state"] == "done"
        assert folkmoot.validate_model(user.get(f"{panel}/result").text).is_valid
        assert server.admin.get(study).status_code == 404


def test_the_jobs_of_a_moved_home_work_in_its_new_place(stored, known):
    from folkmoot.api.jobs.board import Jobs

    orders = [job.order for job in Jobs(stored / "home/server/jobs").all()]
    assert len(orders) == 2
    assert all(order.out.is_dir() and order.out.is_relative_to(stored) for order in orders)


def test_priors_minutes_and_a_society_are_read(stored, tmp_path):
    config, priors = stored / "study/scenario.toml", stored / "priors.json"
    small = {"repeats": 1, "workers": 1, "model": "mock"}
    folkmoot.simulate(config, out=tmp_path / "fitted", priors=priors, **small)
    constants = json.loads(priors.read_bytes())["constants"]
    written = (tmp_path / "fitted/scenario.toml").read_text("utf-8")
    assert constants
    assert all(re.search(rf"\b{each['name']}\b", written) for each in constants)

    motion = "Open the library on Sundays"
    assert folkmoot.mind_debate(motion=motion, earlier=stored / "minutes.json", model="mock")
    assert len(folkmoot.mind_run(stored / "society.yml", ticks=3, model="mock").ticks) == 3
