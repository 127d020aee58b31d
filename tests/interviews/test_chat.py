import numpy as np
import pytest

from folkmoot import ModelError, PausedError, interview, survey
from tests.chat.server import Says
from tests.interviews.ferry import (
    START,
    STATEMENTS,
    assert_grounded,
    played,
    with_arms,
)
from tests.study.cases import ENGLISH, document, publish

MODEL = "openai:scripted"
SUPPORT = "Do you support the plan?"


@pytest.mark.parametrize("rounds", [0, START, 24])
def test_the_prompt_holds_nothing_unseen(study, server, rounds):
    for member in range(0, 300, 37):
        interview(study, member, "Tell me all.", arm="rude", run=0, round=rounds, model=MODEL)
        run = played(study, "rude", rounds=rounds, watch=member)
        log, prompt = run.action_log(), server.calls[-1].prompt
        read = np.isin(log.item, run.sightings["item"])
        met = run.world.accounts.readings[member] > 0
        told = np.array([row.text in prompt for row in run.scenario.narratives])

        assert not (told & ~met).any()
        assert (STATEMENTS["en"][1] in prompt) == met[-1]
        assert ENGLISH["event"] not in prompt or log.lines.index(ENGLISH["event"]) in log.line[read]
        assert not any(text in prompt for text in (*ENGLISH["passages"], STATEMENTS["en"][0]))
        assert "rude" not in prompt


def test_a_long_memory_and_a_long_conversation_stay_within_bounds(study, server):
    for number in range(8):
        interview(study, "union", f"What of item {number}? " + "Do go on. " * 20, model=MODEL)
    assert max(len(call.prompt.encode()) for call in server.calls) < 6500
    assert len(server.calls[-1].data["conversation"]) == 3


def test_an_answer_is_cited_bought_once_and_followed_up(chinese, server):
    first = interview(chinese, "night", "你支持吗？", model=MODEL)
    interview(chinese, "night", "为什么？", model=MODEL)

    assert first.answer.startswith("既然你问了")
    assert_grounded(chinese, first.answer, first.cites)
    assert server.calls[1].data["conversation"] == [
        {"asked": "你支持吗？", "answered": first.answer}
    ]
    assert interview(chinese, "night", "你支持吗？", model=MODEL).answer == first.answer
    assert interview(chinese, "night", "你支持吗？", model=MODEL, fresh=True, max_calls=0) == first
    assert len(server.calls) == 2
    with pytest.raises(PausedError):
        interview(chinese, "night", "你是谁？", model=MODEL, max_calls=0)


@pytest.mark.parametrize(
    "reply",
    [
        {"memories": ["m99"], "answer": "I am against it."},
        {"memories": ["m2"], "answer": "I am against it, like 73% of us."},
        {"memories": ["m2"], "answer": 'I posted "save our boats" at once.'},
        {"memories": ["m2"], "answer": "我反对这项计划。"},
        "I am against it.",
    ],
    ids=["citation", "number", "quote", "language", "shape"],
)
def test_an_answer_that_fails_a_check_is_an_error_and_can_be_asked_again(study, server, reply):
    question = 'Did you post "save our boats"?'
    server.script = lambda _: Says({"reply": reply})
    with pytest.raises(ModelError):
        interview(study, "night", question, model=MODEL)
    server.script = None
    assert interview(study, "night", question, model=MODEL).turn == 1


def test_the_gist_of_a_crowd_post_cannot_be_quoted_as_its_words(study, server):
    readings = (played(study, run=run).world.accounts.readings[:300, 2] for run in range(4))
    run, member = next((run, read.argmax()) for run, read in enumerate(readings) if read.any())
    gist = ENGLISH["assumed"]

    def quoting(call):
        keys = [key for key, text in call.data["memories"].items() if gist in text]
        assert keys
        return Says({"reply": {"memories": keys[:6], "answer": f"Somebody wrote “{gist}”"}})

    server.script = quoting
    with pytest.raises(ModelError):
        interview(study, int(member), "What was said?", run=run, model=MODEL)


def test_a_true_quote_passes_with_its_citation(study, server):
    def quoting(call):
        key = next(key for key, text in call.data["memories"].items() if "late shifts" in text)
        return Says({"reply": {"memories": [key], "answer": "Well, “late shifts” worry me [m5]."}})

    server.script = quoting
    run = played(study)
    log = run.action_log()
    on_shifts = np.array(["late shifts" in row.text for row in run.scenario.narratives])
    writer = log.actor[(log.segment >= 0) & (log.move <= 1) & on_shifts[log.narrative]][-1]
    said = interview(study, int(writer), "Late shifts?", run=0, model=MODEL)
    assert said.answer == "Well, “late shifts” worry me."
    assert_grounded(study, said.answer, said.cites)


def test_a_polled_survey_follows_the_runs_in_either_order(study, server):
    options = ["Yes", "No", "Not sure"]
    found = survey(study, SUPPORT, options, arm="rude", model=MODEL)
    calls = len(server.calls)
    swapped = survey(study, SUPPORT, options[::-1], arm="rude", model=MODEL)
    by_rule = survey(study, SUPPORT, options, arm="rude")

    assert found.overall.shares == pytest.approx(by_rule.overall.shares)
    assert swapped.overall.shares == found.overall.shares[::-1]
    assert len(server.calls) == calls
    assert {STATEMENTS["en"][1] in call.prompt for call in server.calls} == {True, False}


def test_a_model_that_picks_by_order_is_cancelled_out_and_flagged(study, server):
    server.script = lambda call: Says(dict.fromkeys(call.data["people"], "(A)"))
    found = survey(study, SUPPORT, ["Yes", "No"], model=MODEL)

    assert (found.overall.shares, found.overall.high) == ([0.5, 0.5], [1, 1])
    assert any("order of the options" in warning for warning in found.warnings)


def test_a_model_that_gives_no_choice_gives_no_survey(study, server):
    server.script = lambda _: Says("I would rather not say.")
    with pytest.raises(ModelError):
        survey(study, SUPPORT, ["Yes", "No"], model=MODEL)


def test_calls_do_not_grow_with_the_crowd(tmp_path, server):
    calls = []
    for crowd in (1000, 5000):
        case = with_arms(
            ENGLISH, "en", STATEMENTS["en"], size={"crowd": crowd, "rounds": 10, "repeats": 2}
        )
        publish(tmp_path / str(crowd), case, [document()])
        survey(tmp_path / str(crowd), SUPPORT, ["Yes", "No"], model=MODEL)
        calls.append(len(server.calls) - sum(calls))
    assert calls[0] == calls[1] <= 4
