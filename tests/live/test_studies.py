"""Live runs as part of a study: arms, the ledger, budgets, faults and replay."""

import threading
import time
import zlib
from dataclasses import replace

import pyarrow.parquet as pq
import pytest

from folkmoot.core.errors import FolkmootError, InputError, PausedError
from folkmoot.store.ledger import Ledger
from folkmoot.store.study import open_study
from folkmoot.store.usage import Budget
from folkmoot.study.replay import replay
from folkmoot.study.running import run_study
from tests.chat.matter import Notes
from tests.chat.server import Says, error
from tests.live.stage import crowded_town, ferry, played, studied, turn_calls
from tests.platforms.scenarios import numbers, replaced, rows
from tests.platforms.test_arms import START, statement

ARMS = [statement("sorry", 0.8), statement("denial", -0.6, "Nothing is wrong.")]


def all_numbers(study):
    return {arm: [numbers(each) for each in runs.outcomes] for arm, runs in study.arms.items()}


def test_a_stored_run_replays_with_no_model_and_no_ledger(server, tmp_path):
    changed = {"name": "busy", "round": 4, "settings": {"activity": 1, "echo_chamber": 0}}
    study = studied(tmp_path, ferry(repeats=2, arms=[ARMS[0], changed]))
    first = played(study.arms["sorry"].scenario, 1)
    server.stop()
    for runs in study.arms.values():
        assert numbers(replay(runs, 1).outcome()) == numbers(runs.outcomes[1])
        assert runs.outcomes[1].narrative_reach.shape == (len(runs.scenario.narratives),)
        assert runs.outcomes[0].assumptions.keys() == runs.outcomes[1].assumptions.keys()

    again = replay(study.arms["sorry"], 1, rounds=9, log=True, watch=300)
    assert rows(again.action_log()) == [row for row in rows(first.action_log()) if row[0] < 9]
    again.play_until(24)
    assert rows(again.action_log()) == rows(first.action_log())
    assert again.scenario == first.scenario


def test_a_script_that_is_damaged_or_of_another_run_is_refused(server, tmp_path):
    runs = studied(tmp_path, ferry(repeats=2)).baseline
    newer = zlib.compress(b'{"format": 99, "acts": []}')
    for script, cause in ((b"x", "damaged"), (newer, "version"), (runs.scripts[1], "not fit")):
        with pytest.raises(FolkmootError, match=cause):
            replay(replace(runs, scripts={0: script}), 0)


def test_arms_buy_their_common_history_once_and_repeats_differ(server, tmp_path):
    studied(tmp_path / "alone", ferry(repeats=2))
    alone = [call for call in turn_calls(server) if call.data["hour"] < START]
    server.calls.clear()
    study = studied(tmp_path / "arms", ferry(repeats=2, arms=[*ARMS, statement("twin", 0.8)]))
    before = [call for call in turn_calls(server) if call.data["hour"] < START]

    assert sorted(call.prompt for call in before) == sorted(call.prompt for call in alone)
    assert len({call.body["seed"] for call in before}) == len(before) > 5
    found = all_numbers(study)
    assert found["sorry"] == found["twin"] != found["denial"]


def test_another_model_makes_other_runs_and_the_same_one_none(server, tmp_path):
    first = studied(tmp_path, ferry(rounds=6))
    made = len(server.calls)
    assert all_numbers(studied(tmp_path, ferry(rounds=6))) == all_numbers(first)
    assert len(server.calls) == made
    other = studied(tmp_path, ferry(rounds=6), spec="openai:other")
    assert other.baseline.series != first.baseline.series
    assert len(server.calls) == 2 * made


@pytest.mark.parametrize("cap", ["max_calls", "max_tokens"])
def test_a_budget_keeps_the_arms_level_and_resuming_buys_nothing_twice(server, tmp_path, cap):
    case = ferry(repeats=3, rounds=12, arms=ARMS)
    whole = studied(tmp_path / "whole", case)
    calls = len(server.calls)
    spent = calls if cap == "max_calls" else server.input_tokens + server.output_tokens
    budget = Budget(**{cap: spent // 4})  # Less than a repeat, so that the pauses fall in several.
    server.calls.clear()

    levels = []
    while True:
        try:
            ledger = Ledger(tmp_path / "ledger.db", budget=budget)
            resumed = studied(tmp_path / "paused", case, ledger)
            break
        except PausedError:
            with open_study(tmp_path / "paused" / "study.db") as store:
                (level,) = {len(store.finished(runs.series)) for runs in whole.arms.values()}
            levels.append(level)
    assert len(set(levels)) > 1
    assert all_numbers(resumed) == all_numbers(whole)
    assert len(server.calls) == calls


def test_calls_of_a_round_overlap_and_their_order_changes_nothing(server):
    town = crowded_town(30, 200, 5)
    overlapped = threading.Event()

    def out_of_order(call):
        if call.in_flight > 2:
            overlapped.set()
        overlapped.wait(0.3)
        time.sleep(0.01 * (call.number % 4))

    server.script = out_of_order
    shuffled = played(town)
    assert overlapped.is_set()

    alone = threading.Lock()

    def one_at_a_time(call):
        with alone:
            return Says(call.answer())

    server.script = one_at_a_time
    assert played(town).script == shuffled.script


@pytest.mark.parametrize(
    "fault",
    [Says("Upstream failure: try later."), error(500, "Upstream failure", {"retry-after-ms": "1"})],
    ids=["text", "status"],
)
def test_failing_every_fifth_call_puts_no_error_in_a_post(server, tmp_path, fault):
    server.script = lambda call: None if call.number % 5 else fault
    study = studied(tmp_path, ferry(arms=ARMS))
    texts = [
        text
        for file in (tmp_path / "actions").iterdir()
        for text in pq.read_table(file)["text"].drop_null().to_pylist()
    ]
    assert sum("this plan" in text for text in texts) > 10
    assert "Upstream" not in "".join([*texts, *(call.prompt for call in server.calls)])
    assert all(runs.outcomes[0].voiced_turns > 10 for runs in study.arms.values())


def test_failures_are_counted_for_each_arm(server, tmp_path):
    server.script = lambda call: Says("No.") if "Nothing is wrong" in call.prompt else None
    progress = Notes()
    study = studied(tmp_path, ferry(arms=ARMS), progress=progress)
    failed = {arm: runs.outcomes[0].failed_turns for arm, runs in study.arms.items()}
    assert failed["baseline"] == failed["sorry"] == 0
    assert 5 < failed["denial"] < study.arms["denial"].outcomes[0].voiced_turns
    assert sum("no usable answer" in note for note in progress.notes) == 1


def test_without_a_performer_or_room_nothing_is_begun(server, tmp_path):
    with pytest.raises(InputError, match="chat model"):
        run_study(tmp_path / "study", ferry())
    endless = replaced(crowded_town(100), size={"rounds": 1000})
    with pytest.raises(InputError, match="at most 655 rounds"):
        studied(tmp_path / "study", endless)
    assert not (tmp_path / "study").exists()
