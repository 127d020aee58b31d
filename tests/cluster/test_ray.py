"""A real cluster of two nodes. Ray calls out by default, so it is given no route out."""

import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

import folkmoot
from tests.cluster.stage import IP
from tests.needs import missing, program
from tests.study.drafts import apology_and_denial, hand_written
from tests.worlds.registry.workspaces import write
from tests.worlds.studies.drift import CONFIG

# As any user: root only within the new user namespace.
APART = ("--user", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc")
SIZE = {"crowd": 4000, "rounds": 24, "repeats": 20}
RUNS = 3 * SIZE["repeats"]
WORKSPACE = {
    "init_config.json": json.dumps(CONFIG),
    "custom/envs/stride.txt": "0.25",
    "custom/envs/strides.py": """
from pathlib import Path

STRIDE = float(Path(__file__).with_name("stride.txt").read_text())
""",
    "custom/envs/drift.py": '''
import time

from folkmoot.modules import EnvBase

from .strides import STRIDE


class DriftEnv(EnvBase):
    """A walk that reads a file beside it, and leaves one."""

    def __init__(self, push: float = 0.0):
        super().__init__()
        self.push, self.place = push, 0.0

    async def step(self, tick, t):
        time.sleep(0.01)
        assert self.push >= 0, "pushed backwards"
        self.place += self.push + STRIDE * self.random.standard_normal()

    def metrics(self):
        return {"place": self.place}

    async def to_workspace(self, folder):
        (folder / "place.txt").write_text(str(self.place))

    async def restore(self, folder):
        pass
''',
}


def apart():
    """The start of a command with no route out, and its environment."""
    if find_spec("ray") is None:
        missing("Ray is not installed")
    command = [program("unshare"), *APART]
    env = {k: v for k, v in os.environ.items() if not k.upper().endswith("_PROXY")}
    env = {k: v for k, v in env.items() if not k.startswith("RAY_")}
    env["PATH"] += f"{os.pathsep}/usr/sbin{os.pathsep}/sbin"
    trial = "ip link add wire type bridge && ip link add one type veth peer name two"
    tried = subprocess.run([*command, "sh", "-c", trial], env=env, capture_output=True, text=True)
    if tried.returncode:
        missing(f"two network namespaces cannot be joined here: {tried.stderr.strip()}")
    return command, env


def other_engine(folder):
    source = Path(folkmoot.__file__).parent
    shutil.copytree(source, folder / "folkmoot", ignore=shutil.ignore_patterns("__py*", "static"))
    with (folder / "folkmoot/worlds/platforms/run.py").open("a") as file:
        file.write("ENGINE_VERSION += 1\n")
    return str(folder)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    command, env = apart()
    folder = write(tmp_path_factory.mktemp("user"), WORKSPACE)
    (folder / "ferry.toml").write_text(hand_written(*apology_and_denial(), size=SIZE), "utf-8")
    # These come first, and leave the compiled kernel where the nodes find it.
    folkmoot.simulate(folder / "ferry.toml", out=folder / "local-scenario", until=1e-4, workers=1)
    options = {"steps": 5, "until": "decided", "arms": {"pushed": {"push": 1}}, "workers": 1}
    folkmoot.simulate(folder / "init_config.json", out=folder / "local-world", **options)
    orders = {
        "scenario": ["ferry.toml", "--until", "1e-4"],
        "world": ["init_config.json", "--steps=5", "--until=decided", "--arm=pushed.push=1"],
        "faulty": ["init_config.json", "--steps=1", "--set=push=-1"],
        "other_source": other_engine(tmp_path_factory.mktemp("other")),
    }
    stage = [sys.executable, Path(__file__).with_name("stage.py"), folder, json.dumps(orders)]
    done = subprocess.run([*command, *stage], env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr
    return SimpleNamespace(folder=folder, **json.loads(done.stdout))


def published(study):
    """Every file but the databases and the saved state, less the time that the runs took."""
    files = {
        path.relative_to(study).as_posix(): path.read_bytes()
        for path in study.rglob("*")
        if path.is_file() and path.suffix not in (".db", ".zip") and path.name != ".lock"
    }
    return files | {"results.json": json.loads(files["results.json"]) | {"seconds": None}}


def assert_as_local(cluster, name, local):
    ended, study = getattr(cluster, name), cluster.folder / name
    assert ended["status"] == 0, ended["err"]
    assert json.loads(ended["out"]) == json.loads((study / "results.json").read_bytes())
    assert published(study) == published(cluster.folder / local)
    assert folkmoot.verify(study) == []
    assert ended["runs"].keys() == {"head", "worker"}
    return published(study)


def test_a_scenario_gives_the_local_report_and_logs_with_no_shared_disk(cluster):
    assert cluster.files == [[], []]
    files = assert_as_local(cluster, "scenario", "local-scenario")
    assert sum(name.endswith(".parquet") for name in files) >= 3
    assert sum(cluster.scenario["runs"].values()) == RUNS


def test_a_custom_world_travels_with_its_files_and_its_state_comes_back(cluster):
    files = assert_as_local(cluster, "world", "local-world")
    assert files["results.json"]["stopping"]["reason"] == "decided"
    assert any(name.endswith("place.txt") for name in files)


def test_the_runs_of_a_killed_node_are_made_again(cluster):
    assert_as_local(cluster, "killed", "local-scenario")
    before, after = cluster.killed["at_the_kill"], cluster.killed["runs"]
    assert min(before["head"], before["worker"]) >= 2
    assert sum(before.values()) <= RUNS / 2
    assert sum(after.values()) == RUNS


def test_a_node_with_another_engine_is_named_and_nothing_is_run(cluster):
    ended = cluster.stranger
    assert (ended["status"], ended["runs"]) == (2, {})
    assert f"The node {IP['stranger']} has Folkmoot" in ended["err"]
    assert "Traceback" not in ended["err"]


def test_a_dead_address_is_an_error_and_no_run_is_made_here(cluster):
    assert (cluster.dead["status"], cluster.dead["runs"]) == (1, {})
    assert "No Ray cluster answers at 127.0.0.1" in cluster.dead["err"]
    assert "Traceback" not in cluster.dead["err"]


def test_a_fault_on_a_node_names_the_users_own_file(cluster):
    assert cluster.faulty["status"] == 2
    assert "pushed backwards" in cluster.faulty["err"]
    assert f"{cluster.folder}/custom/envs/drift.py" in cluster.faulty["err"]
    assert "Traceback" not in cluster.faulty["err"]


def test_a_machine_that_has_not_joined_is_told_how(cluster):
    assert (cluster.outsider["status"], cluster.outsider["runs"]) == (1, {})
    assert "--num-cpus 0" in cluster.outsider["err"]
    assert "Traceback" not in cluster.outsider["err"]


def test_a_wrong_token_is_told_apart_from_a_dead_cluster(cluster):
    assert (cluster.locked["status"], cluster.locked["runs"]) == (2, {})
    assert "refused this machine's token" in cluster.locked["err"]
    assert "Traceback" not in cluster.locked["err"]


def test_the_command_tries_no_address_beyond_the_cluster(cluster):
    assert cluster.unroutable == 0
