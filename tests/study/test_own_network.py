import shutil

import numpy as np
import pytest

import folkmoot
from folkmoot import InputError
from folkmoot.crowd.follows.measures import edges_of
from folkmoot.store.study import open_study
from folkmoot.study.replay import replay
from folkmoot.study.runs import load_study
from folkmoot.worlds.platforms.scenario_file import load_scenario
from tests.platforms.scenarios import EXAMPLE, numbers, town

PEOPLE = 120
SEGMENTS = town().segments
SMALL = {"rounds": 12, "repeats": 3, "workers": 1}


def write_graph(folder, step=1):
    """A ring, on which account 0 also follows thirty more. Half are in the first segment."""
    ring = [(a, (a + step * k) % PEOPLE) for a in range(PEOPLE) for k in (1, 2, 3)]
    rows = [*ring, *((0, b) for b in range(40, 70)), ring[0], (5, 5)]
    (folder / "ties.csv").write_text("".join(f"u{a},u{b}\n" for a, b in rows))
    places = [0 if a < 60 else 1 + a % (len(SEGMENTS) - 1) for a in range(PEOPLE)]
    groups = "".join(f"u{a}\t{SEGMENTS[place].name}\n" for a, place in enumerate(places))
    (folder / "groups.tsv").write_text(groups)
    return {"follows": folder / "ties.csv", "groups": folder / "groups.tsv"}


def baseline(folder):
    with open_study(folder / "study.db") as store:
        return load_study(store).baseline


def config_with(folder, network):
    config = folder / "scenario.toml"
    config.write_text(f"{EXAMPLE.read_text(encoding='utf-8')}\n[network]\n{network}\n", "utf-8")
    return config


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    """Made by two workers, and then parted from the files that it was made from."""
    home, elsewhere = tmp_path_factory.mktemp("home"), tmp_path_factory.mktemp("away") / "study"
    folkmoot.simulate(EXAMPLE, out=home / "study", **write_graph(home), **SMALL | {"workers": 2})
    shutil.move(home / "study", elsewhere)
    shutil.rmtree(home)
    return elsewhere


@pytest.fixture
def study(moved, tmp_path):
    return shutil.copytree(moved, tmp_path / "study")


def test_the_crowd_is_the_graph_and_its_groups(moved):
    runs = baseline(moved)
    assert {outcome.segment_sizes[0] for outcome in runs.outcomes} == {60}
    assert (runs.scenario.size.crowd, runs.scenario.segments[0].share) == (PEOPLE, 0.5)
    followers, followed = edges_of(replay(runs, 0, rounds=0).world.accounts.follows[:PEOPLE])
    assert sorted(np.bincount(followers)) == [3] * (PEOPLE - 1) + [20]
    assert np.mean(followed[followers < 60] < 60) > 0.85


def test_a_moved_study_is_whole(study):
    runs = baseline(study)
    assert numbers(replay(runs, 1).outcome()) == numbers(runs.outcomes[1])
    assert folkmoot.verify(study) == []
    assert folkmoot.interview(study, 7, "What did you read?", model="mock").answer
    assert folkmoot.principal_mind(study, town().principals[0].id)
    folkmoot.simulate(study / "scenario.toml", out=study, repeats=4, workers=1)
    assert baseline(study).series == runs.series
    assert folkmoot.verify(study / "earlier" / "1") == []
    folkmoot.simulate(study / "earlier" / "1" / "scenario.toml", out=study / "copy", workers=1)
    assert baseline(study / "copy").series == runs.series


def test_the_report_says_whose_graph_it_was_and_what_was_done(moved):
    report = (moved / "report.md").read_text(encoding="utf-8").replace("\\", "")
    for said in (
        "ties.csv: 120 accounts and 390 follows",
        "the first account was taken to follow the second",
        "repeated a follow (1)",
        "followed itself (1)",
        "accounts with more (1) each run picks that many; it keeps 97% of all follows",
    ):
        assert said in report


@pytest.mark.parametrize("change", [{"direction": "backward"}, {"groups": None}, {"step": 5}])
def test_another_graph_gives_other_runs(study, tmp_path, change):
    before, options = baseline(study), dict(change)
    options = write_graph(tmp_path, options.pop("step", 1)) | options
    folkmoot.simulate(study / "scenario.toml", out=study, workers=1, **options)
    after = baseline(study)
    assert after.series != before.series
    assert numbers(after.outcomes[0]) != numbers(before.outcomes[0])


def test_a_scenario_names_its_edge_list_and_an_edit_to_that_is_seen(moved, tmp_path):
    write_graph(tmp_path)
    config, out = config_with(tmp_path, 'file = "ties.csv"\ngroups = "groups.tsv"'), tmp_path / "o"
    folkmoot.simulate(config, out=out, **SMALL)
    assert baseline(out).series == baseline(moved).series
    write_graph(tmp_path, step=5)
    folkmoot.simulate(config, out=out, **SMALL)
    assert baseline(out).series != baseline(moved).series
    assert (out / load_scenario(out / "scenario.toml").network.file).is_file()


def test_what_cannot_be_used_is_refused(study, tmp_path):
    files, out = write_graph(tmp_path), tmp_path / "out"
    with pytest.raises(InputError, match="made of the 120 accounts"):
        folkmoot.simulate(EXAMPLE, out=out, crowd=500, **files)
    with pytest.raises(InputError, match="go with --follows"):
        folkmoot.simulate(EXAMPLE, out=out, groups=files["groups"])
    for group, fault in (("trader", 'did you mean "traders"'), ("traders", 'segment "families"')):
        files["groups"].write_text(f"account,group\nu1,{group}\n")
        with pytest.raises(InputError, match=fault):
            folkmoot.simulate(EXAMPLE, out=out, **files)
    (tmp_path / "inner").mkdir()
    with pytest.raises(InputError, match="outside the scenario's folder"):
        folkmoot.simulate(config_with(tmp_path / "inner", 'file = "../ties.csv"'), out=out)

    file = study / "scenario.toml"
    text = file.read_text(encoding="utf-8")
    file.write_text(text.replace("crowd = 120", "crowd = 500"), encoding="utf-8")
    with pytest.raises(InputError, match="made of the 120 accounts"):
        folkmoot.simulate(file, out=study)
    file.write_text(text, encoding="utf-8")
    next((study / "follows").iterdir()).write_bytes(b"?")
    with pytest.raises(InputError, match="has been altered"):
        folkmoot.simulate(file, out=study)
