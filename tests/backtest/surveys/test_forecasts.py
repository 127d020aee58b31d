import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from folkmoot import InputError, forecast_survey
from folkmoot.inquiry.surveys.polls.forecasting import forecast
from folkmoot.inquiry.surveys.polls.shapes import Asked
from tests.backtest.surveys.town import SCALE, SHIFTS, distance, poll, rating, ratings, shares_at
from tests.commands.driving import EXAMPLES, command
from tests.needs import local_judge

POOLS = {"id": "pools", "question": rating("pools"), "options": SCALE, "segments": list(SHIFTS)}


def one(case, history=None, **options):
    (found,) = forecast_survey([case], history=history, **options)
    return found


def test_past_polls_teach_the_level_and_each_segments_gap():
    unaided, taught = one(POOLS), one(POOLS, ratings())

    for name, shift in SHIFTS.items():
        real = shares_at(-0.6 + shift)
        assert distance(taught.segments[name], real) < 0.06 < distance(unaided.segments[name], real)
        assert np.all(
            np.less_equal(taught.low[name], real) & np.less_equal(real, taught.high[name])
        )
    assert np.ptp([taught.low["all"], taught.high["all"]], axis=0).sum() < (
        np.ptp([unaided.low["all"], unaided.high["all"]], axis=0).sum()
    )


def test_a_topline_is_kept_and_the_gaps_are_laid_round_it():
    topline = shares_at(0.9)
    found = one(POOLS | {"topline": topline}, ratings())

    assert found.segments["all"] == pytest.approx(topline, abs=1e-3)
    for name, shift in SHIFTS.items():
        assert distance(found.segments[name], shares_at(0.9 + shift)) < 0.05


def test_segments_are_known_under_other_names_and_strangers_get_the_topline():
    names = ["gender=Female", "Women", "女性", "age=18-29", "25-34岁", "Retirees", "Zone 9", "总体"]
    found = one(POOLS | {"segments": names, "topline": shares_at(0)}, ratings()).segments
    good = {name: sum(shares[:2]) for name, shares in found.items()}

    assert found["Women"] == found["女性"] == found["gender=Female"]
    assert good["age=18-29"] < good["25-34岁"] < good["总体"] - 0.05 < good["Retirees"] - 0.15
    assert found["Zone 9"] == pytest.approx(found["总体"], abs=1e-3)


@pytest.mark.parametrize(
    ("question", "rising", "aside"),
    [
        ("Do you favour the toll?", "Strongly oppose|Oppose|Favour|Strongly favour", "Don't know"),
        ("How often do you cycle?", "Never|Rarely|Sometimes|Often|Always", "Refused"),
        ("Will the service get", "Worse|Stay the same|Better", "No opinion"),
        ("Rate the ferry", "1|2|3|4|5", "N/A"),
        ("你对公交满意吗？", "非常不满意|不满意|一般|满意|非常满意", "不知道"),
        ("你多久坐一次公車？", "從不|偶爾|經常|總是", "拒答"),
    ],
)
def test_a_scale_is_read_in_any_order(question, rising, aside):
    rungs = rising.split("|")
    mixed = [*rungs[1::2], aside, *rungs[::2]]
    plain, other = (one({"question": question, "options": o}) for o in ([*rungs, aside], mixed))

    assert plain.scale == other.scale == rungs
    by_option = dict(zip(mixed, other.segments["all"], strict=True))
    assert [by_option[o] for o in (*rungs, aside)] == pytest.approx(plain.segments["all"])


def test_a_question_put_the_other_way_round_gets_the_other_answer():
    asked = "Do you {} this? A toll on the bridge"
    past = [poll(asked.format("support"), ["Yes", "No"], {"all": [0.95, 0.05]})]

    def yes(verb, history):
        case = {"question": asked.format(verb), "options": ["Yes", "No"]}
        return one(case, history).segments["all"][0]

    assert yes("support", past) == pytest.approx(0.95, abs=0.02)
    assert yes("oppose", past) < yes("oppose", None)


def test_options_with_no_order_are_learnt_by_name():
    shares = {"all": [0.6, 0.3, 0.1], "Zone 4": [0.3, 0.3, 0.4]}
    past = [poll(f"How do you get to {to}?", ["Car", "Bus", "Bike"], shares) for to in "abcd"]
    case = {"question": "How do you get to work?", "options": ["Bike", "Car", "Bus"]}
    found = one(case | {"segments": list(shares)}, past)

    assert found.scale == []
    assert found.segments["all"] == pytest.approx([0.1, 0.6, 0.3], abs=0.05)
    assert found.segments["Zone 4"] == pytest.approx([0.4, 0.3, 0.3], abs=0.06)


def test_a_forecast_does_not_depend_on_the_others_in_its_file():
    other = {"question": "Do you cycle?", "options": ["Yes", "No"], "segments": ["Men"]}
    together = forecast_survey([other, POOLS], history=ratings())[1]

    for name, shares in one(POOLS, ratings()).segments.items():
        assert together.segments[name] == pytest.approx(shares, abs=1e-3)


_WORDS = st.sampled_from(
    [
        *SCALE,
        "Yes",
        "No",
        "Other",
        "Refused",
        "1",
        "2",
        "Tea",
        "不知道",
        "支持",
        "Neither",
        "Keep it",
    ]
)


@settings(max_examples=30, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(_WORDS, min_size=2, max_size=8, unique=True), st.text(min_size=1), st.data())
def test_shares_add_up_to_one(options, segment, data):
    certain = np.eye(len(options))[data.draw(st.integers(0, len(options) - 1))].tolist()
    name = f"g{segment}"
    case = {"question": "Well?", "options": options, "segments": [name, "老年人"]}
    past = [poll("And you?", options, {"all": certain, "老年人": certain[::-1]})]

    for found in forecast_survey([case, case | {"topline": certain}], history=past):
        assert list(found.segments) == [name, "老年人"]
        for key, shares in found.segments.items():
            assert sum(shares) == pytest.approx(1)
            assert np.all(
                np.diff([[0] * len(shares), found.low[key], shares, found.high[key]], axis=0) >= 0
            )


@pytest.mark.parametrize(
    ("question", "options", "more", "fewer"),
    [
        ("Have you ever been unable to pay your rent?", "Yes|No", "Low income", "High income"),
        ("你是否曾经付不起房租？", "是|否", "低收入", "高收入"),
        ("Do you own any stocks?", "Yes|No", "High income", "Low income"),
        ("你炒股吗？", "是|否", "高收入", "低收入"),
        ("Do you favour a border wall?", "Favour|Oppose", "Republican", "Democrat"),
        ("Do you favour banning assault weapons?", "Favour|Oppose", "Democrat", "Republican"),
    ],
)
def test_with_no_polls_the_local_model_tells_who_says_yes(question, options, more, fewer):
    case = Asked(question, tuple(options.split("|")), (more, fewer))
    (found,) = forecast([case], [], local_judge())

    assert found.segments[more].shares[0] > found.segments[fewer].shares[0] + 0.03


def test_a_chat_model_judges_the_tone(server):
    local_judge()
    found = one(POOLS, ratings(), model="openai:scripted")

    assert any("The pools" in call.prompt for call in server.calls)
    assert distance(found.segments["all"], shares_at(-0.6)) < 0.1


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"options": ["Yes"]}, "2 to 100 options"),
        ({"options": ["Yes", "yes"]}, "same option twice"),
        ({"question": " "}, "question"),
        ({"topline": [0.5, 0.5]}, "2 shares for 4 options"),
        ({"topline": [0.9, 0.9, 0.9, 0.9]}, "add up to 3.6"),
        ({"topline": [1.2, -0.2, 0, 0]}, "below 0"),
        ({"segments": [["a"]]}, "not text"),
    ],
)
def test_a_bad_case_is_refused(change, named):
    with pytest.raises(InputError, match=named):
        one(POOLS | change)


def test_the_command_on_the_examples():
    folder = EXAMPLES / "forecasts"
    cases = folder / "survey_questions.jsonl"
    done = command("forecast", "survey", cases, "--history", folder / "survey_polls.csv", "--json")

    asked = [json.loads(line) for line in cases.read_text("utf-8").splitlines()]
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["id"], list(each["segments"])) for each in lines] == [
        (each["id"], each["segments"]) for each in asked
    ]
    assert "MOCK" in done.stderr
