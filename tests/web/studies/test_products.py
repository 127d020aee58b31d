"""What a finished study shows agrees with its files, and with itself."""

import json

import pytest

import folkmoot
from tests.commands.driving import ARTICLE, QUESTION, files_of
from tests.web.studies.driving import APOLOGY, SMALL, Study, at_once

LOOKS = ("", "/graph", "/scenario", "/bands", "/timeline", "/actions", "/overlay", "/report")


@pytest.fixture(scope="module")
def made_once(server):
    return Study(server.user("studious")).cast().with_apology().run()


@pytest.fixture
def finished(server, made_once):
    """With one variant. Tests share it, so one that changes it fails here."""
    folder = server.home / "server" / "projects" / made_once.id
    before = files_of(folder), made_once.get("/log")
    yield made_once
    assert (files_of(folder), made_once.get("/log")) == before


@pytest.fixture
def results(finished):
    return finished.get("/files/results.json")


def cites_in(value):
    if isinstance(value, dict):
        yield from value.get("cites", ())
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from cites_in(each)


def test_the_graph_keeps_its_three_origins_apart(finished):
    graph, overlay = finished.get("/graph"), finished.get("/overlay", arm="sorry", limit=2000)
    assert {node["origin"] for node in graph["nodes"]} == {"source", "inferred"}
    assert {edge["origin"] for edge in graph["edges"]} == {"inferred"}
    assert {each["origin"] for each in overlay["nodes"] + overlay["edges"]} == {"simulated"}
    nodes = {node["id"] for node in graph["nodes"] + overlay["nodes"]}
    edges = graph["edges"] + overlay["edges"]
    assert {edge[end] for edge in edges for end in ("source", "target")} <= nodes

    article = ARTICLE.read_text("utf-8")
    named = [node for node in graph["nodes"] if node["origin"] == "source"]
    assert all(node["label"] in article for node in named)
    opened = finished.get("/cite", id=named[0]["cites"][-1])
    place = opened["passage"]
    whole = place["before"] + opened["text"] + place["after"]
    assert (place["document"], opened["origin"]) == (ARTICLE.name, "source")
    assert len(whole) > len(opened["text"])
    assert all(line in article for line in whole.splitlines())

    tie, actors = overlay["edges"][0], finished.get("/timeline", arm="sorry")["actors"]
    who, to = (next(a["id"] for a in actors if a["node"] == tie[e]) for e in ("source", "target"))
    behind = finished.get("/actions", arm="sorry", who=who, to=to, move=tie["type"])
    assert behind["total"] == tie["count"]
    assert str(tie["count"]) in finished.get("/cite", id=tie["id"])["text"]


def test_the_bands_end_where_the_results_do(finished, results):
    bands = finished.get("/bands")
    assert bands["rounds"] == list(range(7))
    assert [(arm["arm"], arm["finished"]) for arm in bands["arms"]] == [
        ("baseline", 3),
        ("sorry", 3),
    ]
    for arm in bands["arms"]:
        for side in ("support", "opposition"):
            for edge in ("mean", "low", "high"):
                expected = results["metrics"][side][arm["arm"]][edge]
                assert arm[side][edge][-1] == pytest.approx(expected, abs=1e-4)
    compared = finished.get("/comparison")
    assert all(compared[part] == results[part] for part in ("decision", "contrasts", "arms"))


def test_the_timeline_pages_through_a_whole_run(finished, results):
    run = {"arm": "sorry", "run": 2}
    summary = finished.get("/timeline", **run)
    total = summary["total"]
    assert total == results["metrics"]["actions"]["sorry"]["runs"][2]
    clock, last = finished.get("/bands")["clock"], summary["rounds"][-1]
    hours, minutes = map(int, last["time"].split(":"))
    elapsed = ((last["day"] - 1) * 24 + hours - clock["start_hour"]) * 60 + minutes
    assert elapsed == last["round"] * clock["minutes_per_round"]
    pages = [finished.get("/actions", offset=at, limit=40, **run) for at in range(0, total, 40)]
    actions = [action for page in pages for action in page["items"]]
    assert len(pages) > 1
    assert [action["row"] for action in actions] == list(range(total))

    for platform, moves in summary["moves"].items():
        own = [action for action in actions if action["platform"] == platform]
        assert sum(each[platform] for each in summary["rounds"]) == sum(moves.values()) == len(own)
        query = {"platform": platform, "move": ["post", "like"], "since": 1, "limit": 500}
        wanted = [each for each in own if each["move"] in ("post", "like") and each["round"] >= 1]
        assert finished.get("/actions", **run, **query)["items"] == wanted

    last = actions[-1]
    assert finished.get("/actions", around=last["row"], limit=40, **run) == pages[-1]
    assert finished.get("/cite", id=last["id"])["action"] == run | {"action": last}
    for query in ({"arm": "none"}, {"run": 3}):
        finished.get("/timeline", 404, **query)


def test_the_report_says_what_was_published_and_its_citations_open(finished, results):
    view = finished.get("/report")
    layout, blocks = view["layout"], [b for s in view["layout"]["sections"] for b in s["blocks"]]
    assert (view["chapters"], layout["mock"]) == ([], True)
    assert "".join(span["text"] for span in blocks[0]["claims"][0]["spans"]) == results["answer"]
    assert set(cites_in(layout["sections"])) == set(cites_in(results["claims"]))

    by_mark = {tag["mark"]: id for id, tag in layout["tags"].items()}
    for mark in ("source", "simulated"):
        assert finished.get("/cite", id=by_mark[mark])["origin"] == mark
    for id in ("src-none", "act-sorry.0.99999999", "est-none.support", "cnt-sorry.0.who-x", ""):
        finished.get("/cite", 404, id=id)

    chart = next(block for block in blocks if block["kind"] == "charts")["figures"][0]["chart"]
    response = finished.client.get(f"{finished.path}/charts/{chart}")
    assert response.headers["content-type"].startswith("image/svg+xml")
    assert "<svg" in response.text
    finished.get("/charts/none", 404)
    finished.post("/report/chapters/0/retry", 404, attempt=0)


def test_an_export_is_the_study_that_the_command_makes(finished, tmp_path):
    exported = finished.export(tmp_path / "export")
    assert folkmoot.verify(exported) == []
    assert (exported.parent / "documents" / ARTICLE.name).read_bytes() == ARTICLE.read_bytes()

    made = tmp_path / "made"
    options = {"variants": {"sorry": APOLOGY}, "model": "mock", "workers": 1, **SMALL}
    folkmoot.run(ARTICLE, ask=QUESTION, out=made, **options)
    ours, theirs = (json.loads((each / "results.json").read_bytes()) for each in (exported, made))
    for part in ("answer", "metrics", "contrasts", "claims"):
        assert ours[part] == theirs[part]
    assert {p.name for p in exported.iterdir()} == {p.name for p in made.glob("[!.]*")}


def test_looking_changes_nothing_and_a_finished_study_is_not_run_again(finished):
    """The fixture compares the study's files and its log."""
    for part in (*LOOKS, "/comparison", "/exchanges", "/cost"):
        finished.get(part)
    for step in ("/read", "/run", "/resume", "/pause", "/stop"):
        assert finished.post(step)["state"] == "done"
    assert finished.get("/cost")["calls"] == {"low": 0, "high": 0}


def test_the_log_goes_by_stage_and_its_stream_resumes(finished):
    log = finished.get("/log")
    stages = [each["text"] for each in log if each["kind"] == "stage"]
    assert stages == ["evidence", "cast", "run", "report"]
    assert "Simulating" in [each["text"] for each in finished.get("/log", stage="run")]
    assert "Simulating" not in [each["text"] for each in finished.get("/log", stage="cast")]

    events = list(finished.events())
    assert [data for name, _, data in events if name == "log"] == log
    assert [name for name, *_ in events[-2:]] == ["state", "end"]
    resumed = finished.events({"Last-Event-ID": events[2][1]})
    assert [data for name, _, data in resumed if name == "log"] == log[3:]


def test_questions_are_answered_once_and_kept(server, tmp_path):
    study = Study(server.user("curious")).cast().with_apology().run()
    scenario = study.get("/scenario")["scenario"]
    who, group = scenario["principals"][0]["id"], scenario["segments"][0]
    asked = study.post("/ask", question="Which group is most opposed?")
    assert asked["ask"]["answered"]

    first = {"who": who, "question": "What did you post?", "key": "click"}
    once, twice = at_once(2, lambda: study.post("/interviews", **first))
    assert once == twice
    assert study.get("/cite", id=once["interview"]["id"])["origin"] == "simulated"
    follow_up = study.post("/interviews", who=who, question="Why?")
    assert follow_up["interview"]["turn"] == 2
    assert study.post("/interviews", 400, who="Nobody Known", question="Why?")["detail"]

    poll = {"question": "Do you support the ban?", "options": ["Yes", "=No"], "arm": "sorry"}
    survey = study.post("/surveys", segments=[group["id"]], **poll)
    assert list(survey["survey"]["segments"]) == [group["name"]]
    assert "'=No" in study.client.get(f"{study.path}/surveys/{survey['id']}/csv").text
    study.get(f"/surveys/{asked['id']}/csv", 404)

    history = [survey, follow_up, once, asked]
    assert study.get("/exchanges")["items"] == history
    page = study.get("/exchanges", kind="interview", limit=1)
    assert (page["items"], page["total"]) == ([follow_up], 2)
    kept = study.export(tmp_path).with_name("exchanges.json")
    assert json.loads(kept.read_bytes())["exchanges"] == history[::-1]
