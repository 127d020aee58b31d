import csv
import json
from datetime import UTC, datetime, timedelta
from functools import cache

import numpy as np
import pytest

import folkmoot
from folkmoot.backtest.calibration.comparing import misses
from folkmoot.backtest.calibration.history import history_of
from folkmoot.backtest.calibration.trials import (
    DIMENSIONS,
    DOUBTS,
    Trial,
    cascades_in,
    constants_at,
)
from folkmoot.backtest.result import Measure, Range
from folkmoot.backtest.spread.reading import read_cascades
from folkmoot.cli import main
from folkmoot.core.errors import InputError
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from folkmoot.worlds.platforms.priors import load_priors
from tests.backtest.wordings import verbatim

QUICK = {"trials": 150, "workers": 1}
# In standard deviations from the medians.
PLANTED = {"microblog_delay": 1.5, "microblog_answering": -1.5, "forum_answering": 1.3}
TRUTH = np.zeros(DIMENSIONS)
TRUTH[[list(DOUBTS).index(name) for name in PLANTED]] = list(PLANTED.values())


@cache
def invented():
    """Cascades from runs with known constants, as a user's file would have them."""
    rows = []
    for repeat in range(9000, 9010):
        for kind, found in cascades_in(Trial(TRUTH, repeat), ("microblog", "forum")).items():
            found = found.where(found.sizes >= 2)
            for place in range(min(30, len(found))):
                times, parents = found.tree(place * len(found) // min(30, len(found)))
                tree = {"times": times.tolist(), "parents": parents.tolist()}
                rows.append({"id": f"{kind}{repeat}-{place}", "platform": kind, **tree})
    return rows


def on(platform):
    return [row for row in invented() if row["platform"] == platform]


def read(rows, platform=None, whole_threads=False):
    return history_of("rows", read_cascades(rows), platform, whole_threads)


def command(*words):
    with pytest.raises(SystemExit) as ended:
        main([str(word) for word in words])
    return ended.value.code


def test_it_recovers_known_constants_and_says_which_it_could_not_narrow(tmp_path, capsys):
    file, out = tmp_path / "past.jsonl", tmp_path / "priors.json"
    file.write_text("\n".join(map(json.dumps, invented())))
    assert command("calibrate", file, "--out", out, "--trials", 200, "--workers", 1) == 0

    priors, truth = load_priors(out), constants_at(TRUTH)
    assert (priors.source, priors.cascades) == ("past.jsonl", len(invented()))
    fitted = {each.name: each for each in priors.constants}
    ranges = {name: np.quantile(each.draws, [0.05, 0.95]) for name, each in fitted.items()}
    missed = [name for name, (low, high) in ranges.items() if not low <= truth[name] <= high]
    assert len(missed) <= 2
    for name in PLANTED:
        assert name not in missed
        # Nearer to the truth than to where the prior was.
        ends = truth[name], getattr(Mechanism(), name)
        gaps = np.abs(np.log(np.median(fitted[name].draws) / np.array(ends)))
        assert gaps[0] < gaps[1], name
    assert fitted["forum_answering"].narrowed
    assert not fitted["half_life"].narrowed
    assert "half_life" in capsys.readouterr().out.split("could not narrow these")[1]
    assert out.with_suffix(".html").read_text("utf-8").count("<svg") == 8


def test_a_backtest_on_one_platform_beats_constants_that_were_not_fitted(tmp_path):
    result = folkmoot.backtest_cascades(on("forum"), folds=2, out=tmp_path, lang="zh", **QUICK)
    distance = result.measure("forum.depth.distance").scores
    assert distance["fitted"].mean < distance["unfitted"].mean
    depth = result.measure("forum.depth").scores
    assert depth["fitted"].mean == pytest.approx(depth["real"].mean, rel=0.2)
    assert not any(each.key.startswith("microblog") for each in result.measures)
    assert "真实" in (tmp_path / "forum-virality.svg").read_text("utf-8")


def test_a_spreadsheet_of_posts_is_the_same_history(tmp_path):
    start = datetime(2026, 3, 1, tzinfo=UTC)
    with (tmp_path / "posts.csv").open("w", encoding="utf-8-sig", newline="") as file:
        rows = csv.writer(file, delimiter=";")
        rows.writerow(["Comment ID", "Parent ID", "Created at"])
        for row in on("forum"):
            for post, (time, parent) in enumerate(zip(row["times"], row["parents"], strict=True)):
                above = f"{row['id']}.{parent}" if post else ""
                rows.writerow([f"{row['id']}.{post}", above, start + timedelta(minutes=time)])
    (saved,), (clean,) = read(tmp_path / "posts.csv", "forum").samples, read(on("forum")).samples
    assert saved.selection == clean.selection
    assert saved.selection.summary(saved.shapes) == pytest.approx(
        clean.selection.summary(clean.shapes)
    )


def test_the_selection_is_read_from_the_history():
    rows = [{"id": n, "times": [0, 5, 50, 300 + n], "platform": "Reddit"} for n in range(25)]
    history = read(rows)
    chosen = history.samples[0].selection
    assert (chosen.kind, chosen.trees, chosen.least_size, chosen.least_early) == (
        ("forum", False, 4, 3)
    )
    assert any("depth and virality were not compared" in note.en for note in history.notes)


def test_of_cascades_too_large_for_the_trials_only_the_timing_counts():
    history = read([{"id": n, "times": list(range(300))} for n in range(20)])
    assert (history.samples[0].selection.kind, history.samples[0].selection.sized) == (
        ("reposts", False)
    )
    assert [note for note in history.notes if "--platform forum" in note.en]


def test_a_fit_says_where_it_misses():
    def size(fitted):
        scores = {"fitted": fitted, "real": Range(mean=10, low=9, high=11)}
        return Measure(key="size", name=verbatim("Size"), scores=scores)

    near, far = Range(mean=12, low=10.5, high=13), Range(mean=5, low=4, high=6)
    (note,) = misses([size(near), size(far)])
    assert note.en == "The fit misses here. Size: 5.00 simulated, against 10.0."


def test_whole_threads_are_cut_into_the_trees_under_their_comments():
    thread = {"times": [0, 10, 20, 25, 90], "parents": [-1, 0, 0, 1, 3]}
    (sample,) = read([{"id": n, **thread} for n in range(20)], "forum", True).samples
    assert sample.shapes[["size", "depth", "early"]][:2].tolist() == [(3, 2, 2), (1, 0, 1)]
    assert len(set(sample.groups)) == 20


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "too little"),
        ({"whole_threads": True}, "parent of each post"),
        ({"out": "past.json"}, "holds something else"),
        ({"out": "priors"}, "ends in .json"),
        ({"out": "page.json"}, "would overwrite"),
    ],
)
def test_bad_input_is_refused_before_any_run(tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.html").write_text("mine")
    (tmp_path / "past.json").write_text(text := '[{"id": "a", "times": [0, 3]}]')
    with pytest.raises(InputError, match=cause):
        folkmoot.calibrate("past.json", **options)
    assert (tmp_path / "past.json").read_text() == text
