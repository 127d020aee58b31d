"""A user's own world gives the known results on stern judging."""

import shutil
from pathlib import Path

import pytest

import folkmoot

GOSSIP = Path(__file__).parents[3] / "examples" / "worlds" / "gossip"


@pytest.fixture
def config(tmp_path):
    return shutil.copytree(GOSSIP, tmp_path / "gossip") / "init_config.json"


def test_stern_judging_works_in_public_and_collapses_in_private(config, tmp_path):
    sweep = {"norm": ["stern_judging", "simple_standing"], "views": ["public", "private"]}
    results = folkmoot.simulate_world(
        config, out=tmp_path / "out", steps=120, repeats=3, sweep=sweep, workers=1
    )

    def mean(metric, norm, views):
        return results.metrics[metric][f"norm={norm}, views={views}"].mean

    slip = error = 0.02
    good_after_good = (1 - slip) * (1 - error) + slip * error
    good = (1 - error) / (2 - good_after_good - error)
    for norm in sweep["norm"]:
        assert mean("cooperation", norm, "public") == pytest.approx(good * (1 - slip), abs=0.015)
    assert mean("good_share", "stern_judging", "private") == pytest.approx(0.5, abs=0.03)
    assert mean("good_share", "simple_standing", "private") > 0.9
    assert "not clearly above norm=simple_standing, views=public" in results.answer
    assert [(each.arm, each.agrees) for each in results.expected] == [
        ("norm=stern_judging, views=public", True),
        ("norm=stern_judging, views=private", True),
    ]
    assert results.acted_by == {}
