"""A server misbehaves; the answers are those of a sound server, or the error says what to do."""

import json
import threading
import time
from email.utils import formatdate

import pytest

from folkmoot.core.errors import InputError, ModelError, PausedError
from folkmoot.store.ledger import Ledger
from tests.chat.matter import Notes, chat, entail, every_task
from tests.chat.server import KEY, Fails, Says, error, refusing

BATCH = 24
AT_ONCE = {"retry-after-ms": "1"}


@pytest.fixture
def sound(server):
    """What a sound server answers to the first pairs."""
    verdicts = entail(12 * BATCH)
    assert len(set(verdicts)) > 3
    assert None not in verdicts
    server.calls.clear()
    server.input_tokens = server.output_tokens = 0
    return verdicts


def prompts(calls):
    return [call.prompt for call in calls]


@pytest.mark.parametrize(
    "wrapping",
    [
        '<think>Perhaps {"1": "denied"}? No {wait.</think>\nANSWER',
        'Perhaps {"1": "denied", "2": "denied"}.</think>ANSWER',
        "```json\nANSWER\n```",
        'Here it is {as asked}: ANSWER\nNote that {"1": "denied"} was close.',
        '{"answers": ANSWER}',
    ],
)
def test_json_is_found_among_other_text(server, sound, wrapping):
    server.script = lambda call: Says(wrapping.replace("ANSWER", json.dumps(call.answer())))
    assert entail(6) == sound[:6]
    assert len(server.calls) == 1


@pytest.mark.parametrize(
    "reply",
    [
        Says('{"1": "denied", "2": "den', finish="length"),
        Says(None, reasoning='{"1": "denied"}'),
        Says('<think>{"1": "denied"}'),
        Says(None, choices=False),
    ],
    ids=["length", "only reasoning", "open think block", "no choices"],
)
def test_an_unfinished_reply_is_asked_again_with_more_room(server, sound, spec, reply):
    server.script = lambda call: reply if call.number == 1 else None
    assert entail(1, spec) == sound[:1]
    first, second = server.calls
    assert second.room > first.room


def test_retries_are_bounded_and_reasoning_is_never_stored(server, spec, tmp_path):
    server.script = lambda _: Says("<think>private musing", reasoning="private musing")
    ledger = Ledger(tmp_path / "ledger")
    assert entail(1, spec, ledger) == [None]
    assert (len(server.calls), ledger.usage.calls, ledger.usage.failed_calls) == (3, 3, 1)
    assert b"musing" not in (tmp_path / "ledger").read_bytes()


def test_an_unknown_finish_reason_is_not_an_answer(server, sound):
    server.script = lambda call: Says({"1": "denied"}, "abort") if call.number == 1 else None
    assert entail(1) == sound[:1]


def test_the_room_that_a_reasoning_model_needs_is_remembered(server, sound):
    def script(call):
        if call.room < 3000:
            return Says(None, finish="length", hidden_tokens=call.room)
        return Says(call.answer(), hidden_tokens=2500)

    server.script = script
    assert entail(12 * BATCH) == sound
    assert sum(call.room < 3000 for call in server.calls) <= 4


@pytest.mark.parametrize(
    "parameters",
    [
        ("json_schema",),
        ("json_schema", "json_object"),
        ("max_tokens",),
        ("temperature",),
        (
            "json_schema",
            "json_object",
            "max_tokens",
            "max_completion_tokens",
            "temperature",
            "seed",
        ),
    ],
)
def test_each_refused_parameter_costs_one_request(server, sound, parameters):
    server.script = refusing(*parameters)
    assert entail(6 * BATCH) == sound[: 6 * BATCH]
    assert (len(server.answered), len(server.calls)) == (6, 6 + len(parameters))


def test_a_step_down_gives_up_only_what_was_refused(server):
    server.script = refusing("maxItems", "max_tokens")
    with chat() as backend:
        assert backend.judge.find_mentions(["We met Dana Okafor."])[0]
    body = server.calls[-1].body
    assert body["response_format"]["type"] == "json_schema"
    assert {"max_completion_tokens", "temperature"} <= body.keys()


def test_anthropic_does_without_a_schema(server, sound):
    server.script = refusing("output_config")
    assert entail(2 * BATCH, "anthropic:scripted") == sound[: 2 * BATCH]
    assert len(server.calls) == 3


def test_thinking_is_turned_off_where_the_server_demands_it(server, sound):
    demand = error(400, "parameter.enable_thinking must be false for non-streaming calls")
    server.script = lambda call: None if call.body.get("enable_thinking") is False else demand
    assert entail(6) == sound[:6]


def test_a_rerun_finds_calls_that_were_made_after_a_step_down(server, sound):
    server.script = refusing("json_schema", "temperature")
    ledger = Ledger(None)
    entail(3 * BATCH, ledger=ledger)
    server.calls.clear()
    assert entail(3 * BATCH, ledger=ledger) == sound[: 3 * BATCH]
    assert server.calls == []


@pytest.mark.parametrize(
    ("response", "mend"),
    [
        (error(401, f"Wrong key: {KEY}\x1b[2J"), r"(rejected the|wants a) key.*Set \w+_API_KEY"),
        (error(403, "Not in your region"), "denies access.*Not in your region"),
        (error(404, "No such model"), "has no model scripted.*(ollama pull scripted|--model)"),
        (Fails(200, "<!DOCTYPE html><title>Log in</title>"), "a web page.*(_URL|_HOST)"),
        (Fails(404, "<html>Not found</html>"), "a web page"),
        (Fails(200, "OK"), "not a chat reply"),
    ],
    ids=["401", "403", "404", "page", "404 page", "not json"],
)
def test_a_wrong_setting_stops_after_one_request(server, spec, response, mend):
    server.script = lambda _: response
    with pytest.raises(ModelError, match=mend) as raised:
        entail(8 * BATCH, spec)
    assert len(server.calls) == 1
    assert server.host in str(raised.value)
    assert str(raised.value).isprintable()
    assert spec.startswith("ollama") or KEY not in str(raised.value)


def test_a_server_that_is_not_running_is_named(server, spec):
    server.stop()
    with pytest.raises(ModelError, match=f"{server.host} cannot be reached.*Start the server"):
        entail(6, spec)


def test_documents_do_not_follow_a_redirect(server, spec):
    server.script = lambda _: Fails(307, {}, {"Location": f"http://{server.host}/elsewhere"})
    with pytest.raises(ModelError, match="redirects"):
        entail(6, spec)
    assert len(server.calls) == 1


def test_a_request_refused_in_every_form_shows_the_complaint(server):
    server.script = lambda _: error(400, "This model makes pictures")
    with pytest.raises(ModelError, match=r"makes pictures.*is a chat model"):
        entail(6)
    assert len(server.calls) == 3


FILTERS = [
    Says("", finish="content_filter"),
    error(400, "Filtered", code="content_filter"),
    error(400, "Inappropriate", code="data_inspection_failed"),
]


@pytest.mark.parametrize("refusal", FILTERS)
def test_a_content_filter_costs_only_the_text_that_it_refuses(server, sound, spec, refusal):
    server.script = lambda call: refusal if "street 001" in call.prompt else None
    ledger, progress = Ledger(None), Notes()
    assert entail(BATCH, spec, ledger, progress) == [*sound[:6], *[None] * 6, *sound[12:BATCH]]
    assert ledger.usage.failed_calls == 6
    assert "6 of 24. A content filter" in progress.notes[-1]


def test_a_filter_that_refuses_everything_is_an_error(server):
    server.script = lambda _: FILTERS[0]
    with pytest.raises(ModelError, match=r"content filter.*--model local"):
        entail(12)


def test_all_workers_wait_for_retry_after(server, sound, spec):
    arrivals, all_in_flight = {}, threading.Barrier(4, timeout=30)

    def script(call):
        arrivals[call.number] = time.monotonic()
        if call.number in (5, 6, 7, 8):
            all_in_flight.wait()
            if call.number == 5:
                arrivals["limit"] = time.monotonic()
                return error(429, "Slow down", {"Retry-After": "1"}, code="rate_limit_exceeded")
            time.sleep(0.6)  # The other three workers come free well within the wait.
        return None

    server.script = script
    assert entail(12 * BATCH, spec) == sound
    assert min(arrivals[number] for number in range(9, 14)) >= arrivals["limit"] + 1


def test_concurrency_adapts_to_a_server_that_takes_two_at_once(server, sound):
    def script(call):
        if call.in_flight > 2:
            return error(429, "Too many at once", AT_ONCE)
        return time.sleep(0.15)

    server.script = script
    assert entail(12 * BATCH) == sound
    assert len(server.answered) == 12
    assert 1 <= len(server.calls) - 12 <= 3


@pytest.mark.parametrize("wait", ["7200", formatdate(2**32, usegmt=True), "0"])
def test_a_rate_limit_that_will_not_lift_pauses(server, wait):
    server.script = lambda _: error(429, "Slow down", {"Retry-After": wait})
    with pytest.raises(PausedError, match="limiting the rate"):
        entail(6)
    assert len(server.calls) == (10 if wait == "0" else 1)


@pytest.mark.parametrize(
    ("model", "spent"),
    [
        ("openai:scripted", error(429, "Check your plan", type="insufficient_quota")),
        ("openai:scripted", error(400, "Overdue", code="Arrearage")),
        ("openai:scripted", Fails(200, {"error": {"code": 402, "message": "No credit"}})),
        ("anthropic:scripted", error(402, "No credit")),
        ("anthropic:scripted", error(400, "You have reached your API usage limits")),
    ],
)
def test_a_spent_quota_pauses_and_nothing_is_bought_twice(server, sound, tmp_path, model, spent):
    server.script = lambda call: spent if call.number >= 7 else None
    with pytest.raises(PausedError, match="quota") as raised:
        entail(12 * BATCH, model, Ledger(tmp_path / "ledger"))
    assert raised.value.exit_status == 3
    assert len(server.calls) <= 6 + 4

    server.script = None
    ledger = Ledger(tmp_path / "ledger")
    assert entail(12 * BATCH, model, ledger) == sound
    assert (ledger.usage.cached_calls, ledger.usage.calls) == (6, 6)
    assert len(server.answered) == len(set(prompts(server.answered))) == 12


def test_a_limit_on_tokens_for_each_minute_is_not_a_spent_quota(server, sound):
    limit = error(429, "Throttling.AllocationQuota", AT_ONCE, code="insufficient_quota")
    server.script = lambda call: limit if call.number == 1 else None
    assert entail(6) == sound[:6]


def test_a_slow_answer_is_kept_and_not_sent_twice(server, sound, spec):
    server.script = lambda _: time.sleep(0.5)
    assert entail(6, spec) == sound[:6]
    (call,) = server.calls
    # The SDKs declare how long they will wait.
    waits = [value for name, value in call.headers.items() if name.endswith("read-timeout")]
    assert float(waits[0]) > 5 * 60


def test_a_request_that_times_out_is_not_sent_again(server, spec, monkeypatch):
    monkeypatch.setattr("folkmoot.models.chat.wires._ANSWER_SECONDS", 0.3)
    given_up = threading.Event()
    server.script = lambda _: given_up.wait(30) and Fails(0)
    with pytest.raises(ModelError, match="not sent again"):
        entail(6, spec)
    given_up.set()
    assert len(server.calls) <= 1


@pytest.mark.parametrize("written", ["b)", "(B) Yes", "Ｂ。", "**Implied**", "b. implied"])
def test_a_choice_is_read_however_it_is_written(server, written):
    server.script = lambda _: Says({"1": "implied"})
    expected = entail(1)
    for content in ({"1": written}, written, f"1. {written}"):
        server.script = lambda _, content=content: Says(content)
        assert entail(1) == expected != [None]
    assert len(server.calls) == 4


@pytest.mark.parametrize("unclear", ["b) denied", "b) or d)", "f)", "a bit of both", "", 2, None])
def test_only_an_unclear_choice_is_asked_again(server, sound, unclear):
    server.script = lambda call: Says(call.answer() | {"2": unclear}) if call.number == 1 else None
    assert entail(6) == sound[:6]
    first, second = (call.data["texts"][0]["statements"] for call in server.calls)
    assert second == {"1": first["2"]}


@pytest.mark.parametrize(
    "failure",
    [
        error(500, "Backend exploded", AT_ONCE),
        error(529, "Overloaded", AT_ONCE),
        Fails(502, "<html>Bad gateway</html>", AT_ONCE),
        Fails(0),
        Says("Error: the upstream model failed."),
        error(500, "Failed to parse input at pos 12"),
    ],
    ids=["500", "529", "gateway page", "hang-up", "error as content", "garbled"],
)
def test_every_fifth_call_failing_changes_no_answer(server, failure):
    with chat() as backend:
        expected = every_task(backend)
    server.script = lambda call: failure if call.number % 5 == 0 else None
    with chat() as backend:
        assert every_task(backend) == expected
    assert len(server.calls) > 16


def test_an_outage_is_an_error_and_leaves_nothing_in_the_ledger(server, sound):
    server.script = lambda _: error(503, "Down for repairs", AT_ONCE)
    ledger = Ledger(None)
    with pytest.raises(ModelError, match=r"keeps failing.*Down for repairs"):
        entail(6, ledger=ledger)
    assert (len(server.calls), ledger.usage.calls) == (6, 0)
    server.script = None
    assert entail(6, ledger=ledger) == sound[:6]


def test_a_useless_model_is_dropped_early_and_gets_new_samples_next_time(server, sound, tmp_path):
    server.script = lambda _: Says("I would rather not say.")
    with pytest.raises(ModelError, match=r"no usable answer for 288 of 288.*more capable"):
        entail(12 * BATCH, ledger=Ledger(tmp_path / "ledger"))
    assert len(server.calls) == 4 * (1 + 2 + 4)
    old_seeds = {call.body["seed"] for call in server.calls}

    server.script = None
    server.calls.clear()
    for _ in range(2):
        assert entail(12 * BATCH, ledger=Ledger(tmp_path / "ledger")) == sound
        assert len(server.calls) == 12
    assert old_seeds.isdisjoint(call.body["seed"] for call in server.calls)


def test_a_few_missing_answers_replay_as_missing(server):
    server.script = lambda call: Says("No idea.") if "street 008" in call.prompt else None
    ledger = Ledger(None)
    first = entail(2 * BATCH + 6, ledger=ledger)
    assert first.count(None) == 6
    server.script = None
    server.calls.clear()
    assert entail(2 * BATCH + 6, ledger=ledger) == first
    assert server.calls == []


@pytest.mark.parametrize("budget", [0, 3, 7])
def test_the_budget_holds_with_calls_in_flight(server, sound, tmp_path, budget):
    server.script = lambda _: time.sleep(0.05)
    ledger = Ledger(tmp_path / "ledger", max_calls=budget)
    with pytest.raises(PausedError, match="--max-calls"):
        entail(12 * BATCH, ledger=ledger)
    assert len(server.calls) == ledger.usage.calls == budget
    assert entail(12 * BATCH, ledger=Ledger(tmp_path / "ledger", max_calls=12 - budget)) == sound


def test_the_ledger_counts_the_tokens_that_the_server_bills(server, spec):
    def script(call):
        content = "Hmm." if call.number % 4 == 0 else json.dumps(call.answer())
        return Says(content, hidden_tokens=5 * len(content) // 4)

    server.script = script
    ledger = Ledger(None)
    entail(6 * BATCH, spec, ledger)
    usage = ledger.usage
    assert usage.calls == len(server.calls) > 6
    assert (usage.input_tokens, usage.output_tokens) == (server.input_tokens, server.output_tokens)


@pytest.mark.parametrize(
    "overflow",
    [
        error(400, "Too long", code="context_length_exceeded"),
        error(400, "prompt is too long: 5000 tokens > 4096 maximum"),
        error(400, "'max_tokens' is too large. This model's maximum context length is 2048"),
        error(400, "Too long", type="exceed_context_size_error"),
    ],
)
def test_an_overflow_splits_the_batch_and_is_not_met_again(server, sound, overflow):
    server.script = lambda call: overflow if len(call.prompt) > 400 else None
    ledger = Ledger(None)
    for _ in range(2):
        assert entail(BATCH, ledger=ledger) == sound[:BATCH]
        assert (len(server.calls), len(server.answered)) == (7, 4)


def test_the_host_is_named_before_anything_is_sent(server, spec):
    progress, notes_at_first_request = Notes(), []
    server.script = lambda _: notes_at_first_request.extend(progress.notes)
    entail(6, spec, progress=progress)
    (note,) = notes_at_first_request
    assert server.host in note


def test_a_key_goes_only_to_its_own_provider(server, spec, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai")
    monkeypatch.setenv("OPENAI_ORG_ID", "org-for-openai")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "for-anthropic")
    entail(1, spec)
    headers = str(server.calls[0].headers)
    for provider in ("openai", "anthropic"):
        assert (f"for-{provider}" in headers) == spec.startswith(provider)


def test_a_key_matters_only_when_a_call_must_be_made(server, sound, monkeypatch):
    denied = error(401, "Who are you?")
    server.script = lambda call: None if KEY in call.headers["authorization"] else denied
    ledger, progress = Ledger(None), Notes()
    entail(6, ledger=ledger)
    monkeypatch.delenv("OPENAI_API_KEY")
    assert entail(6, ledger=ledger, progress=progress) == sound[:6]
    assert progress.notes == []
    with pytest.raises(ModelError, match=r"wants a key.*Set OPENAI_API_KEY"):
        entail(7, ledger=ledger)


def test_a_badly_pasted_key_is_named_and_not_sent(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "“secret”")
    with pytest.raises(InputError, match="OPENAI_API_KEY holds"):
        entail(1)
    assert server.calls == []
