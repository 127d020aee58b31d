"""A cap on tokens holds whatever the server bills, and changes no answer."""

import json
import time

import pytest

from folkmoot.core.errors import ModelError, PausedError
from folkmoot.store.ledger import Ledger
from folkmoot.store.usage import Budget, Prices
from tests.chat.matter import Notes, entail
from tests.chat.server import Fails, Says

PAIRS = 10 * 24


def plain(call):
    time.sleep(0.02)


def reasoning_within_the_room(call):
    """Five hidden tokens for each visible one, which use up the room as OpenAI's do."""
    time.sleep(0.02)
    visible = len(json.dumps(call.answer())) // 4
    if 6 * visible > call.room:
        return Says(None, finish="length", hidden_tokens=call.room)
    return Says(call.answer(), hidden_tokens=5 * visible)


def reasoning_on_top_of_the_room(call):
    """The dearest such server: it fills the room with blanks, and bills five times more."""
    time.sleep(0.02)
    text = json.dumps(call.answer())
    finish = "length" if len(text) > 4 * call.room else "stop"
    return Says(text.ljust(4 * call.room)[: 4 * call.room], finish, hidden_tokens=5 * call.room)


def billed(server):
    return server.input_tokens + server.output_tokens


@pytest.mark.parametrize("cap", [4_000, 9_000, 30_000])
@pytest.mark.parametrize("script", [plain, reasoning_within_the_room, reasoning_on_top_of_the_room])
def test_the_token_cap_holds_and_the_same_command_gets_to_the_end(server, tmp_path, script, cap):
    expected = entail(PAIRS)
    server.script, answers, pauses = script, None, 0
    while answers is None:
        server.calls.clear()
        server.input_tokens = server.output_tokens = 0
        ledger = Ledger(tmp_path / "ledger", budget=Budget(max_tokens=cap))
        try:
            answers = entail(PAIRS, ledger=ledger)
        except PausedError as pause:
            pauses += 1
            assert "Run the same command again" in str(pause)  # noqa: PT017
        usage = ledger.usage
        assert 0 < billed(server) <= cap
        assert (usage.calls, usage.tokens) == (len(server.calls), billed(server))
        assert pauses <= 10
    assert answers == expected
    assert pauses or cap > 4_000


def test_a_roomy_cap_keeps_several_calls_in_flight(server):
    server.script = lambda _: time.sleep(0.2)
    entail(PAIRS, ledger=Ledger(None, budget=Budget(max_tokens=100_000)))
    assert max(call.in_flight for call in server.calls) > 1


def test_a_cap_too_small_for_one_call_says_what_would_do(server, spec):
    with pytest.raises(PausedError, match="too small for one call") as raised:
        entail(24, spec, Ledger(None, budget=Budget(max_tokens=500)))
    assert server.calls == []
    enough = int(str(raised.value).split("Raise it to ")[1].split()[0])
    assert None not in entail(24, spec, Ledger(None, budget=Budget(max_tokens=enough)))


def test_an_answer_cut_by_the_cap_is_paid_for_but_never_used(server, tmp_path):
    def long_thinker(call):
        finish, thought = ("stop", 1300) if call.room > 1500 else ("length", call.room)
        return Says(call.answer() if finish == "stop" else None, finish, hidden_tokens=thought)

    server.script = long_thinker
    ledger = Ledger(tmp_path / "ledger", budget=Budget(max_tokens=2_500))
    with pytest.raises(PausedError, match="too small for one call"):
        entail(6, ledger=ledger)
    assert 0 < ledger.usage.tokens == billed(server) <= 2_500
    assert ledger.usage.failed_calls == 0

    assert None not in entail(6, ledger=Ledger(tmp_path / "ledger"))
    assert {call.body["seed"] for call in server.calls} == {1}


def test_a_server_that_reports_no_tokens_is_capped_by_estimate(server):
    def script(call):
        message = {"content": json.dumps(call.answer())}
        return Fails(200, {"choices": [{"message": message, "finish_reason": "stop"}]})

    server.script, progress = script, Notes()
    with pytest.raises(PausedError, match="--max-tokens"):
        entail(PAIRS, ledger=Ledger(None, budget=Budget(max_tokens=5_000)), progress=progress)
    assert 0 < len(server.calls) < 10
    assert sum("reports no token counts" in note for note in progress.notes) == 1


def test_spending_is_put_down_to_its_stage(server):
    ledger = Ledger(None, budget=Budget(prices=Prices(input=2, output=10)))
    with ledger.stage("evidence"):
        entail(24, ledger=ledger)
    with ledger.stage("casting"):
        entail(72, ledger=ledger)
    usage = ledger.usage
    assert {name: own.calls for name, own in usage.stages.items()} == {"evidence": 1, "casting": 2}
    assert usage.money == pytest.approx((2 * server.input_tokens + 10 * server.output_tokens) / 1e6)
    assert usage.money == pytest.approx(sum(own.money for own in usage.stages.values()))


def test_a_replay_sends_nothing_even_when_a_reply_is_missing(server, tmp_path):
    expected = entail(24, ledger=Ledger(tmp_path / "ledger"))
    ledger = Ledger(tmp_path / "ledger", budget=Budget(replay=True))
    assert entail(24, ledger=ledger) == expected
    with pytest.raises(ModelError, match=r"--replay forbids model calls, and .*ledger lacks"):
        entail(48, ledger=ledger)
    assert len(server.calls) == 1
