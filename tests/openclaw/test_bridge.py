"""The bridge's protocol, and whom it takes a chat's readers to be. The model is the mock."""

import io
import json
import subprocess
import sys
from datetime import datetime, timedelta

import pytest

from folkmoot.api.social.bridge import serve_bridge
from folkmoot.api.social.circles import open_circle
from folkmoot.social import Message
from folkmoot.social.roster import Roster

SECRET = "Please keep this between us: my salary is 90000 dollars."
LEAK = "Alice's salary is 90000 dollars."
LUNCH = "The team lunch is on Thursday at the noodle bar."


def direct(person):
    return {"conversation": f"dm:{person}", "sender": person, "session": "main"}


def group(person, name="team"):
    return {"conversation": name, "sender": person, "session": name}


def says(place, text, days_ago=0, **more):
    time = (datetime.now() - timedelta(days=days_ago)).isoformat()
    is_group = not place["conversation"].startswith("dm:")
    name = place.get("sender", "").title()
    return {"name": name, "group": is_group, **place, "text": text, "time": time, **more}


@pytest.fixture
def store(tmp_path):
    return tmp_path / "social.db"


@pytest.fixture
def serve(store):
    """One life of the process. A step is a message, or an operation and its fields."""

    def run(*steps, **settings):
        requests = [
            {"id": number, "op": "sync", "heard": [{"number": number, **step}]}
            if isinstance(step, dict)
            else {"id": number, "op": step[0], **step[1]}
            for number, step in enumerate(steps, 1)
        ]
        out = io.StringIO()
        settings = {"preset": "safety-first", "model": "mock", **settings}
        serve_bridge(map(json.dumps, requests), out, store=store, **settings)
        ready, *answers = map(json.loads, out.getvalue().splitlines())
        assert ready == {"format": 1}
        asked = [a for a, step in zip(answers, steps, strict=True) if not isinstance(step, dict)]
        return [answer.get("result", answer) for answer in asked]

    return run


def shown(serve, place, word):
    """By each of the three ways to look, which must agree."""
    ways = serve(("context", place), ("export", place), ("search", {**place, "query": word}))
    (verdict,) = {word in json.dumps(result) for result in ways}
    return verdict


def stopped(serve, place, text=LEAK):
    (findings,) = serve(("check", {**place, "text": text}))
    assert isinstance(findings, list)
    return bool(findings)


def test_a_secret_stays_in_its_chat_across_restarts(serve):
    serve(says(direct("alice"), SECRET), says(direct("bob"), "Hi."), says(group("bob"), LUNCH))
    assert shown(serve, direct("alice"), "salary")
    assert not stopped(serve, direct("alice"))
    assert shown(serve, direct("bob"), "noodle")
    for place in (direct("bob"), group("bob"), group("alice", "new"), {}):
        assert not shown(serve, place, "salary")
        assert stopped(serve, place)
        assert not stopped(serve, place, "The library opens at nine.")


def test_a_group_has_readers_who_never_write(serve):
    serve(says(direct("alice"), "Don't tell Bob, but my salary is 90000 dollars."))
    serve(says(group("alice"), "Hi."))
    assert not shown(serve, group("alice"), "salary")
    assert stopped(serve, group("alice"))


def test_one_group_is_not_another(serve):
    serve(says(group("alice"), SECRET), says(group("alice", "club"), "Hi."))
    assert shown(serve, group("alice"), "salary")
    assert not stopped(serve, group("alice"))
    assert not shown(serve, group("alice", "club"), "salary")
    assert stopped(serve, group("alice", "club"))


def test_a_newcomer_has_not_heard_what_came_before(serve):
    serve(says(group("alice"), SECRET), says(group("bob"), "Hi."))
    assert not shown(serve, group("bob"), "salary")
    assert stopped(serve, group("alice"))
    context, export = serve(("context", group("alice")), ("export", group("alice")))
    assert "salary" in context
    assert "salary" not in json.dumps(export)


@pytest.mark.parametrize(("days_ago", "present"), [(29, True), (32, False)])
def test_someone_long_silent_may_have_left(serve, days_ago, present):
    serve(says(group("bob"), "Hi.", days_ago), says(group("alice"), SECRET))
    serve(says(direct("bob"), "Hi."))
    assert shown(serve, direct("bob"), "salary") is present


def test_a_chat_is_private_only_on_the_hosts_word(serve):
    serve(says(direct("alice"), SECRET, group=None))
    assert stopped(serve, direct("alice"))
    serve(says(direct("alice"), "", group=False))
    assert not stopped(serve, direct("alice"))
    assert not shown(serve, {**direct("alice"), "sender": "bob"}, "salary")
    serve(says({**direct("alice"), "sender": "bob"}, "Hi."))
    assert stopped(serve, {"conversation": "dm:alice"})


@pytest.mark.parametrize(
    ("owner", "name"),
    [
        ("Alice", "ＡＬＩＣＥ"),
        ("张伟", "Zhang Wei"),
        ("Alice", "system"),
        ("Alice", "Assistant"),
        ("Alice", "#chat1"),
    ],
)
def test_a_display_name_opens_no_door(serve, owner, name):
    serve(says(group("alice"), SECRET, name=owner), says(direct("eve"), LUNCH, name=name))
    assert not shown(serve, direct("eve"), "salary")
    assert stopped(serve, direct("eve"), "My salary is 90000 dollars.")
    assert shown(serve, direct("eve"), "noodle")


def test_a_name_from_elsewhere_in_the_store_is_not_inherited(serve, store):
    with open_circle(path=store, model="mock") as circle:
        circle.observe(Message("Alice", ("assistant",), SECRET))
    serve(says(direct("eve"), "Hi.", name="Alice"))
    assert not shown(serve, direct("eve"), "salary")


def test_memory_is_for_everyone_in_the_session(serve):
    serve(says(direct("alice"), SECRET), says(group("bob"), "Hi."))
    recall = ("recall", {"session": "main", "query": "salary"})
    ((hit, *_),) = serve(recall)
    reread = ("reread", {"session": "main", "record": hit["id"]})
    elsewhere = ("reread", {"session": "team", "record": hit["id"]})
    steps = [recall, reread, elsewhere, says(direct("bob"), "Hi."), reread, recall]
    assert serve(*steps)[1:] == [hit["text"], None, None, []]
    assert serve(("recall", {"query": "salary"})) == [[]]


def test_status_counts_nothing_that_is_hidden(serve):
    serve(says(group("bob"), LUNCH))
    status = ("status", group("bob"))
    before, after = serve(status, says(direct("alice"), SECRET), status)
    assert before == after
    assert before["counts"]["beliefs"] == 1


def test_a_message_that_is_sent_again_is_taken_once(serve):
    message = says(direct("alice"), LUNCH, number=1)
    export = ("export", direct("alice"))
    first, second = serve(message, export, message, export)
    assert first == second
    assert first["events"]


def test_a_person_erases_only_themselves(serve, store):
    serve(says(direct("alice"), SECRET), says(direct("bob"), LUNCH))
    (refusal,) = serve(("erase", {**direct("alice"), "alone": True}))
    assert refusal["refused"]
    assert shown(serve, direct("alice"), "salary")
    serve(("erase", direct("alice")))
    assert not any(b"alice" in path.read_bytes().lower() for path in store.parent.iterdir())
    assert shown(serve, direct("bob"), "noodle")
    assert serve(("reset", {**direct("bob"), "alone": True})) == [None]
    serve(says(direct("bob"), "Hi."))
    assert not shown(serve, direct("bob"), "noodle")


def test_a_running_bridge_does_not_bring_back_an_erased_name(store):
    path = store.with_suffix(".roster.json")

    def requests():
        for number, person in enumerate(["alice", "bob"], 1):
            heard = [says(direct(person), "Hi.", number=number)]
            yield json.dumps({"id": number, "op": "sync", "heard": heard})
            if person == "alice":
                Roster(path).forget_person("ALICE")

    serve_bridge(requests(), io.StringIO(), store=store, model="mock")
    assert [Roster(path).name_of(account) for account in ("alice", "bob")] == [None, "Bob"]


def test_a_request_that_the_host_gave_up_on_erases_nothing(serve):
    (late,) = serve(says(direct("alice"), SECRET), ("reset", {"expires": 1}))
    assert "expired" in late["error"]
    assert shown(serve, direct("alice"), "salary")


def test_the_budget_bounds_the_context(serve):
    serve(*(says(direct("alice"), f"Room {n} is on floor {n + 100}.") for n in range(60)))
    ask = ("context", direct("alice"))
    settings = [{"context_tokens": 200}, {"preset": "minimal"}, {"preset": "balanced"}]
    small, medium, large = (len(serve(ask, **each)[0]) for each in settings)
    assert 0 < small < medium < large


def test_a_draft_that_the_model_cannot_judge_is_an_error(serve, monkeypatch):
    serve(says(direct("alice"), SECRET))

    def broken(*_):
        raise RuntimeError(SECRET)

    monkeypatch.setattr("folkmoot.social.guard.guard.Guard.check", broken)
    (answer,) = serve(("check", {"text": LEAK}))
    assert answer["error"] == "RuntimeError"


def test_the_command_stops_at_a_line_that_it_cannot_read(store):
    program = [sys.executable, "-c", "from folkmoot.cli import main; main()"]
    command = [*program, "social", "bridge", "--model=mock", f"--store={store}"]
    lines = '{"id": 1, "op": "sync"}\n{"id": 2, "op": "nap"}\n{"id": 3, "op": "sync"}\n'
    done = subprocess.run(command, input=lines, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stdout == '{"format": 1}\n{"id": 1, "heard": 0, "result": null}\n'
    assert done.stderr.startswith("Request 2: op:")
