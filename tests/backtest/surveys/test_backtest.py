import numpy as np
import pytest

from folkmoot import InputError, backtest_survey
from tests.backtest.surveys.town import SCALE, distance, poll, ratings, shares_at
from tests.commands.driving import EXAMPLES, answer
from tests.needs import local_judge, outside_data


def means(result, key):
    return {method: score.mean for method, score in result.measure(key).scores.items()}


def test_a_real_pattern_beats_the_baselines_and_the_ablations_differ():
    polls = ratings()
    result = backtest_survey(polls, folds=2)
    unaided, given = means(result, "distance-unaided"), means(result, "distance-given")

    gaps = [
        distance(each["segments"]["all"]["shares"], segment["shares"])
        for each in polls
        for name, segment in each["segments"].items()
        if name != "all"
    ]
    assert given["topline"] == pytest.approx(np.mean(gaps), abs=1e-3)
    assert given["folkmoot"] < given["topline"] / 4 < given["no-history"]
    assert unaided["folkmoot"] < unaided["uniform"] / 3 < unaided["no-history"]
    assert len({given[key] for key in ("folkmoot", "no-model", "crowd")}) == 3
    assert result.measure("distance-given").differences["topline"].verdict == "better"
    assert result.split.folds == 2


def test_neither_a_repeated_question_nor_a_battery_teaches_itself():
    def shares(stem):
        return {"all": shares_at(1.5 if stem % 2 else -1.5)}

    stems = ["Rate these:", "Judge our work:", "Mark the following:", "What of each one?"]
    alone = [poll(stem[:-1], SCALE, shares(at)) for at, stem in enumerate(stems)]
    items = [
        poll(f"{stem} {item}{at}", SCALE, shares(at))
        for at, stem in enumerate(stems)
        for item in ("bus", "park", "road")
    ]
    result = backtest_survey(items, folds=4)

    assert means(backtest_survey(alone * 3), "distance-unaided")["folkmoot"] > 0.4
    assert means(result, "distance-unaided")["folkmoot"] < 0.15
    assert means(result, "distance-unaided-batteries")["folkmoot"] > 0.4


def test_one_question_cannot_be_backtested():
    with pytest.raises(InputError, match="Give more cases"):
        backtest_survey(ratings()[:1])


def test_the_command_writes_its_page_and_plot(tmp_path):
    polls = EXAMPLES / "forecasts" / "survey_polls.csv"
    found = answer("backtest", "survey", polls, "--folds", 2, "--out", tmp_path, "--lang", "zh")

    assert found["mock"]
    assert "各群体如何回答问题" in (tmp_path / "backtest.html").read_text("utf-8")
    assert (tmp_path / "calibration.svg").exists()


def test_a_real_poll_is_forecast_better_than_by_the_baselines():
    polls = outside_data("surveys/fte_nonvoters.jsonl")
    local_judge()
    result = backtest_survey(polls, folds=6, model="local")
    unaided, given = means(result, "distance-unaided"), means(result, "distance-given")

    assert unaided["folkmoot"] < unaided["same-options"]
    assert given["folkmoot"] < 0.95 * given["topline"]
