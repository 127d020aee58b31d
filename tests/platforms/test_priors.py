import json

import pytest

import folkmoot
from folkmoot.core.errors import InputError
from folkmoot.store.study import open_study
from folkmoot.study.runs import load_runs
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from folkmoot.worlds.platforms.priors import (
    ASSUMED,
    dump_priors,
    load_priors,
    pinned,
    shipped_priors,
)
from folkmoot.worlds.platforms.scenario import Priors
from folkmoot.worlds.platforms.scenario_file import dump_scenario, load_scenario, parse_scenario
from tests.platforms.scenarios import EXAMPLE, gains, replaced, runs, town

SMALL = {"crowd": 300, "rounds": 12, "repeats": 4, "workers": 1}
PAIRS = Priors(
    source="our forum",
    cascades=120,
    constants=[
        {"name": "visits", "draws": [2, 30]},
        {"name": "posting", "draws": [0.5, 0.01], "narrowed": False},
    ],
)


def with_priors(priors):
    return replaced(town(300, 12), priors=priors.model_dump())


def drawn(outcomes, *names):
    return {tuple(each.assumptions[f"mechanism.{name}"] for name in names) for each in outcomes}


def test_a_repeat_takes_one_whole_draw_and_redraws_the_other_constants():
    outcomes = runs(with_priors(PAIRS), 12)
    assert drawn(outcomes, "visits", "posting") == {(2, 0.5), (30, 0.01)}
    assert len(drawn(outcomes, "persuasion")) == 12


def test_the_priors_that_ship_are_fitted_credited_and_used_by_default():
    shipped = shipped_priors()
    assert shipped.cascades
    assert "Zubiaga" in shipped.credit
    names = [each.name for each in shipped.constants]
    whole_draws = set(zip(*(each.draws for each in shipped.constants), strict=True))
    assert len(whole_draws) >= 100
    assert drawn(runs(town(300, 12), 5), *names) <= whole_draws


def test_the_priors_change_the_runs():
    quiet, busy = (with_priors(pinned({"visits": visits})) for visits in (3, 20))
    assert (gains(quiet, busy, "actions", 3) > 0).all()


def test_with_nothing_fitted_each_constant_lies_around_its_median():
    for (visits,) in drawn(runs(with_priors(ASSUMED), 5), "visits"):
        assert 0.4 < visits / Mechanism().visits < 2.5


@pytest.mark.parametrize("priors", [PAIRS, ASSUMED])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_priors_come_back_from_the_scenario_file(priors, language):
    scenario = replaced(with_priors(priors), language=language)
    assert parse_scenario(dump_scenario(scenario)) == scenario


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_priors_come_back_from_their_own_file(tmp_path, encoding):
    (tmp_path / "p.json").write_bytes(dump_priors(PAIRS).replace("\n", "\r\n").encode(encoding))
    assert load_priors(tmp_path / "p.json") == PAIRS


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ([1], "not a file of priors"),
        ({"format": 2, "constants": []}, "Upgrade"),
        ({"format": 1, "constants": [{"name": "vists", "draws": [1]}]}, 'did you mean "visits"'),
        ({"format": 1, "constants": [{"name": "visits", "draws": [0]}]}, r"draws\[1\].*than 0"),
        ({"format": 1, "constants": [{"name": "visits", "draws": [1]}] * 2}, "once"),
        (
            {
                "format": 1,
                "constants": [{"name": "visits", "draws": [1]}, {"name": "wear", "draws": [1, 1]}],
            },
            "same number of draws",
        ),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, tables, cause):
    (tmp_path / "p.json").write_text(json.dumps(tables))
    with pytest.raises(InputError, match=cause):
        load_priors(tmp_path / "p.json")


def test_a_study_keeps_its_priors_and_needs_their_file_no_more(tmp_path):
    file, out = tmp_path / "priors.json", tmp_path / "study"
    file.write_text(dump_priors(PAIRS))
    usual = folkmoot.simulate(EXAMPLE, out=out, **SMALL)
    with open_study(out / "study.db") as store:
        before = load_runs(store)
    assert before.scenario.priors == shipped_priors()

    own = folkmoot.simulate(EXAMPLE, out=out, priors=file, **SMALL)
    with open_study(out / "study.db") as store:
        assert load_runs(store).series != before.series
    assert own.metrics["actions"] != usual.metrics["actions"]
    assert "fitted to 120 real cascades (our forum)" in (out / "report.md").read_text("utf-8")
    assert not folkmoot.verify(out)

    file.unlink()
    assert load_scenario(out / "scenario.toml").priors == PAIRS
    assert folkmoot.simulate(EXAMPLE, out=out, **SMALL).metrics == own.metrics

    folkmoot.simulate(EXAMPLE, out=out, priors="assumed", **SMALL)
    assert "not data from any platform" in (out / "report.md").read_text("utf-8")
