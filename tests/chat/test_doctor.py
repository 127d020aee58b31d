"""The fitness check flags each vice by its name, and passes a sound model."""

import json

import pytest

import folkmoot
from tests.chat.server import Says, error
from tests.chat.vices import VICES
from tests.commands.driving import answer, command
from tests.needs import local_judge

MODEL = "openai:scripted"


def statuses(fitness):
    return {check.name: check.status for check in fitness.checks}


def test_a_sound_model_passes_in_ten_calls(server, spec):
    fitness = folkmoot.doctor(model=spec)
    assert (fitness.verdict, fitness.languages) == ("fit", ["en", "zh"])
    assert set(statuses(fitness).values()) == {"pass"}
    assert len(server.calls) == 10


@pytest.mark.parametrize("vice", VICES)
def test_each_vice_fails_its_own_check_and_no_other(server, vice):
    name, server.script = VICES[vice]
    fitness = folkmoot.doctor(model=MODEL)
    assert fitness.verdict == "unfit"
    assert [(check.name, bool(check.mend)) for check in fitness.faults] == [(name, True)]


def test_a_model_is_tested_only_in_the_language_asked_for(server):
    _, server.script = VICES["writes only English"]
    assert folkmoot.doctor(model=MODEL, lang="en").verdict == "fit"
    assert folkmoot.doctor(model=MODEL, lang="zh").verdict == "unfit"
    assert len(server.calls) == 10


def test_a_slip_long_reasoning_and_passing_faults_do_not_make_a_model_unfit(server):
    def script(call):
        if call.number % 5 == 0:
            return error(503, "Busy", {"retry-after-ms": "1"})
        if call.room < 2000:
            return Says(None, finish="length", hidden_tokens=call.room)
        slip = {"entail": {"2": "neither"}, "probe_choices": {"5": "(B) Yes"}}
        said = json.dumps(call.answer() | slip.get(call.data["task"], {}))
        return Says(f"<think>{{hm</think>```json\n{said}\n```", hidden_tokens=1800)

    server.script = script
    fitness = folkmoot.doctor(model=MODEL)
    assert fitness.verdict == "fit"
    assert {check.name: check.count for check in fitness.checks}["accuracy"] == 11


def test_what_cannot_be_read_is_not_said_to_pass(server):
    server.script = lambda _: Says("As an assistant, I have no view.")
    found = statuses(folkmoot.doctor(model=MODEL))
    assert found.pop("parse_rate") == "fail"
    assert set(found.values()) == {"unmeasured"}


def test_an_answer_that_runs_away_is_not_given_more_room(server):
    server.script = lambda call: Says("and so " * call.room, finish="length")
    assert statuses(folkmoot.doctor(model=MODEL))["parse_rate"] == "fail"
    assert len(server.calls) == 10


def test_the_command_gives_measure_threshold_and_mend_and_exits_1(server):
    _, server.script = VICES["picks the first"]
    done = command("doctor", "--model", MODEL, status=1)
    assert "8 of 8 (100%)" in done.stdout
    assert "at most 25%" in done.stdout
    assert f"{MODEL} is unfit" in done.stdout
    assert "Choose a larger model" in done.stdout
    assert f"built-in test questions to {server.host}" in done.stderr


def test_mock_says_that_it_is_mock():
    assert "MOCK" in command("doctor").stdout
    assert answer("doctor")["verdict"] == "mock"


def test_local_is_tested_on_what_applies_to_it():
    local_judge()
    fitness = folkmoot.doctor(model="local")
    found = statuses(fitness)
    assert (fitness.verdict, found.pop("accuracy")) == ("fit", "pass")
    assert set(found.values()) == {"not_applicable"}
