"""Citing and checking the report on a world."""

import csv
import re
import sqlite3
import zlib
from contextlib import closing

import pytest

import folkmoot
from folkmoot.study.worlds.outcome import unpack_outcome
from tests.commands.driving import EXAMPLES
from tests.worlds.studies.drift import SIZE, VARIED

HOSTILE = '=<img src=x onerror="alert(1)">|[a](b)'


def test_every_claim_resolves_in_a_moved_study(study, swept):
    assert folkmoot.verify(study) == []
    cites = {cite for claim in swept[1].claims for cite in claim.cites}
    assert {folkmoot.cite(study, each).origin for each in cites} == {"simulated", "inferred"}
    assert "Track record: no world" in (study / "report.md").read_text("utf-8")
    assert "place" in folkmoot.cite(study, "sim 1").text
    assert "+20" in folkmoot.cite(study, "dif-push-2.baseline.place").text
    for wrong in ("est-nobody.place", "est-calm", "ans-calm.0.0", "cfg-arm.x", "sim 999", ""):
        with pytest.raises(folkmoot.InputError, match="Nothing in"):
            folkmoot.cite(study, wrong)


@pytest.mark.parametrize(
    "file", ["report.md", "report.html", "results.json", "runs.csv", "charts/sweep-place.svg"]
)
def test_an_altered_file_fails(study, cli, file):
    (study / file).write_text((study / file).read_text("utf-8").replace("2", "3"), "utf-8")
    said = cli("verify", study, status=1)
    assert file in said.out + said.err


def alter_runs(folder, change):
    with closing(sqlite3.connect(folder / "study.db")) as store, store:
        query = "SELECT series, outcome FROM runs WHERE repeat = 0"
        for series, packed in store.execute(query).fetchall():
            store.execute(
                "UPDATE runs SET outcome = ? WHERE series = ? AND repeat = 0",
                (change(packed), series),
            )


def raised(packed):
    outcome = unpack_outcome(packed)
    metrics = {name: value + 1 for name, value in outcome.metrics.items()}
    return outcome.model_copy(update={"metrics": metrics}).packed()


def test_altered_runs_fail(study):
    alter_runs(study, raised)
    assert any("does not follow from the stored runs" in each for each in folkmoot.verify(study))
    alter_runs(study, lambda _: zlib.compress(b"{}"))
    assert "damaged" in folkmoot.verify(study)[0]


def test_a_built_in_world_is_played_again(tmp_path):
    config = EXAMPLES / "worlds" / "prisoners_dilemma" / "init_config.json"
    folkmoot.simulate_world(config, out=tmp_path, metrics=["payoff"], **SIZE)
    assert folkmoot.verify(tmp_path) == []
    alter_runs(tmp_path, raised)
    assert any("does not replay" in each for each in folkmoot.verify(tmp_path))


def test_chinese_has_the_same_numbers_and_none_of_our_english(config, study, swept):
    results = folkmoot.simulate_world(config, out=study, lang="zh", **SIZE, **VARIED)
    assert results.metrics == swept[1].metrics
    assert "时最高" in results.answer
    words = {w for claim in results.claims for w in re.findall(r"[a-zA-Z_]{3,}", claim.text)}
    names = {"place", "ahead", "push", "noise", "label", "calm", "baseline", "observer_agent"}
    assert words <= names | {"repeats"}
    assert not (study / "earlier").exists()
    assert folkmoot.cite(study, "设定1").id == "cfg-study"
    assert folkmoot.verify(study) == []


def test_text_stays_text_and_ticks_are_plain_numbers(config, tmp_path):
    options = {"settings": {"label": HOSTILE}, "sweep": {"push": [-1, 25]}}
    folkmoot.simulate_world(config, out=tmp_path, **SIZE, **options)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<img" not in page
    assert "&lt;img" in page
    assert not re.search(r">[\d.]+e\+\d<", page)
    head, *rows = csv.reader((tmp_path / "runs.csv").read_text("utf-8").splitlines())
    assert head[3] == f"'{HOSTILE}"
    assert "-1" in [row[2] for row in rows]
    assert folkmoot.verify(tmp_path) == []


def test_a_run_that_diverges_gives_no_value(config, tmp_path):
    results = folkmoot.simulate_world(config, out=tmp_path, arms={"wild": {"noise": 1e300}}, **SIZE)
    assert list(results.metrics["place"]) == ["baseline"]
    assert "wild: no value" in " ".join(claim.text for claim in results.claims)
    assert folkmoot.verify(tmp_path) == []
