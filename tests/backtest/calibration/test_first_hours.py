from datetime import datetime, timedelta

import numpy as np
import pytest

import folkmoot
from folkmoot.backtest.calibration.first_hours import narrowed
from folkmoot.backtest.calibration.posts_so_far import read_posts_so_far
from folkmoot.core.errors import InputError
from folkmoot.core.progress import Silent
from folkmoot.worlds.platforms.kernel.state import QUOTE
from folkmoot.worlds.platforms.priors import dump_priors
from folkmoot.worlds.platforms.scenario import Priors
from folkmoot.worlds.platforms.scenario_file import load_scenario
from tests.platforms.scenarios import EXAMPLE, replaced, runs, town

HOURS = 10
# A small crowd's first hours are mostly luck, unless the doubt is wide.
DOUBTFUL = Priors(constants=[{"name": "visits", "draws": np.geomspace(4, 30, 50).tolist()}])


def first_hours(outcome):
    early = (outcome.log.move <= QUOTE) & (outcome.log.round < HOURS)
    rounds = outcome.log.round[early]
    return 60 * (rounds + np.linspace(0, 1, len(rounds)))


def written(path, minutes):
    path.write_text("\n".join(f"{minute:.1f}" for minute in minutes))
    return path


def actions(outcomes):
    return np.log([outcome.metrics["actions"] for outcome in outcomes])


def test_the_first_hours_narrow_a_study_towards_what_came_of_them(tmp_path):
    scenario = replaced(town(1000, 24), priors=DOUBTFUL)
    usual = runs(scenario, 40, log=True)
    by_start = sorted(usual, key=lambda outcome: len(first_hours(outcome)))
    for event, side in ((by_start[2], -1), (by_start[-3], 1)):
        observed = read_posts_so_far(written(tmp_path / "posts.txt", first_hours(event)), None)
        given = actions(runs(narrowed(replaced(scenario, observed=observed), Silent()), 40))
        assert side * (given.mean() - actions(usual).mean()) > 0.5 * actions(usual).std()
        assert given.std() < 0.7 * actions(usual).std()


def test_a_study_says_so_and_weighs_again_only_after_a_change(tmp_path):
    file, out = written(tmp_path / "live.txt", range(0, 180, 10)), tmp_path / "study"
    options = {"crowd": 300, "rounds": 8, "repeats": 6, "workers": 1, "observed": file}
    options["priors"] = tmp_path / "priors.json"
    options["priors"].write_text(dump_priors(DOUBTFUL))

    class Tasks(Silent):
        def __init__(self):
            self.seen = set()

        def advance(self, task, done, total):
            self.seen.add(task)

    first = folkmoot.simulate(EXAMPLE, out=out, audience=500, **options)
    report = (out / "report.md").read_text("utf-8")
    assert "the first 170 minutes of the real event, in which 18 posts were seen" in report
    assert "No draw reproduced" not in report
    assert not folkmoot.verify(out)

    again = folkmoot.simulate(EXAMPLE, out=out, audience=500, progress=(t := Tasks()), **options)
    assert again.metrics == first.metrics
    assert "Weighing the first hours" not in t.seen

    tiny = folkmoot.simulate(EXAMPLE, out=out, audience=2, **options)
    assert tiny.metrics["actions"]["baseline"].mean > first.metrics["actions"]["baseline"].mean
    assert "No draw reproduced" in (out / "report.md").read_text("utf-8")
    assert load_scenario(out / "scenario.toml").observed.audience == 2


MINUTES = [0, 7, 30, 31, 95, 120]
DATES = [datetime(2026, 5, 1, 23) + timedelta(minutes=minute) for minute in reversed(MINUTES)]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(map(str, MINUTES)),
        "\r\n".join(date.isoformat() for date in DATES),
        "\n".join(str(date) for date in DATES),
        "\ufeff作者,发布时间\n" + "\n".join(f"某人,{date:%Y/%m/%d %H:%M}" for date in DATES),
        "\n".join(f'{{"created_utc": {1777000000 + 60 * minute}}}' for minute in MINUTES),
        f'{{"id": "a", "times": {MINUTES}}}',
    ],
)
def test_the_times_are_read_as_people_have_them(tmp_path, text):
    (tmp_path / "posts.csv").write_bytes(text.encode())
    observed = read_posts_so_far(tmp_path / "posts.csv", None)
    assert (observed.minutes, observed.posts) == (120, (2, 2, 0, 0, 1, 1))


@pytest.mark.parametrize(
    ("minutes", "options", "cause"),
    [
        ([0, 5], {}, "too little"),
        ([0, 5, 900], {}, "more --rounds"),
        ([0, 5, 9], {"audience": 0}, "1 or more"),
        ([0, 5, 9], {"audience": 5, "observed": None}, "goes with --observed"),
    ],
)
def test_what_cannot_narrow_a_study_is_refused(tmp_path, minutes, options, cause):
    options = {"observed": written(tmp_path / "posts.txt", minutes), "rounds": 8} | options
    with pytest.raises(InputError, match=cause):
        folkmoot.simulate(EXAMPLE, out=tmp_path / "study", **options)
