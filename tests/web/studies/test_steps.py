"""From an upload to a report, with every click made twice."""

import json

import pytest

import folkmoot
from tests.web.studies.driving import Study, at_once, body, upload


def test_each_step_waits_for_the_user_and_is_taken_once(server, tmp_path):
    client = server.user("hasty")
    first, second = at_once(2, lambda: Study(client, key="one form"))
    assert first.id == second.id
    assert body(client.get("/studies"))["total"] == 1

    study = first
    assert (study.get()["state"], study.get()["can"]) == ("draft", ["read"])
    assert study.get("/cost")["stages"].keys() >= {"evidence", "casting"}
    assert study.get("/graph") == {"complete": False, "nodes": [], "edges": []}
    for part in ("/scenario", "/bands", "/timeline", "/comparison", "/export"):
        assert study.get(part, 409)["code"] == "not_ready"
    assert study.post("/run", 409)["code"] == "not_ready"
    assert study.post("/ask", 409, question="Why?")["code"] == "not_ready"
    assert study.get("/log") == []

    at_once(3, lambda: study.post("/read"))
    assert study.at_rest("ready")["has_report"] is False
    study.get("/bands", 409)
    at_once(3, lambda: study.post("/run"))
    assert study.at_rest("done")["answer"]
    assert study.sittings() == 2

    study.post("/ask", question="Who is against?")
    study.edit(settings={"activity": 0.9})
    assert (study.get()["state"], study.get()["edited"]) == ("ready", True)
    assert folkmoot.verify(exported := study.export(tmp_path)) == []
    assert "activity = 0.9" in (exported / "scenario.edited.toml").read_text("utf-8")
    actions = study.get("/timeline")["total"]
    assert study.run().get("/timeline")["total"] > actions
    assert [each["outdated"] for each in study.get("/exchanges")["items"]] == [True]

    assert client.delete(study.path).status_code == 204
    assert body(client.get("/studies"))["items"] == []
    assert not (server.home / "server" / "projects" / study.id).exists()


def test_edits_are_checked_and_a_stale_tab_overwrites_nothing(server):
    study = Study(server.user("editor")).cast()
    sheet, other_tab = study.get("/scenario"), study.get("/scenario")
    scenario = sheet["scenario"]

    event = {"round": 1, "text": "News.", "narrative": "unheard"}
    segments = [scenario["segments"][0] | {"leaning": 3}]
    refused = study.edit(422, segments=segments, events=[event], settings={"activty": 1})
    assert {each["field"] for each in refused["fields"]} == {
        "scenario.segments.0.leaning",
        "scenario.events.0.narrative",
        "scenario.settings.activty",
    }
    for tables, field in (
        ({"size": {"crowd": 100_000, "rounds": 900}}, "scenario.size.crowd"),
        ({"arms": [{"name": "late", "text": "Sorry.", "round": 99}]}, "scenario.arms.0.round"),
    ):
        assert [each["field"] for each in study.edit(422, **tables)["fields"]] == [field]
    study.edit(400, proposal_cites=["src-none"])
    halved = json.dumps(sheet | {"scenario": scenario | {"proposal": "\ud83d"}})
    headers = {"Content-Type": "application/json"}
    body(study.client.put(f"{study.path}/scenario", content=halved, headers=headers), 400)
    assert study.get("/scenario") == other_tab

    name = '</script>"\n[[arms]] 家长'
    scenario["segments"].append({"id": "", "name": name, "share": 0.3, "concerns": {}})
    scenario["principals"][0]["stance"] = -0.9
    saved = study.save(sheet)
    assert study.save(sheet) == saved
    other_tab["scenario"]["settings"]["activity"] = 0.1
    assert study.save(other_tab, 409)["code"] == "stale"
    assert study.get("/scenario") == saved
    assert "#" in study.client.get(f"{study.path}/files/scenario.toml").text

    study.run()
    ran = study.get("/scenario")["scenario"]
    assert ran["principals"][0]["overruled"]
    assert (ran["segments"][-1]["name"], bool(ran["segments"][-1]["concerns"])) == (name, True)
    assert ran["segments"][-1]["id"] in study.get("/comparison")["segments"]


def test_a_budget_pauses_the_reading_and_says_so(server):
    study = Study(server.user("thrifty"), max_calls=2)
    assert any("would pause" in note for note in study.get("/cost")["notes"])
    study.post("/read")
    paused = study.at_rest("paused")
    assert "budget of 2" in paused["error"]
    assert paused["can"] == ["stop", "resume"]


def test_documents_keep_apart_and_the_question_gives_the_language(server):
    text = "王明反对这项方案。".encode()
    documents = [("a.txt", text), ("../A.txt", text + b"1"), ("a (2).txt", text + b"2")]
    made = body(upload(server.user("namer"), documents, question="市民会如何看待？"), 201)
    assert made["language"] == "zh"
    assert len({each["name"].lower() for each in made["documents"]}) == 3


@pytest.mark.parametrize(
    ("fields", "status"),
    [({"question": " ? "}, 400), ({"crowd": 3}, 422), ({"model": "local", "voice": "live"}, 400)],
)
def test_a_refused_upload_leaves_no_study(server, fields, status):
    client = server.user(f"careless-{'-'.join(fields)}")
    assert upload(client, **fields).status_code == status
    assert body(client.get("/studies"))["total"] == 0
