import hashlib
import json
import os
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.worlds.platforms.kernel.constants import MUTES
from folkmoot.worlds.platforms.kernel.rounds import play_share
from folkmoot.worlds.platforms.outcome import METRICS, MOVES
from folkmoot.worlds.platforms.run import ENGINE_VERSION, Run, run_once
from folkmoot.worlds.platforms.scenario_file import adjust
from tests.platforms.scenarios import ROOT, edited, extended, numbers, replaced, rows, runs, town
from tests.platforms.strategies import scenarios


def test_a_seed_gives_the_same_numbers_with_or_without_a_log():
    assert numbers(run_once(town(), 2)) == numbers(run_once(town(), 2, log=True))


def test_another_seed_or_repeat_differs():
    first = run_once(town(), 0).metrics
    assert run_once(town(), 1).metrics != first
    assert run_once(adjust(town(), {"seed": 2**63 - 1}, {}), 0).metrics != first


def test_another_process_gives_the_same_numbers():
    here = run_once(town(), 0).metrics
    code = "from tests.platforms.scenarios import *; import json\n"
    code += "print(json.dumps(run_once(town(), 0).metrics))"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, env=environment)
    assert json.loads(printed) == here


def test_the_numbers_of_a_seed_change_only_with_the_engine_version():
    digest = hashlib.sha256()
    for scenario in (town(2000, 48), replaced(town(600, 150), clock={"minutes_per_round": 5})):
        outcome = run_once(scenario, 0, log=True)
        counted = rows(outcome.log), outcome.posters.tolist(), outcome.support.tolist()
        digest.update(json.dumps(counted).encode())
    assert (ENGINE_VERSION, digest.hexdigest()[:16]) == (4, "8b6e6c46adf78738")


@pytest.mark.parametrize("seats", [1, 2, 17])
def test_how_many_visits_are_made_together_changes_nothing(seats):
    scenario = town(1500)
    run = Run(scenario, 1, log=True)
    desk = run.world.desk
    run.world = run.world._replace(desk=desk._replace(seats=desk.seats[:seats]))
    run.play_until(scenario.size.rounds)

    assert run.world.tally.visits.max() > len(desk.seats)
    assert rows(run.outcome().log) == rows(run_once(scenario, 1, log=True).log)


@pytest.mark.parametrize("threads", [2, 3, 7])
@pytest.mark.parametrize("crowd", [50, 1500])
def test_any_number_of_threads_gives_the_same_numbers_log_and_diary(crowd, threads):
    scenario = extended(town(crowd), changes={"round": 9, "settings": {"activity": 1}})
    log = run_once(scenario, 1, log=True).log
    reader = log.actor[(log.target != -1) & (log.actor < crowd)][-1]
    alone, shared = (Run(scenario, 1, log=True, watch=reader, threads=n) for n in (1, threads))
    for run in (alone, shared):
        run.play_until(scenario.size.rounds)

    assert numbers(shared.outcome()) == numbers(alone.outcome())
    assert rows(shared.action_log()) == rows(alone.action_log())
    assert shared.sightings.tolist() == alone.sightings.tolist() != []
    assert len(play_share.signatures) == 1


def test_a_longer_run_begins_as_the_shorter_one():
    short, long = (rows(run_once(town(500, n), 0, log=True).log) for n in (20, 40))
    assert short == [row for row in long if row[0] < 20]


def test_a_new_post_changes_nothing_before_it_and_few_people_at_first():
    statement = {"id": "new", "name": "New", "text": "New", "stance": 1, "familiar": 0}
    post = {"author": "council", "narrative": "new", "round": 12}
    before = rows(run_once(town(), 0, log=True).log)
    after = rows(run_once(extended(town(), narratives=statement, posts=post), 0, log=True).log)

    differing = set(before) ^ set(after)
    assert min(row[0] for row in differing) == 12
    assert sum(row[0] == 12 for row in differing) < 0.2 * sum(row[0] == 12 for row in before)


def test_draws_follow_ids_and_not_positions():
    tables = town().model_dump()
    backwards = replaced(town(), **{k: tables[k][::-1] for k in ("segments", "narratives")})
    assert run_once(backwards, 4).assumptions == pytest.approx(run_once(town(), 4).assumptions)


def test_each_repeat_redraws_every_assumption_unless_there_is_no_doubt():
    sure = edited(edited(town(100, 1), "segments", 0, doubt=0), "narratives", 0, doubt=0)
    first, second = (outcome.assumptions for outcome in runs(sure, 2))
    assert {name.split(".")[0] for name in first} == {"share", "leaning", "appeal", "mechanism"}
    assert {name for name in first if first[name] == second[name]} == {
        "leaning.traders",
        "appeal.school-run",
    }


def test_a_crowd_tenfold_keeps_its_intervals_and_its_means():
    small, large = (
        np.array([list(outcome.metrics.values()) for outcome in runs(town(crowd), 10)])
        / [1, 1, 1, 1, crowd]
        for crowd in (1000, 10_000)
    )
    assert (large.std(axis=0) > 0.7 * small.std(axis=0)).all()
    assert large.mean(axis=0)[:4] == pytest.approx(small.mean(axis=0)[:4], abs=0.03)
    assert large.mean(axis=0)[4] == pytest.approx(small.mean(axis=0)[4], rel=0.25)


def test_every_move_happens():
    assert run_once(town(), 0).moves.sum(axis=0).min() > 0


def test_a_mute_lasts_and_a_follow_brings_more_from_the_author():
    # Few people dislike a principal's post, so all are widely followed, for a larger sample.
    cast = [each | {"following": 0.5} for each in town().model_dump()["principals"]]
    scenario = replaced(town(3000, 96, activity=1), principals=cast)
    log = rows(run_once(scenario, 0, log=True).log)
    authors = {item: actor for _, actor, _, _, item, _, _ in log if item != -1}
    first_contact, later, mutes = {}, Counter(), Counter()
    for now, actor, _, move, _, target, _ in log:
        mutes[actor] += move == "mute"
        if target != -1 and actor < 3000:
            began, _ = first_contact.setdefault((actor, authors[target]), (now, move))
            later[actor, authors[target]] += now > began

    def contacts_after(move, principal):
        return [
            later[pair]
            for pair, (_, first) in first_contact.items()
            if first == move and (pair[1] >= 3000) == principal and mutes[pair[0]] <= MUTES
        ]

    assert len(contacts_after("mute", True)) > 10
    assert sum(contacts_after("mute", True) + contacts_after("mute", False)) == 0
    assert np.mean(contacts_after("dislike", True)) > 0.2
    assert np.mean(contacts_after("follow", False)) > 1.5 * np.mean(contacts_after("like", False))


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(scenarios(), st.integers(0, 99))
def test_the_tallies_of_any_scenario_follow_from_its_log(scenario, repeat):
    outcome = run_once(scenario, repeat, log=True)
    log, crowd = outcome.log, scenario.size.crowd

    assert len(play_share.signatures) == 1, "an odd scenario must not compile the kernel again"
    assert tuple(outcome.metrics) == METRICS
    assert all(0 <= outcome.metrics[name] <= 1 for name in METRICS[:4])
    assert outcome.segment_sizes.sum() == crowd
    assert outcome.segment_sizes.min() >= 1
    assert outcome.support[-1] @ outcome.segment_sizes / crowd == pytest.approx(
        outcome.metrics["support"]
    )
    assert (outcome.support + outcome.opposition <= 1 + 1e-12).all()
    assert (np.diff(outcome.reach) >= 0).all()
    assert outcome.narrative_reach.max() <= outcome.reach[-1] == outcome.metrics["reach"]

    assert len(log.move) == outcome.metrics["actions"]
    moves, carriers = np.zeros_like(outcome.moves), np.zeros_like(outcome.narrative_carriers)
    np.add.at(moves, (log.platform, log.move), 1)
    assert np.array_equal(moves[:, :-1], outcome.moves[:, :-1])
    wrote = log.move <= MOVES.index("quote")
    by_crowd = wrote & (log.segment >= 0)
    np.add.at(carriers, (log.narrative[by_crowd], log.segment[by_crowd]), 1)
    assert np.array_equal(carriers, outcome.narrative_carriers)
    assert outcome.principal_posts.sum() == (wrote & (log.actor >= crowd)).sum()

    written = {}
    crossings = 0
    for now, actor, platform, _, item, target, _ in rows(log):
        if target != -1:
            then, author, source = written[target]
            assert then <= now
            assert author != actor
            crossings += source != platform
        if item != -1:
            assert item not in written
            assert item < 2**53
            written[item] = now, actor, platform
    assert crossings == outcome.narrative_crossings.sum()
