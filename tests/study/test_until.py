"""Stopping when the answer is known."""

import json
import shutil

import numpy as np
import pytest

import folkmoot
from benchmarks.stopping import RULES, stops
from folkmoot.core.errors import InputError
from folkmoot.core.progress import Silent
from folkmoot.study.results import measured
from folkmoot.study.running import run_study
from folkmoot.study.sequential import chance, critical, surely_rarer
from folkmoot.study.stopping import stopping
from tests.commands.driving import answer, command, files_of, study_arguments
from tests.study.drafts import draft, hand_written, with_arms
from tests.worlds.studies.drift import drift_config

SIZE = {"crowd": 300, "rounds": 12, "repeats": 100}
UNEQUAL = draft("warm", 0.8), draft("cold", -0.6)
EQUAL = draft("one", 0.8), draft("two", 0.8)


def config(folder, *arms, **changes):
    (folder / "ferry.toml").write_text(hand_written(*arms, size=SIZE, **changes), "utf-8")
    return folder / "ferry.toml"


def said(results):
    return " ".join(claim.text for claim in results.claims)


def test_equal_arms_seldom_differ_however_often_one_looks_unlike_with_the_plain_test():
    differences = np.random.default_rng(0).standard_normal((2000, 500))
    ours, naive = ((stops(differences, rule) > 0).mean() for rule in RULES.values())
    assert 0.005 < ours < 0.05 < 0.2 < naive


@pytest.mark.parametrize("count", [6, 10, 100, 100_000])
def test_the_interval_ends_where_the_test_turns(count):
    assert chance(count, critical(count, 0.05)) == pytest.approx(0.05)


def test_a_lead_that_is_just_steady_is_seldom_given_up():
    def given_up(share):
        wins = (np.random.default_rng(0).random((500, 100)) < share).cumsum(axis=1)
        looks = range(10, 101, 10)
        return np.mean([any(surely_rarer(w[n - 1], n, 0.75, 0.05) for n in looks) for w in wins])

    assert given_up(0.75) < 0.05 < 0.9 < given_up(0.5)


def test_a_clear_winner_stops_early_with_the_wider_intervals_and_verifies(tmp_path):
    file, out = config(tmp_path, *UNEQUAL), tmp_path / "study"
    results = folkmoot.simulate(file, out=out, until="decided", workers=1)
    stop = results.stopping
    assert (stop.reason, stop.cap, results.decision.winner) == ("decided", 100, "warm")
    assert stop.repeats == results.settings["repeats"] < 50
    assert f"stopped after {stop.repeats} of at most 100 repeats" in said(results)
    warm, baseline = (np.array(results.metrics["margin"][a].runs) for a in ("warm", "baseline"))
    lead = next(c for c in results.contrasts if (c.metric, c.arm) == ("margin", "warm"))
    error = (warm - baseline).std(ddof=1) / np.sqrt(stop.repeats)
    assert lead.high - lead.mean == pytest.approx(critical(stop.repeats, 0.05) * error)
    assert folkmoot.verify(out) == []

    before = files_of(out)
    folkmoot.simulate(file, out=out, until="decided", workers=1)
    folkmoot.simulate(out / "scenario.toml", out=out, workers=1)
    assert files_of(out) == before

    fixed = folkmoot.simulate(file, out=out, repeats=stop.repeats, workers=1)
    assert (fixed.stopping, fixed.metrics) == (None, results.metrics)
    plain = next(c for c in fixed.contrasts if (c.metric, c.arm) == ("margin", "warm"))
    assert lead.low < plain.low < plain.high < lead.high
    assert folkmoot.verify(out) == []
    assert folkmoot.verify(out / "earlier" / "1") == []


class Interrupting(Silent):
    def advance(self, task, done, total):
        if done == 37:
            raise KeyboardInterrupt


def test_it_stops_at_the_same_repeat_with_workers_a_resume_or_runs_to_spare(tmp_path):
    def outcome(folder, **options):
        return measured(run_study(tmp_path / folder, case, **options)) | {"seconds": None}

    case = with_arms(*EQUAL, size=SIZE | {"until": "decided"})
    straight = outcome("straight")
    assert straight["stopping"]["reason"] == "tied"
    assert straight["decision"]["verdict"] == "too_close"
    repeats = straight["stopping"]["repeats"]
    assert 10 < repeats < 100
    with pytest.raises(KeyboardInterrupt):
        outcome("resumed", progress=Interrupting())
    assert "unfinished" in folkmoot.verify(tmp_path / "resumed")[0]
    assert outcome("resumed", workers=2) == straight
    shutil.copytree(tmp_path / "straight", tmp_path / "spare")
    run_study(tmp_path / "spare", with_arms(*EQUAL, size=SIZE | {"repeats": repeats + 15}))
    assert outcome("spare") == straight


def test_a_finer_margin_takes_more_repeats(tmp_path):
    wide, fine = (
        stopping(run_study(tmp_path, with_arms(UNEQUAL[0], size=SIZE | {"until": margin})))
        for margin in (0.2, 0.02)
    )
    assert (wide.reason, fine.reason) == ("narrow", "narrow")
    assert wide.repeats < fine.repeats
    assert fine.margin <= 0.02 < wide.margin


def test_with_no_arms_the_mean_is_watched_and_the_cap_is_told_in_chinese(tmp_path):
    file, out = config(tmp_path, language="zh"), tmp_path / "study"
    results = folkmoot.simulate(file, out=out, until="０.００１", repeats=12, workers=1)
    stop = results.stopping
    assert (stop.reason, stop.repeats) == ("cap", 12)
    assert stop.mean.high - stop.mean.mean == pytest.approx(stop.margin)
    assert "已达上限12次" in said(results)
    assert "正负0.1个百分点" in said(results)
    assert f"{abs(100 * stop.mean.high):.1f}）；此处括号内" in said(results)
    with pytest.raises(InputError, match="needs something to compare"):
        folkmoot.simulate(out / "scenario.toml", out=out, until="decided")
    assert folkmoot.verify(out) == []
    eased = folkmoot.simulate(out / "scenario.toml", out=out, until=0.9, workers=1)
    assert (eased.stopping.reason, eased.stopping.repeats) == ("narrow", 10)


def test_the_command_stops_a_study_from_documents(tmp_path):
    arguments = [*study_arguments(tmp_path), "--until", "0.9"]
    arguments[arguments.index("--repeats") + 1] = 40
    assert "Stopped after 10 of at most 40 repeats: narrow enough" in command(*arguments).stdout
    assert json.loads((tmp_path / "results.json").read_bytes())["stopping"]["until"] == 0.9


def test_a_world_goes_on_from_its_cap_to_a_decision(tmp_path):
    file, out = drift_config(tmp_path / "workspace"), tmp_path / "study"
    options = {"steps": 4, "until": "decided", "workers": 1}
    options["arms"] = {"pushed": {"push": 0.12, "noise": 1.5}}
    capped = folkmoot.simulate(file, out=out, repeats=10, **options)
    assert capped.stopping.reason == "cap"
    assert "cap of 10 repeats with the comparison still undecided" in said(capped)
    results = folkmoot.simulate(file, out=out, **options)
    assert (results.stopping.reason, results.stopping.metric) == ("decided", "place")
    assert 10 < results.stopping.repeats == results.settings["repeats"] < 200
    assert results.contrasts[0].low > 0
    assert folkmoot.verify(out) == []
    before = files_of(out)
    folkmoot.simulate(file, out=out, **options)
    assert files_of(out) == before


def test_a_world_watches_the_metric_that_it_leads_with(tmp_path):
    file, out = drift_config(tmp_path / "workspace"), tmp_path / "study"
    options = "--steps", 4, "--until", 0.3, "--metric", "ahead", "--workers", 1
    stop = answer("simulate", file, "--out", out, *options)["stopping"]
    assert (stop["reason"], stop["metric"]) == ("narrow", "ahead")
    assert stop["mean"]["low"] < 0.5 < stop["mean"]["high"] < stop["mean"]["low"] + 0.6
    assert folkmoot.verify(out) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"until": "soon"}, "Give decided, or a margin"),
        ({"until": 0}, "Give decided, or a margin"),
        ({"until": "nan"}, "Give decided, or a margin"),
        ({"until": 2}, "--until.*between 0 and 1"),
        ({"until": "decided"}, "needs something to compare"),
        ({"until": 0.01, "repeats": 5}, "Give --repeats 10 or more"),
    ],
)
def test_an_aim_that_cannot_be_met_is_refused_before_any_work(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        folkmoot.simulate(config(tmp_path), out=tmp_path / "study", **options)
    assert not (tmp_path / "study").exists()
