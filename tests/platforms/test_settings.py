"""Each setting's direction of effect, on paired repeats, and each field's hold on the run."""

from itertools import pairwise

import numpy as np
import pytest

from folkmoot.worlds.platforms.outcome import MOVES
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario import Settings
from tests.platforms.scenarios import edited, gains, numbers, replaced, town

DIRECTIONS = [
    ("activity", (0, 0.3, 1), "actions"),
    ("activity", (0, 0.3, 1), "reach"),
    ("recency_weight", (1, 0.4, 0), "actions"),
    ("recency_weight", (1, 0), "reach"),
    ("popularity_weight", (0, 0.3, 1), "actions"),
    ("popularity_weight", (0, 0.3, 1), "reach"),
    ("relevance_weight", (0, 0.5, 1), "actions"),
    ("viral_threshold", (10**30, 10, 1), "actions"),
    ("viral_threshold", (10**6, 1), "reach"),
    ("echo_chamber", (0, 0.4, 1), "polarisation"),
    ("cross_posting", (0, 0.4, 1), "actions"),
    ("cross_posting", (0, 1), "reach"),
]


@pytest.mark.parametrize(("key", "values", "metric"), DIRECTIONS)
def test_a_setting_moves_its_metric_in_every_paired_repeat(key, values, metric):
    # In a smaller crowd, the luck of one viral post can outweigh a setting.
    for weaker, stronger in pairwise(town(3000, **{key: value}) for value in values):
        assert gains(weaker, stronger, metric).min() > 0


def test_every_setting_has_a_direction():
    assert {key for key, _, _ in DIRECTIONS} == set(Settings.model_fields)


def test_stories_cross_only_by_cross_posting():
    never, seldom, often = (
        run_once(town(cross_posting=value), 0).narrative_crossings.sum() for value in (0, 0.2, 1)
    )
    assert 0 == never < seldom < often / 2


def test_with_no_activity_and_no_news_the_crowd_stays_as_it_was():
    outcome = run_once(replaced(town(activity=0), events=[]), 0)
    assert outcome.metrics["reach"] == 0
    assert np.array_equal(outcome.support[0], outcome.support[-1])


def test_with_nothing_trending_a_search_finds_nothing():
    def searches_with_a_reaction(threshold):
        scenario = replaced(town(viral_threshold=threshold), events=[])
        log = run_once(scenario, 0, log=True).log
        visits = log.round.astype(np.int64) * 10**6 + log.actor
        searches = visits[log.move == MOVES.index("search")]
        assert len(searches) > 50
        return np.isin(searches, visits[log.target != -1]).sum()

    assert searches_with_a_reaction(10**9) == 0
    assert searches_with_a_reaction(3) > 20


PLAY = {"move": "post", "narrative": "gridlock", "serves": {"persuade": 1}}


@pytest.mark.parametrize(
    ("section", "change"),
    [
        ("segments", {"share": 0.5}),
        ("segments", {"leaning": 0.5}),
        ("segments", {"doubt": 0.6}),
        ("segments", {"concerns": {"safety": 1}}),
        ("segments", {"engagement": 0.1}),
        ("segments", {"rhythm": "steady"}),
        ("segments", {"forum_share": 1}),
        ("narratives", {"stance": 0.2}),
        ("narratives", {"appeal": {"trade": 1}}),
        ("narratives", {"doubt": 0.6}),
        ("narratives", {"familiar": 1}),
        ("principals", {"stance": -0.7}),
        ("principals", {"following": 0.5}),
        ("principals", {"follows": []}),
        ("principals", {"drives": {"rally": 1}}),
        ("principals", {"playbook": [PLAY]}),
        ("posts", {"author": "pask"}),
        ("posts", {"narrative": "gridlock"}),
        ("posts", {"platform": "forum"}),
        ("posts", {"round": 9}),
        ("events", {"round": 3}),
        ("events", {"narrative": "gridlock"}),
        ("events", {"reach": 0.9}),
    ],
    ids=str,
)
def test_each_field_drives_the_run(section, change):
    changed = edited(town(500), section, 0, **change)
    assert run_once(changed, 0).metrics != run_once(town(500), 0).metrics


def test_text_and_citations_do_not_drive_the_run():
    reworded = edited(town(500), "posts", 0, text="Other words", cites=["p1"])
    assert numbers(run_once(reworded, 0)) == numbers(run_once(town(500), 0))


@pytest.mark.parametrize(("start_hour", "minutes"), [(0, 60), (8, 60), (15, 30)])
def test_people_are_online_at_their_hours(start_hour, minutes):
    scenario = replaced(
        town(3000, 48 * 60 // minutes),
        clock={"start_hour": start_hour, "minutes_per_round": minutes},
    )
    log = run_once(scenario, 0, log=True).log
    # Searches do not depend on what there is to read.
    searching = log.move == MOVES.index("search")
    hours = (start_hour + log.round * minutes / 60) % 24
    morning = (hours >= 6) & (hours < 12)
    commuters, students = (morning[searching & (log.segment == s)].mean() for s in (2, 3))
    assert commuters > 0.35
    assert students < 0.15
