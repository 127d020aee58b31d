"""What stands in a prompt: only what all its voices know, and no more than a window holds."""

import numpy as np
import pytest

from folkmoot.models.chat.task import estimate_tokens
from folkmoot.worlds.platforms.arms import arm_scenarios
from folkmoot.worlds.platforms.live.run import LiveRun, following
from tests.chat.server import error
from tests.live.stage import crowded_town, directing, ferry, names, played, turn_calls
from tests.platforms.scenarios import edited, extended, replaced
from tests.platforms.test_arms import START, statement
from tests.study.cases import CHINESE


def heard_by(server, secret):
    return {name for call in turn_calls(server) if secret in call.prompt for name in names(call)}


def test_a_secret_reaches_no_prompt_that_voices_another(server):
    town = crowded_town(30, 200, 30, activity=0)
    keeper, confidant = town.principals[7], town.principals[8]
    plan = {"id": "plan", "name": "Plan", "text": "Sell the quay.", "stance": 1, "familiar": 0}
    whisperer = {"id": "whisperer", "name": "Whisperer", "following": 0}
    whisper = {"author": "whisperer", "narrative": "plan", "text": "The bridge is unsafe."}
    town = extended(town, narratives=plan, principals=whisperer, posts=whisper)
    town = edited(
        town, "principals", 7, playbook=[{"move": "post", "narrative": "plan", "serves": {}}]
    )
    town = edited(town, "principals", 8, follows=["whisperer"])
    server.script = directing(
        lambda name, _: {"move": "post"} | ({"note": "Resign soon."} if name == keeper.name else {})
    )
    run = played(town)

    assert sum(len(names(call)) > 1 for call in turn_calls(server)) > 10
    assert heard_by(server, "Sell the quay") == heard_by(server, "Resign soon") == {keeper.name}
    assert confidant.name in heard_by(server, "bridge is unsafe")
    # Anybody may come across a public post by chance, but then it is in their own diary.
    (item,) = run.action_log().item[run.action_log().actor == 200 + 30][:1]
    for name in heard_by(server, "bridge is unsafe") - {"Whisperer"}:
        assert item in replayed_for(town, run, name).sightings["item"]
    assert len(heard_by(server, "bridge is unsafe")) < 10


def replayed_for(case, run, name):
    account = case.size.crowd + [principal.name for principal in case.principals].index(name)
    again = LiveRun(case, run.repeat, following(run.script), watch=account)
    again.play_until(case.size.rounds)
    return again


def test_every_post_in_a_prompt_was_read_or_written_by_each_of_its_voices(server):
    town = crowded_town(20, 400, 16)
    run = played(town)
    log = run.action_log()
    words = [
        log.lines[line] if line >= 0 else run.scenario.narratives[narrative].text
        for line, narrative in zip(log.line, log.narrative, strict=True)
    ]
    text_of = dict(zip(log.item.tolist(), words, strict=True))
    known = {}
    for account, principal in enumerate(town.principals, 400):
        read = replayed_for(town, run, principal.name).sightings[["item", "round"]].tolist()
        own = (log.actor == account) & (log.item != -1)
        known[principal.name] = [*read, *zip(log.item[own], log.round[own], strict=True)]

    shared = [call for call in turn_calls(server) if len(names(call)) > 1]
    assert len(shared) > 10
    assert not any({"note", "points"} & call.data.keys() for call in shared)
    for call in turn_calls(server):
        shown = {post["text"] for post in (*call.data["feed"].values(), *call.data["earlier"])}
        for name in names(call):
            assert shown <= {text_of[i] for i, now in known[name] if now <= call.data["hour"]}


def test_sharing_a_call_saves_calls(server):
    town = crowded_town(40, 400, 8)
    turns = played(town).outcome().voiced_turns
    assert len(turn_calls(server)) < 0.6 * turns


def test_the_speaker_knows_its_statement_from_the_moment_it_is_made(server):
    unheard = statement("a", 0.1, "We regret the timing.", reach=0)
    played(arm_scenarios(ferry(rounds=90, arms=[unheard]))["a"])
    hers = [call for call in turn_calls(server) if "Ines Varga" in names(call)]
    for call in hers:
        own = [post["text"] for post in call.data["earlier"] if post["by"] == "Ines Varga"]
        assert ("We regret the timing." in own) == (call.data["hour"] >= START)
    assert hers[-1].data["hour"] > 60


def test_the_speaker_does_not_take_its_own_statement_for_news(server):
    said = "We regret the timing."
    played(arm_scenarios(ferry(arms=[statement("a", 0.1, said, reach=1)]))["a"])
    authors = {
        post["by"]
        for call in turn_calls(server)
        for post in (*call.data["feed"].values(), *call.data["earlier"])
        if "Ines Varga" in names(call) and post["text"] == said
    }
    assert "Ines Varga" in authors
    assert "news" not in authors


def test_a_note_comes_back_at_the_next_turn_alone(server):
    played(ferry(rounds=48))
    assert {call.data.get("note") for call in turn_calls(server)} >= {"Keep pressing the point."}


def size(call):
    return estimate_tokens(call.instructions + call.prompt)


def test_the_prompt_levels_off_within_an_8k_window_over_300_rounds(server):
    overflow = error(400, "too long", code="context_length_exceeded")
    tireless = directing(
        lambda name, data: {
            "move": "post",
            "text": f"{name} has more to say of {chr(97 + data['hour'] % 26) * 3} and "
            f"{chr(97 + data['hour'] // 26) * 3}.",
        }
    )
    server.script = lambda call: overflow if size(call) + call.room > 8192 else tireless(call)
    outcome = played(crowded_town(5, 100, 300)).outcome()
    hours, sizes = np.array([(call.data["hour"], size(call)) for call in turn_calls(server)]).T

    assert (len(server.answered), outcome.failed_turns) == (len(server.calls), 0)
    early, late = sizes[(hours >= 50) & (hours < 150)], sizes[hours >= 200]
    assert len(late) > 50
    assert sizes[hours < 3].max() < late.mean() == pytest.approx(early.mean(), rel=0.05)


def test_the_longest_texts_still_make_a_prompt_of_under_4000_tokens(server):
    def long(table, *fields):
        return table | {field: table[field] * 200 for field in fields}

    tables = ferry(CHINESE, "zh", rounds=30, arms=[statement("a", 0.5, "我们很抱歉。" * 500)])
    tables = tables.model_dump()
    case = replaced(
        ferry(CHINESE, "zh"),
        **long(tables, "proposal")
        | {
            "narratives": [long(each, "text") for each in tables["narratives"]],
            "segments": [long(each, "name") for each in tables["segments"]],
            "principals": [
                long(each, "name", "persona") | {"id": f"{each['id']}{copy or ''}"}
                for copy in range(6)
                for each in tables["principals"]
            ],
        },
    )
    server.script = directing(
        lambda _, data: {
            "move": "post",
            "text": f"{'甲乙丙丁戊己庚辛壬癸'[data['hour'] % 10]}{'我反对' * 45}。",
            "note": "记住" * 69,
        }
    )
    played(arm_scenarios(case)["a"])
    assert 2500 < max(map(size, server.calls)) < 4000
