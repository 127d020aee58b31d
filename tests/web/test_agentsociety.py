"""AgentSociety's routes, and the rule that only an administrator runs a workspace's code."""

import json

import pytest

from tests.web.hosting import Server, finished

WELL = '''
import os
from pathlib import Path

from agentsociety2.env import EnvBase, tool

with (Path(__file__).parents[2] / "imports").open("a") as imports:
    print(os.getpid(), "FOLKMOOT_TOKEN" in os.environ, file=imports)


class WellEnv(EnvBase):
    """A well that fills."""

    def __init__(self, rain: float = 1.0, api_key: str = "", diary: Path | None = None):
        super().__init__()
        self.rain, self.level = rain, 0.0

    @tool(readonly=True, kind="observe")
    def look(self) -> dict:
        """Shows the level."""
        return {"level": self.level}

    async def step(self, tick, t):
        self.level += self.rain

    def metrics(self):
        return {"level": self.level}
'''
SECRET = "planted-in-the-prefill"
PREFILL = {"version": "1.0", "env_modules": {"WellEnv": {"rain": 3, "api_key": SECRET}}}
PLAN = {"env_modules": [{"type": "well_env"}], "agents": [{"type": "person_agent", "count": 1}]}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace")
    for name, text in {
        "custom/envs/well.py": WELL,
        "custom/agents/crash.py": "import os\nclass Crash: pass\nos._exit(9)\n",
        ".agentsociety/prefill_params.json": json.dumps(PREFILL),
    }.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def served(tmp_path_factory, workspace):
    with Server(tmp_path_factory.mktemp("served") / "home", "--workspace", workspace) as server:
        yield server


def test_code_runs_only_when_an_administrator_asks_and_never_in_the_server(served, workspace):
    admin, ann, imports = served.admin, served.user("ann"), workspace / "imports"
    admin.post("/custom/clean")
    imports.unlink(missing_ok=True)
    assert "Scan it" in admin.get("/custom/classes").json()["warnings"][0]
    assert admin.get("/modules").is_success
    assert ann.post("/custom/scan").status_code == 403
    assert 'called "well_env"' in ann.post("/modules/validate", json=PLAN).json()["errors"][0]
    assert not imports.exists()

    scan = admin.post("/custom/scan", json={"workspace_path": str(workspace)}).json()
    assert (scan["envs_found"], scan["envs_generated"], scan["agents_found"]) == (1, 1, 0)
    assert "crash.py" in scan["errors"][0]
    diagnostics = [*scan["env_diagnostics"], *scan["agent_diagnostics"]]
    assert [(d["class_name"], d["accepted"]) for d in diagnostics] == [
        ("WellEnv", True),
        ("Crash", False),
    ]
    pids, has_token = zip(*map(str.split, imports.read_text().splitlines()), strict=True)
    assert str(served.process.pid) not in pids
    assert set(has_token) == {"False"}

    entry = admin.get("/custom/classes").json()["env_modules"]["well_env"]
    assert (entry["class_name"], entry["is_custom"], entry["has_prefill"]) == ("WellEnv", 1, 1)
    assert "well_env" not in admin.get("/custom/classes?include_custom=false").json()["env_modules"]
    assert "well_env" not in ann.get("/custom/classes").text + ann.get("/modules").text
    assert admin.get("/custom/list").json()["total_envs"] == 1
    assert admin.get("/custom/status").json() == {
        "custom_dir_exists": True,
        "agents_dir_exists": True,
        "envs_dir_exists": True,
        "agent_files_count": 1,
        "env_files_count": 1,
        "registered_agents": 0,
        "registered_envs": 1,
    }
    (form,) = (each for each in admin.get("/modules").json()["env_modules"] if each["is_custom"])
    assert {f["name"]: f["default"] for f in form["fields"]} == {"rain": 3, "api_key": "[hidden]"}

    assert admin.post("/custom/clean", json={}).json()["removed_count"] == 1
    assert admin.get("/custom/list").json()["envs"] == []
    assert not list(workspace.glob(".agentsociety/*/*.json"))


@pytest.mark.parametrize("where", ["json", "params"])
def test_rescan_takes_only_the_workspace_in_the_body_or_the_query(
    served, workspace, tmp_path, where
):
    def rescan(path):
        return served.admin.post("/custom/rescan", **{where: {"workspace_path": str(path)}})

    result = rescan(f"{workspace}/custom/..").json()["scan_result"]
    assert [env["module_path"] for env in result["envs"]] == ["custom/envs/well.py"]
    assert result["registration_error_count"] == 1
    assert [rescan(path).status_code for path in (tmp_path, workspace / "custom", "\0")] == [
        403
    ] * 3


def test_a_server_without_a_workspace_scans_nothing(server, workspace):
    refused = server.admin.post("/custom/scan", json={"workspace_path": str(workspace)})
    assert (refused.status_code, refused.json()["code"]) == (403, "no_workspace")


def test_one_module_is_tested(served):
    body = {"module_kind": "env_module", "module_class_name": "WellEnv"}
    tested = served.admin.post("/custom/test", json=body).json()
    assert (tested["success"], tested["returncode"], tested["passed_tests"]) == (True, 0, 1), tested


def test_the_prefill_is_served_under_either_name_without_its_keys(served):
    params = {"rain": 3, "api_key": "[hidden]"}
    data = served.admin.get("/prefill-params").json()["data"]
    assert data == {"version": "1.0", "env_modules": {"WellEnv": params}, "agents": {}}
    for name, expected in (("WellEnv", params), ("well_env", params), ("Other", {})):
        assert served.admin.get(f"/prefill-params/env_module/{name}").json() == {
            "success": True,
            "class_kind": "env_module",
            "class_name": name,
            "params": expected,
        }


def test_a_custom_world_runs_with_its_prefill_but_not_with_a_key(served):
    def start(**parameters):
        worlds = [{"type": "well_env", "parameters": parameters}]
        plan = PLAN | {"env_modules": worlds, "steps": 2, "repeats": 1}
        return served.admin.post("/worlds", json=plan).json()

    served.admin.post("/custom/scan")
    assert "no request may" in start(diary="a.txt")["detail"]
    assert "is given a key" in start()["detail"]
    address = f"/worlds/{start(api_key='')['id']}"
    assert finished(served.admin, address)["state"] == "done"
    result = served.admin.get(f"{address}/result")
    assert result.json()["metrics"]["level"]["baseline"]["mean"] == 6
    files = (file for file in served.home.rglob("*") if file.is_file())
    assert [file for file in files if SECRET.encode() in file.read_bytes()] == []
