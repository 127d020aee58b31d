import json
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot import InputError, forecast_spread
from tests.backtest.spread.made_up import Notes, cascades, count, early
from tests.commands.driving import EXAMPLES, command

HISTORY, CASES = cascades(60), cascades(12, seed=1)


def steady(posts, minutes=60):
    """Reactions that slow down as a usual cascade's do."""
    return {"times": (np.geomspace(1, 8, posts) * minutes / 7 - minutes / 7).round(9).tolist()}


@pytest.mark.parametrize("history", [None, HISTORY])
def test_only_a_cascades_own_early_times_count(history):
    whole = forecast_spread(CASES, history=history)
    assert any(count(case) > count(case, 60) for case in CASES)
    assert forecast_spread(map(early, CASES), history=history) == whole
    turned = [case | {"times": case["times"][::-1], "parents": [7]} for case in CASES[::-1]]
    assert forecast_spread(turned, history=history and history[::-1]) == whole[::-1]
    assert forecast_spread(CASES[3:4], history=history) == whole[3:4]


def test_recent_reactions_promise_more_than_old_ones():
    old, recent = forecast_spread([{"times": [0, 1, 2, 3, 4, 5]}, {"times": [0, *range(51, 56)]}])
    assert recent.median - 6 > 3 * (old.median - 6) > 0


def test_forecasts_are_sensible_from_one_post_to_a_hundred_thousand():
    forecasts = forecast_spread([steady(10**power) for power in range(6)])
    for power, each in enumerate(forecasts):
        assert 10**power == each.seen <= each.low <= each.even_odds <= each.high
        assert 1.1 < each.median / each.seen < 4
        assert 1.3 < each.high / each.low < 15


def test_a_later_horizon_and_a_shorter_watch_each_leave_more_to_come():
    case = [steady(200)]
    further = [forecast_spread(case, horizon=minutes)[0] for minutes in (60, 90, 300, 1440, 10080)]
    assert (further[0].low, further[0].median, further[0].high) == (200, 200, 200)
    assert all(a.median < b.median and a.high < b.high for a, b in pairwise(further))
    assert forecast_spread(case, observed=600)[0].median < further[3].median


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.floats(0, 3000), max_size=30), st.floats(0, 3000), st.floats(0, 1e6))
@pytest.mark.filterwarnings("error")
def test_any_times_and_window_give_an_ordered_interval(times, observed, leap):
    case = {"times": [0, *times]}
    (each,) = forecast_spread([case], observed=observed, horizon=observed + leap)
    assert count(case, observed) == each.seen <= each.low <= each.median <= each.high < 1e8


def test_the_history_sets_the_pace():
    quick, slow = (
        forecast_spread([steady(8)], history=cascades(60, delay=delay))[0] for delay in (2, 100)
    )
    assert slow.median - 8 > 1.5 * (quick.median - 8)


def test_a_history_of_successes_lifts_a_slow_starter_to_its_least_size():
    successes = [case for case in cascades(400) if count(case) >= 25]
    (kept,), (plain,) = (forecast_spread([steady(8)], history=h) for h in (successes, HISTORY))
    assert kept.low >= 23 > plain.median


def test_forty_cases_give_honest_intervals():
    inside = []
    for seed in range(2, 6):
        cases = cascades(60, seed=seed + 10)
        forecasts = forecast_spread(cases, history=cascades(40, seed=seed))
        inside += [f.low <= count(case) <= f.high for f, case in zip(forecasts, cases, strict=True)]
    assert 0.86 < np.mean(inside) < 0.97


@pytest.mark.parametrize(
    ("history", "words"),
    [
        (HISTORY[:10], "Give 20 or more"),
        ([early(case) for case in HISTORY], "between minutes 60 and 1440"),
        (cascades(20, audience=300), "may be much too high"),
    ],
)
def test_a_doubtful_history_is_named(history, words):
    notes = Notes()
    forecast_spread([steady(2)], history=history, progress=notes)
    assert [words in note for note in notes.said] == [True]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"observed": -1}, "--observed is -1"),
        ({"horizon": float("nan")}, "--horizon is nan"),
        ({"horizon": 30}, "is before --observed"),
        ({"history": []}, "holds no cascades"),
    ],
)
def test_bad_options_are_refused(options, words):
    with pytest.raises(InputError, match=words):
        forecast_spread(CASES, **options)


def test_the_command_prints_a_line_for_each_case():
    cases, history = (EXAMPLES / "forecasts" / f"spread{end}.jsonl" for end in ("", "_history"))
    window = ("--observed", 30, "--horizon", 600)
    done = command("forecast", "spread", cases, *window, "--history", history, "--json")
    expected = forecast_spread(cases, observed=30, horizon=600, history=history)
    assert [json.loads(line) for line in done.stdout.splitlines()] == [*map(vars, expected)]
    assert [each.id for each in expected] == ["fading", "lively", "unanswered"]
