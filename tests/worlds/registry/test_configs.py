import json
import pickle
import shutil
import subprocess
import sys

import pytest

import folkmoot
from folkmoot.worlds.modules.config.loading import experiment_of, load_experiment
from tests.needs import outside_data
from tests.worlds.registry.workspaces import MARKET, config, world, write

PREFILL = ".agentsociety/prefill_params.json"
GAME = {"reputation_game_env": {}}


def origins(module):
    return {each.name: (each.value, each.origin) for each in module.values}


def errors_of(folder, files):
    checked = folkmoot.modules_validate(write(folder, files) / "c.json")
    assert not checked.success
    return "\n".join(checked.errors)


def test_the_peers_samples_validate_in_the_peers_layout(tmp_path):
    samples, init = outside_data("agentsociety"), tmp_path / "w/hypothesis_1/experiment_2/init"
    places = {
        "init_config.json": init,
        "steps.yaml": init,
        "SIM_SETTINGS.json": init.parents[1],
        "prefill_params.json": tmp_path / "w/.agentsociety",
    }
    for name, folder in places.items():
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(samples / name, folder)
    checked = folkmoot.modules_validate(init / "init_config.json")
    assert checked.errors == []
    assert {path.name for path in checked.files} == set(places)
    assert origins(checked.env_modules[1])["config.Z"] == (4, "config")


def test_values_come_from_the_signature_then_the_prefill_then_the_config(tmp_path):
    prefill = {
        "env_modules": {"ReputationGameEnv": {"config": {"Z": 9, "BENEFIT": 7}}},
        "agents": {"person_agent": {"max_react_turns": 2, "recent_memory_limit": 3}},
    }
    agents = [("PersonAgent", {"config": {"max_react_turns": 5}})]
    own = config({"reputation_game_env": {"config": {"Z": 6}}}, agents)
    checked = folkmoot.modules_validate(
        write(tmp_path, {PREFILL: prefill, "c.json": own}) / "c.json"
    )
    game, person = origins(checked.env_modules[0]), origins(checked.agents[0])
    assert [game[f"config.{name}"] for name in ("COST", "BENEFIT", "Z")] == [
        (1, "default"),
        (7, "prefill"),
        (6, "config"),
    ]
    assert (person["max_react_turns"], person["recent_memory_limit"]) == (
        (5, "config"),
        (3, "prefill"),
    )
    [made], _ = load_experiment("c.json").blueprints()
    assert made.kwargs == {"config": {"Z": 6, "BENEFIT": 7}}


def test_every_error_is_told_at_once(workspace, modules, monkeypatch):
    monkeypatch.setenv("FOLKMOOT_MODULE_SECONDS", "2.5")
    envs = {
        "FleaMarketEnv": {"prise": 2, "stalls": "3", "config": {"tax_rat": 1}},
        "reputation_game_env": {"Z": 3, "config": {"BENIFIT": 2, "norm_type": "kind"}},
        "trust_game_env": {},
        "slow": {},
        "sour": {},
        "public_good_env": {},
    }
    agents = [("LLMTraderAgent", {"patience": 0}), *[("person_agent", {"max_react_turn": 1})] * 3]
    files = {
        "custom/envs/mine.py": world("TrustGameEnv", before="import nowhere"),
        "custom/envs/slow.py": world("Slow", "def __init__(self): time.sleep(99)", "import time"),
        "custom/envs/sour.py": world("Sour", "def __init__(self): 1 / 0"),
        PREFILL: {"agents": {"person_agent": {"enable_memory": "often"}}},
        "SIM_SETTINGS.json": {"agentClasses": ["PersonAgnet"]},
        "steps.yaml": "start_t: 2024-01-01\nsteps:\n  - {type: run, num_step: 3}\n",
        "c.json": config(envs, agents),
    }
    said = modules("validate", write(workspace, files) / "c.json", status=2).err.splitlines()
    for words in (
        ("c.json", "kwargs.prise", "market.py", '"price"'),
        ("kwargs.stalls", "market.py", "no quotes"),
        ("config.tax_rat", '"tax_rate"'),
        ("kwargs.Z", 'inside "config"'),
        ("config.BENIFIT", '"BENEFIT"'),
        ("config.norm_type", "stern_judging", '"kind"'),
        ("mine.py", "nowhere"),
        ("slow.py", "hangs", "line 4"),
        ("sour.py", "line 4", "ZeroDivisionError"),
        ("public_good_env", '"public_goods_env"'),
        ("trader.py", "ZeroDivisionError"),
        ("max_react_turn (and 2 more)", '"max_react_turns"'),
        ("prefill_params.json", "enable_memory", '"often"'),
        ("SIM_SETTINGS.json", '"PersonAgent"'),
        ("steps.yaml", '"num_steps"'),
    ):
        assert sum(all(word in line for word in words) for line in said) == 1, words
    assert "15 errors:" in said


def test_arguments_arrive_in_the_types_that_constructors_ask_for(tmp_path):
    lake = """
        from __future__ import annotations
        from dataclasses import dataclass
        from agentsociety2.agent.base import AgentBase
        from agentsociety2.env.base import EnvBase

        @dataclass
        class Shore:
            length: int = 1

        class Lake(EnvBase):
            def __init__(self, shore: Shore, depths: dict[int, float], boats: int, x: Odd = 1):
                assert (shore, depths, type(boats)) == (Shore(4), {2: 0.5}, int)

        class Rower(AgentBase):
            def __init__(self, id: int, profile: dict, replay_writer=None, oars: int = 2):
                super().__init__(id=id, profile=profile, replay_writer=replay_writer)
                assert (oars, profile["age"]) == (3, 40)
    """
    kwargs = {"shore": {"length": 4}, "depths": {"2": 0.5}, "boats": 2.0}
    given = config({"lake": kwargs}, [("rower", {"oars": 3, "age": 40})])
    write(tmp_path, {"custom/envs/lake.py": lake, "c.json": given})
    checked = folkmoot.modules_validate("c.json")
    assert checked.errors == checked.warnings == []
    errors = errors_of(tmp_path, {"c.json": config({"lake": {"shore": {"lenght": 4}}})})
    assert '"length"' in errors
    assert "kwargs.boats: is missing" in errors


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("[]", "one JSON object"),
        ('{"agents": [\n  {a: 1}]}', "line 2, column 4"),
        ('{"agents": 1, "agents": 2}', '"agents" 2 times'),
        ('{"agents": NaN}', "no finite number"),
        ('{"env_module": [], "agents": []}', '"env_modules"?'),
        (
            '{"agents": [{"agent_id": 1, "agent_type": "x", "kwargs": {"id": 2}}]}',
            "Make them equal",
        ),
        (json.dumps({"agents": config({})["agents"] * 2}), "is also in agents[0]"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, text, cause):
    assert cause in errors_of(tmp_path, {"c.json": text})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_as_an_editor_saves_it(tmp_path, encoding):
    given = config(GAME, [("person_agent", {"name": "王小明 // ,]"})])
    text = "// Mine\r\n" + json.dumps(given, ensure_ascii=False)[:-1] + ", /* end */}"
    (tmp_path / "c.json").write_bytes(text.encode(encoding))
    assert load_experiment("c.json").agents[0].kwargs["name"] == "王小明 // ,]"


def test_a_questionnaire_must_go_to_agents_that_exist(tmp_path):
    asked = "{type: questionnaire, questionnaire_id: q, target_agent_ids: [0, 7], questions: [Q]}"
    steps = f"start_t: 2024-01-01\nsteps: [{asked.replace('Q', '{id: a, prompt: b}')}]"
    assert "no agent has the id 7" in errors_of(
        tmp_path, {"c.json": config(GAME), "steps.yaml": steps}
    )


def test_options_reach_a_parameter_by_any_unique_tail():
    experiment = experiment_of(
        config({**GAME, "public_goods_env": {}}, [("public_goods_agent", {})] * 2)
    )
    changed = experiment.with_values({"BENEFIT": ".5", "ReputationGameEnv.norm_type": "shunning"})
    assert changed.envs[0].kwargs == {"config": {"BENEFIT": 0.5, "norm_type": "shunning"}}
    assert changed.key() != experiment.key()
    for values, cause in (
        ({"BENEFT": 1}, '"BENEFIT"'),
        ({"Z": "1"}, "greater than or equal to 2"),
        ({"num_agents": 2}, "public_goods_env.num_agents or public_goods_agent.num_agents"),
    ):
        with pytest.raises(folkmoot.InputError, match=cause):
            experiment.with_values(values)


def test_another_process_rebuilds_the_modules_unless_their_code_changed(workspace):
    experiment = experiment_of(config({"flea_market_env": {"price": 8}}), workspace)
    code = (
        "import pickle, sys; [made], _ = pickle.load(sys.stdin.buffer).blueprints();"
        "sys.exit(int(made.cls(**made.kwargs).price))"
    )
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(experiment), check=False)
    assert done.returncode == 8
    write(workspace, {"custom/envs/market.py": MARKET.replace("0.2", "0.3")})
    with pytest.raises(folkmoot.InputError, match="changed after it was checked"):
        experiment.blueprints()
    assert experiment_of(experiment.as_config(), workspace).key() != experiment.key()


@pytest.mark.parametrize("start", ["2024", "01/02/2024"])
def test_a_start_that_is_no_iso_time_is_not_guessed(tmp_path, start):
    steps = f"start_t: {start}\nsteps: [{{type: run, num_steps: 1}}]"
    assert "is no ISO time" in errors_of(tmp_path, {"c.json": config(GAME), "steps.yaml": steps})


def test_one_key_leaves_the_other_defaults_and_infinity_spoils_no_json(tmp_path, modules):
    made = "def __init__(self, cap=float('inf'), config={'a': 1, 'b': 2}): pass"
    files = {
        "custom/envs/a.py": world("Pond", made),
        "c.json": config({"pond": {"config": {"a": 5}}}),
    }
    [pond], _ = load_experiment(write(tmp_path, files) / "c.json").blueprints()
    assert pond.kwargs == {"config": {"a": 5, "b": 2}}
    info = json.loads(modules("info", "pond", "--json").out, parse_constant=pytest.fail)
    assert info["parameters"]["cap"]["default"] == "Infinity"


def test_an_agent_with_a_fault_is_not_also_called_missing(tmp_path):
    asked = "{type: questionnaire, questionnaire_id: q, target_agent_ids: [1], questions: [Q]}"
    steps = f"start_t: 2024-01-01\nsteps: [{asked.replace('Q', '{id: a, prompt: b}')}]"
    agents = [{"agent_id": 0, "agent_type": "person_agent"}, {"agent_id": 1}]
    given = json.dumps({"env_modules": [{"module_type": "reputation_game_env"}], "agents": agents})
    said = errors_of(tmp_path, {"c.json": given, "steps.yaml": steps})
    assert "agents[1].agent_type: is missing" in said
    assert "no agent has the id" not in said
