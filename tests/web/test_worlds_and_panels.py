import json

import pytest

import folkmoot
from tests.web.hosting import Server, finished

COMMONS = {
    "env_modules": [{"type": "commons_tragedy_env", "parameters": {"regrowth": 1.2}}],
    "agents": [{"type": "commons_tragedy_agent", "count": 4}],
    "steps": 3,
    "repeats": 2,
}
SCRIPT = "<script>alert(1)</script>"
HYPOTHESIS = {"assumptions": [f"A choir {SCRIPT} of 30 people"], "goals": ["Everyone comes"]}


def commons(**parameters):
    return COMMONS | {"env_modules": [{"type": "commons_tragedy_env", "parameters": parameters}]}


def test_the_catalogue_gives_each_parameter_as_a_field(server):
    catalogue = server.admin.get("/modules").json()
    worlds = {world["type"]: world for world in catalogue["env_modules"]}
    (config,) = worlds["reputation_game_env"]["fields"]
    fields = {field["name"]: field for field in config["fields"]}
    assert config["widget"] == "group"
    assert (fields["Z"]["widget"], fields["Z"]["seated"]) == ("integer", True)
    assert "stern_judging" in fields["norm_type"]["choices"]
    assert (fields["execution_error"]["minimum"], fields["execution_error"]["maximum"]) == (0, 1)
    assert (fields["seed"]["widget"], fields["seed"]["nullable"]) == ("integer", True)
    assert fields["evolve"]["default"] is False
    assert worlds["economy_space"]["fields"][0]["widget"] == "json"
    assert "person_agent" in [agent["type"] for agent in catalogue["agents"]]


def test_validation_names_each_fault(server):
    verdict = server.admin.post("/modules/validate", json=commons(regrowht=2, fine="dear")).json()
    assert not verdict["success"]
    assert 'Did you mean "regrowth"' in " ".join(verdict["errors"])
    assert "dear" in " ".join(verdict["errors"])
    refused = server.admin.post("/worlds", json=COMMONS | {"sweep": {"nothing": [1]}})
    assert (refused.status_code, refused.json()["code"]) == (400, "bad_input")


@pytest.mark.parametrize(
    "changes",
    [
        {"agents": [{"type": "person_agent", "parameters": {"extra_skill_paths": ["skills"]}}]},
        {"sweep": {"recommendation_model_path": ["weights.bin"]}},
        {"arms": {"b": {"recommendation_model_path": "weights.bin"}}},
    ],
)
def test_no_parameter_can_name_a_file(server, changes):
    plan = {"env_modules": [{"type": "social_media_space"}], "agents": [{"type": "person_agent"}]}
    verdict = server.admin.post("/modules/validate", json=plan | changes).json()
    assert "no request may" in verdict["errors"][0]


def test_a_world_runs_once_and_gives_what_the_function_gives(server, tmp_path):
    ann = server.user("world-ann", projects=1)
    first, second = (ann.post("/worlds", json=COMMONS).json() for _ in range(2))
    assert first["id"] == second["id"]
    assert ann.post("/worlds", json=commons()).json()["code"] == "quota"
    address = f"/worlds/{first['id']}"
    config = tmp_path / "init_config.json"
    config.write_text(json.dumps(ann.post("/modules/validate", json=COMMONS).json()["config"]))
    assert json.loads(config.read_text())["env_modules"][0]["kwargs"]["regrowth"] == 1.2
    direct = folkmoot.simulate_world(
        config, out=tmp_path / "out", steps=3, repeats=2, model="mock", workers=1
    )
    assert finished(ann, address)["state"] == "done"
    assert ann.get(f"{address}/result").json()["metrics"] == direct.model_dump()["metrics"]
    assert [each["id"] for each in ann.get("/worlds").json()["items"]] == [first["id"]]
    assert first["id"] not in server.admin.get("/worlds").text
    assert ann.get(f"/panels/{first['id']}").status_code == 404

    assert ann.delete(address).status_code == 204
    assert ann.get("/usage").json() == {"projects": 0, "megabytes": 0, "jobs": 0}
    assert not list(server.home.rglob(first["id"]))


def test_a_panel_outlives_the_server_and_its_report_is_inert(tmp_path):
    with Server(tmp_path / "home") as server:
        ann = server.user("ann", jobs=1)
        request = {"hypothesis": HYPOTHESIS, "maxIterations": 1}
        with server.busy():
            address = f"/panels/{ann.post('/panels', json=request).json()['id']}"
            assert ann.post("/panels", json=request | {"seed": 1}).json()["code"] == "quota"
            assert ann.post(f"{address}/stop").json()["state"] == "cancelled"
            assert ann.get(f"{address}/result").json()["code"] == "not_ready"
            assert ann.post(f"{address}/resume").json()["state"] == "queued"
            server.kill()
        server.start()
        assert finished(ann, address)["state"] == "done"
        assert ann.get("/panels").json()["total"] == 1
        assert len(ann.get(f"{address}/result").json()["agentOutputs"]) == 7

        shown, saved = (ann.get(f"{address}/report", params={"download": d}) for d in (0, 1))
        assert "A choir &lt;script&gt;" in shown.text
        assert SCRIPT not in shown.text
        assert shown.headers["content-security-policy"].startswith("sandbox; default-src 'none'")
        assert saved.headers["content-disposition"] == 'attachment; filename="panel.html"'


def test_a_bad_hypothesis_makes_no_project(server):
    ann = server.user("panel-ann")
    refused = ann.post("/panels", json={"hypothesis": {"assumptions": [" "], "goals": ["Peace"]}})
    assert 'no "assumptions"' in refused.json()["detail"]
    assert ann.get("/usage").json()["projects"] == 0
