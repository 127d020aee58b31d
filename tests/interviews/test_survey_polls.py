import json

import pytest

from folkmoot import InputError, survey
from tests.backtest.surveys.town import poll, ratings
from tests.commands.driving import answer

SUPPORT, OPTIONS = "Do you support the plan?", ["Yes", "No"]
FOR, AGAINST = "Day commuters", "Night workers"
HOSTILE = [poll(SUPPORT, OPTIONS, {"all": [0.2, 0.8]})]


def yes(found, name=None):
    return (found.segments[name] if name else found.overall).shares[0]


def test_polls_set_the_start_and_the_runs_keep_their_differences(study):
    def asked(**options):
        return survey(study, SUPPORT, OPTIONS, history=HOSTILE, **options)

    start = asked(round=0)

    assert yes(survey(study, SUPPORT, OPTIONS, round=0)) > 0.4
    assert yes(start) == pytest.approx(0.2, abs=0.03)
    assert yes(start, FOR) > yes(start, AGAINST) + 0.2
    assert yes(asked(arm="kind")) > yes(asked()) > yes(asked(arm="rude"))
    assert asked(round=0, segments=[FOR]).segments[FOR] == start.segments[FOR]
    assert any("Past polls" in warning for warning in start.warnings)


def test_a_polled_segment_follows_its_own_answers(study, tmp_path):
    past = poll(SUPPORT, OPTIONS[::-1], {"all": [0.5, 0.5], AGAINST: [0.3, 0.7]})
    (tmp_path / "polls.jsonl").write_text(json.dumps(past))
    options = ("--option", "Yes", "--option", "No", "--round", 0)
    found = answer("survey", study, SUPPORT, *options, "--history", tmp_path / "polls.jsonl")

    assert found["segments"][AGAINST]["shares"][0] == pytest.approx(0.7, abs=0.1)


def test_unrelated_polls_count_for_less(study):
    def moved(history):
        return abs(yes(survey(study, SUPPORT, OPTIONS, history=history)) - plain)

    plain = yes(survey(study, SUPPORT, OPTIONS))
    assert 0 < moved(ratings()) < moved(HOSTILE) / 2


def test_polls_answer_what_the_simulation_cannot(chinese):
    question, options = "你早餐喝什么？", ["豆浆", "咖啡"]
    found = survey(chinese, question, options, history=[poll(question, options, {"总体": [9, 91]})])

    assert found.bearing == "none"
    assert found.overall.shares == pytest.approx([0.09, 0.91], abs=0.04)
    assert 0 < found.overall.low[0] < found.overall.high[0] < 0.3
    assert "仅由以往的民调预测" in found.warnings[0]


def test_a_question_of_record_is_left_to_the_runs(study):
    heard = "Have you heard the statement?"
    found = survey(study, heard, OPTIONS, arm="kind", history=HOSTILE)

    assert found.segments == survey(study, heard, OPTIONS, arm="kind").segments
    assert any("not used" in warning for warning in found.warnings)
    with pytest.raises(InputError, match="closed question"):
        survey(study, "What worries you?", history=HOSTILE)


def test_a_chat_models_answers_are_anchored_too(study, server):
    found = survey(study, SUPPORT, OPTIONS, round=0, history=HOSTILE, model="openai:scripted")

    assert yes(found) == pytest.approx(0.2, abs=0.03)
