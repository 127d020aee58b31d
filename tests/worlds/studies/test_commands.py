"""The command line on a world."""

import json

import pytest

import folkmoot
from folkmoot.study.worlds.sweeps import swept_values
from tests.commands.driving import SCENARIO, files_of
from tests.worlds.studies.drift import drift_config


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1, 2，5,", ["1", "2", "5"]),
        ("0:0.3:0.1", ["0", "0.1", "0.2", "0.3"]),
        ("30:10:-10", ["30", "20", "10"]),
        ("-1..1", ["-1", "0", "1"]),
        ('["a,b", [1], true]', ["a,b", "[1]", "true"]),
    ],
)
def test_the_ways_to_write_a_sweep(text, values):
    assert swept_values("key", text) == values


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "Give --steps N"),
        ("--steps 0", "Give 1 or more"),
        ("--steps many", "whole number, or a steps file"),
        ("--steps 2 --repeats 0", "--repeats is 0"),
        ("--steps 2 --seed -1", "--seed is -1"),
        ("--steps 2 --workers 0", "--workers is 0"),
        ("--steps 2 --set psuh=1", 'Did you mean "push"'),
        ("--steps 2 --set push=far", "should be a number"),
        ("--steps 2 --arm push=1", "names no arm"),
        ("--steps 2 --arm baseline.push=1", "Give this arm another name"),
        ("--steps 2 --arm a/b.push=1", "cannot name an arm"),
        ("--steps 2 --sweep push", "--sweep"),
        ("--steps 2 --sweep push=", "has no values"),
        ("--steps 2 --sweep push=1,1", "a value twice"),
        ("--steps 2 --sweep push=1,far", "should be a number"),
        ("--steps 2 --sweep push=1:0:1", "never lead"),
        ("--steps 2 --sweep push=0.1..0.5", "needs a step"),
        ("--steps 2 --sweep push=0:1:1e-9", "larger steps"),
        ("--steps 2 --sweep push=1..40 --sweep noise=1..40", "1600 points"),
        ("--steps 2 --sweep push=1 --sweep push=2", "swept twice"),
        ("--steps 2 --sweep push=1 --sweep noise=1 --sweep label=a", "Sweep two"),
        ("--steps 2 --sweep push=1,2 --arm a.push=3", "two values"),
        ("--steps 2 --crowd 9", "--crowd is for a scenario"),
        ("--steps 2 --variant sorry=Sorry", "--variant is for a scenario"),
    ],
)
def test_a_bad_option_is_named_before_anything_is_written(config, tmp_path, cli, options, message):
    said = cli("simulate", config, "--out", tmp_path / "study", *options.split(), status=2)
    assert message in said.err
    assert not (tmp_path / "study").exists()


@pytest.mark.parametrize(
    ("change", "where"),
    [("--sweep noise=1,-1,-2", "noise=-1 (and 1 more)"), ("--set noise=-1", "values that you set")],
)
def test_a_value_that_the_world_refuses_stops_all_beforehand(config, tmp_path, cli, change, where):
    options = ("--steps", 2, "--workers", 1, *change.split())
    said = cli("simulate", config, "--out", tmp_path / "out", *options, status=2)
    for words in ("drift.py", "noise is below zero", where):
        assert words in said.err
    assert not (tmp_path / "out").exists()


def test_a_scenario_takes_no_sweep(tmp_path, cli):
    said = cli("simulate", SCENARIO, "--out", tmp_path, "--sweep", "activity=0,1", status=2)
    assert "--sweep is for an init_config.json" in said.err


def test_an_unknown_metric_loses_nothing(config, study, cli):
    before = (study / "results.json").read_bytes()
    options = ("--steps", 10, "--repeats", 4, "--arm", "calm.noise=0.5", "--sweep", "push=0..2")
    said = cli("simulate", config, "--out", study, *options, "--metric", "palce", status=2)
    assert 'Did you mean "place"' in said.err
    assert (study / "results.json").read_bytes() == before
    assert folkmoot.verify(study) == []


@pytest.mark.parametrize(
    "command",
    [
        "cast",
        "interview Ana Why?",
        "survey Why? --option a --option b",
        "ask Why?",
        "search why",
        "search why --origin simulated",
        "actions",
        "write --model openai:any",
    ],
)
def test_a_command_for_scenarios_says_so(study, cli, command, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    before, (name, *rest) = files_of(study), command.split()
    assert "needs one of a scenario" in cli(name, study, *rest, status=2).err
    assert before.items() <= files_of(study).items()


def test_a_sweeps_chart_names_each_arm(study):
    assert ">calm<" in (study / "charts" / "sweep-place.svg").read_text("utf-8")


def test_a_key_among_the_parameters_is_never_stored(cli, tmp_path):
    config = drift_config(tmp_path)
    written = json.loads(config.read_text("utf-8"))
    written["agents"][0] = {
        "agent_id": 1,
        "agent_type": "person_agent",
        "kwargs": {"id": 1, "profile": {"name": "Al", "api_key": "sk-planted"}},
    }
    config.write_text(json.dumps(written), "utf-8")
    said = cli(
        "simulate", config, "--steps", 1, "--repeats", 1, "--out", tmp_path / "out", status=2
    )
    assert not (tmp_path / "out").exists()
    assert "person_agent is given a key or a password in api_key" in said.err
    assert "sk-planted" not in said.err
