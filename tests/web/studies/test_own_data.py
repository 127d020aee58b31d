"""A follow graph, priors and past tests, from their upload to the runs."""

import pytest

from folkmoot.worlds.platforms.own_network import with_graph
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario_file import load_scenario
from tests.backtest.messages.audiences import as_csv, past
from tests.web.studies.driving import FOLLOWS, PRIORS, Study, body


@pytest.fixture(scope="module")
def study(server):
    """Its first test saves nothing."""
    return Study(server.user("collector")).cast().with_apology()


def bring(study, kind, name, text, status=200):
    files = {"file": (name, text.encode())}
    sent = study.client.post(f"{study.path}/own-data", data={"kind": kind}, files=files)
    return {key: value for key, value in body(sent, status).items() if value}


def faults(refusal):
    return [each["field"] for each in refusal["fields"]]


def test_what_cannot_be_used_is_refused_before_a_run(server, study):
    before = study.get("/scenario")
    for kind in ("network", "priors", "past_tests"):
        detail = bring(study, kind, "../notes.csv", "a,b\n1,2\n", 400)["detail"]
        assert detail.startswith("notes.csv"), detail

    network = bring(study, "network", "readers.csv", FOLLOWS)["network"]
    sheet = before | {"scenario": before["scenario"] | {"network": network}}
    assert faults(study.save(sheet, 422)) == ["scenario.size.crowd"]
    assert faults(study.edit(422, size={"until": 0.1, "repeats": 9})) == ["scenario.size.repeats"]
    undecidable = {"size": {"until": "decided", "repeats": 10}, "arms": []}
    assert faults(study.edit(422, **undecidable)) == ["scenario.size.until"]
    assert study.get("/scenario") == before

    server.admin.patch("/admin/users/collector", json={"quota": {"megabytes": 1}})
    assert bring(study, "network", "a.csv", "a,b\n" * 250_000, 429)["code"] == "quota"
    server.admin.patch("/admin/users/collector", json={"quota": {"megabytes": 5000}})


def test_each_file_changes_the_runs_and_a_margin_ends_them_early(study, tmp_path):
    tables = bring(study, "network", "readers.csv", FOLLOWS)
    tables |= bring(study, "priors", "forum.json", PRIORS)
    tables |= bring(study, "past_tests", "往期.csv", as_csv(past(5)))
    sheet = study.get("/scenario")
    sheet["scenario"]["size"] |= {"crowd": tables.pop("crowd"), "until": 0.5, "repeats": 30}
    study.save(sheet | {"scenario": sheet["scenario"] | tables})
    study.run()

    assert [arm["finished"] for arm in study.get("/bands")["arms"]] == [10, 10]
    folder = study.export(tmp_path)
    report = (folder / "report.md").read_text("utf-8")
    assert all(name in report for name in ("readers.csv", "forum.json", "往期.csv"))

    ran = with_graph(load_scenario(folder / "scenario.toml"), folder)
    undrawn = tuple(each.model_copy(update={"draw": None}) for each in ran.narratives)
    assert ran.size.crowd == 120
    whole = run_once(ran, 0).metrics["actions"]
    for without in ({"network": None}, {"priors": None}, {"narratives": undrawn}):
        assert run_once(ran.model_copy(update=without), 0).metrics["actions"] != whole, without
