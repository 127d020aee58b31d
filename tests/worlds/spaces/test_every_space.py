"""What holds of all six: the peer's interface, questions, saved state, parameters and metrics."""

import asyncio
import inspect
import json
import math
from pathlib import Path

import pytest

from folkmoot.registry import get_env_module_class
from folkmoot.worlds.builtin.spaces.economy import EconomySpace
from folkmoot.worlds.builtin.spaces.events import EventSpace
from folkmoot.worlds.builtin.spaces.media.space import SocialMediaSpace
from folkmoot.worlds.builtin.spaces.messages import SimpleSocialSpace
from folkmoot.worlds.builtin.spaces.notice import GlobalInformationEnv
from folkmoot.worlds.builtin.spaces.weather import WeatherEnvironment
from folkmoot.worlds.modules.attributes import snapshot
from folkmoot.worlds.modules.building import Blueprint
from folkmoot.worlds.modules.config.loading import load_experiment
from folkmoot.worlds.modules.running.playing import play
from folkmoot.worlds.modules.tools import ReadOnlyError, read_only
from tests.needs import outside_data
from tests.worlds.spaces.visits import ByHand, lived

ROOT = Path(__file__).parents[3]
PAIRS = [(1, "Ines"), (2, "Tom")]
USED = {
    SimpleSocialSpace: ({"agent_id_name_pairs": PAIRS}, "send_message", (2, 1, "Hello")),
    SocialMediaSpace: ({"agent_id_name_pairs": PAIRS}, "create_post", (2, "Hello")),
    GlobalInformationEnv: ({}, "set", ("A storm is coming",)),
    EconomySpace: ({"persons": [{"id": 1}]}, "add_person_currency", (1, 5)),
    EventSpace: ({}, "start_event", (1, "work", "A shift", 60)),
    WeatherEnvironment: ({}, "change_weather", ("rainy", 4)),
}
"""Parameters, and a call that leaves something for person 1 to see."""
RUNS = [
    *((space, {}) for space in USED if space is not GlobalInformationEnv),
    (GlobalInformationEnv, {"prompt": "News"}),
    (SocialMediaSpace, {"num_users": 300}),
]


def used(space):
    parameters, tool, arguments = USED[space]
    getattr(hand := ByHand(space(**parameters)), tool)(*arguments)
    return hand.game


def readings(world):
    return [
        asyncio.run(tool.function(world, *(_filler(p) for p in tool.parameters if p.required)))
        for tool in world.tools().values()
        if tool.readonly
    ]


def _filler(parameter):
    return "Hello" if parameter.annotation is str else 1


def result(run):
    return run.model_dump_json(exclude={"seconds"})


@pytest.mark.parametrize("space", USED)
def test_it_has_the_peers_parameters_and_tools(space):
    catalogue = outside_data("agentsociety/catalog.json")
    peer = json.loads(catalogue.read_text("utf-8"))["env_modules"][space.__name__]
    assert {each["name"] for each in peer["parameters"]} <= set(inspect.signature(space).parameters)
    for name, theirs in peer["tools"].items():
        ours, wanted = space.tools()[name], [each["name"] for each in theirs["parameters"]]
        assert (ours.readonly, ours.kind) == (theirs["readonly"], theirs["kind"])
        assert [each.name for each in ours.parameters][: len(wanted)] == wanted
        needed = {each["name"] for each in theirs["parameters"] if each["required"]}
        assert {each.name for each in ours.parameters if each.required} <= needed


@pytest.mark.parametrize("space", USED)
def test_a_question_reads_everything_and_leaves_no_trace(space):
    world = used(space)
    before = snapshot([world])
    with read_only():
        assert readings(world) != readings(ByHand(space(**USED[space][0])).game)
        for tool in (each for each in world.tools().values() if not each.readonly):
            with pytest.raises(ReadOnlyError):
                asyncio.run(tool.function(world))
    assert snapshot([world]) == before


@pytest.mark.parametrize("space", USED)
def test_it_is_restored_from_its_workspace(space, tmp_path):
    world = used(space)
    asyncio.run(world.to_workspace(tmp_path))
    assert readings(asyncio.run(space.from_workspace(tmp_path))) == readings(world)


@pytest.mark.parametrize(("space", "parameters"), RUNS)
def test_a_run_that_is_cut_goes_on_to_the_same_result(space, parameters, tmp_path):
    def cut(done):
        if done == 7:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        lived(space, parameters, folder=tmp_path, on_step=cut, save_seconds=0)
    stepped = []
    resumed = lived(space, parameters, folder=tmp_path, on_step=stepped.append)
    assert stepped[0] > 1
    assert result(resumed) == result(lived(space, parameters))


@pytest.mark.parametrize(("space", "parameters"), RUNS)
def test_minds_move_its_metrics_and_the_page_names_them(space, parameters):
    run = lived(space, parameters, steps=24)
    lead = next(iter(run.curves.values()))
    assert math.isfinite(lead[-1])
    assert len(set(lead)) > 1
    assert not [note for note in run.notes if "refused" in note]
    page = (ROOT / "docs" / "worlds.md").read_text("utf-8").partition("\n## Spaces\n")[2]
    names = [*run.metrics, *space.tools(), *inspect.signature(space).parameters]
    assert not [n for n in names if f"`{n}`" not in page and not n.startswith("time_")]


@pytest.mark.parametrize("space", [s for s in USED if s is not GlobalInformationEnv])
def test_repeats_differ(space):
    assert lived(space).curves != lived(space, repeat=1).curves


@pytest.mark.parametrize(
    ("space", "parameters"),
    [
        (SimpleSocialSpace, {"agent_id_name_pairs": [(9, "Noor")]}),
        (GlobalInformationEnv, {"prompt": "News"}),
        (EconomySpace, {"persons": [{"id": 0, "currency": 5}]}),
        (EconomySpace, {"persons": [{"id": 0, "income": 300}]}),
        (EconomySpace, {"persons": [{"id": 0, "consumption": 10}]}),
        (EventSpace, {"allowed_event_types": ["work", "fishing"]}),
        (WeatherEnvironment, {"weather": "rainy"}),
        (WeatherEnvironment, {"temperature": -5}),
        (WeatherEnvironment, {"changes_per_day": 100}),
        (SocialMediaSpace, {"feed_source": "following"}),
        (SocialMediaSpace, {"recommendation_algorithm": "chronological"}),
        (SocialMediaSpace, {"polarization_mode": "follow_community"}),
        (SocialMediaSpace, {"posts": {1: {"author_id": 9, "content": "First"}}}),
        (SocialMediaSpace, {"follows": {0: [1]}}),
    ],
)
def test_a_parameter_changes_the_run(space, parameters):
    assert lived(space, parameters).curves != lived(space).curves


@pytest.mark.parametrize("name", ["social_media", "town"])
def test_an_example_runs(name):
    experiment = load_experiment(ROOT / "examples" / "worlds" / name / "init_config.json")
    envs, agents = (
        [Blueprint(each.load(), each.arguments()) for each in modules]
        for modules in (experiment.envs, experiment.agents)
    )
    assert all(get_env_module_class(each.cls.__name__) in USED for each in envs)
    assert sum(play(envs, agents, 4).tool_calls.values()) >= len(agents)
