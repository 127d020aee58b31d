"""Trees of posts: how they are measured, and how they grow."""

import random
from collections import Counter
from functools import cache
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from folkmoot.worlds.builtin.spaces.known_results import SHAPES
from folkmoot.worlds.builtin.spaces.media.news_days import comparable_threads, news_days
from folkmoot.worlds.platforms.cascades import Cascades, spreads, threads
from folkmoot.worlds.platforms.kernel.constants import Mechanism
from folkmoot.worlds.platforms.kernel.state import FORUM, MICROBLOG
from folkmoot.worlds.platforms.outcome import PLATFORMS
from folkmoot.worlds.platforms.priors import pinned
from folkmoot.worlds.platforms.run import run_once
from tests.platforms.scenarios import replaced, rows, runs, town


@pytest.mark.parametrize("seed", range(10))
def test_a_cascades_shape_is_that_of_its_shortest_paths(seed):
    draw, size = random.Random(seed), 2 + 3 * seed
    parents = [-1, *(draw.randrange(item) for item in range(1, size))]
    ties = np.zeros((size, size))
    ties[range(1, size), parents[1:]] = 1
    paths = shortest_path(ties, directed=False)
    mean = fmean(paths[pair] for pair in combinations(range(size), 2))
    trees = Cascades.of([([0], [-1]), (range(size), parents)])
    assert trees.sizes.tolist() == [1, size]
    assert trees.depths.tolist() == [0, paths[0].max()]
    assert trees.viralities == pytest.approx([0, mean])


def test_a_post_whose_parent_is_lost_hangs_on_the_first():
    trees = Cascades.of([([7], [-1]), ([10, 12, 15, 19], [-1, 0, -1, 2])])
    kept = trees.where(trees.sizes > 1)
    assert [part.tolist() for part in kept.tree(0)] == [[0, 2, 5, 9], [-1, 0, 0, 2]]
    assert (len(kept), kept.delays.tolist()) == (1, [0, 2, 5, 4])


@pytest.mark.parametrize("parents", [[-1, 0], [-1, 0, 3], [-1, 2, 1]])
def test_parents_that_make_no_tree_are_refused(parents):
    with pytest.raises(ValueError, match=r"[Tt]ree 2"):
        Cascades.of([([0], [-1]), ([0, 1, 2], parents)]).depths.max()


def test_a_run_with_no_posts_has_no_trees():
    silent = replaced(town(100, 2, activity=0), principals=[], posts=[], events=[])
    log = run_once(silent, 0, log=True).log
    for trees in spreads(log, 60), threads(log, 60, FORUM):
        assert len(trees) == len(trees.depths) == len(trees.viralities) == 0


def test_the_trees_of_a_run_are_those_of_its_log():
    log = run_once(town(), 0, log=True).log
    written = [row for row in rows(log) if row[4] != -1]
    reposts = Counter(target for _, _, _, move, _, target, _ in written if move == "repost")

    def plainly(links):
        trees, homes = [], {}
        for now, actor, platform, _, item, target, _ in links:
            if target not in homes:
                trees.append(((actor, platform, 60 * now, reposts[item]), [], []))
            tree, parent = homes.get(target, (trees[-1], -1))
            homes[item] = tree, len(tree[1])
            tree[1].append(60 * now - tree[0][2])
            tree[2].append(parent)
        return trees

    def listed(trees):
        firsts = zip(trees.authors, trees.platforms, trees.began, trees.reposts, strict=True)
        return [(first, *map(list, trees.tree(place))) for place, first in enumerate(firsts)]

    on_forum = [row for row in written if row[2:4] == (FORUM, "reply")]
    on_microblog = [
        row if row[3] == "reply" else (*row[:5], -1, -1) for row in written if row[2] == MICROBLOG
    ]
    assert listed(spreads(log, 60)) == plainly(written)
    assert listed(threads(log, 60, FORUM)) == plainly(on_forum)
    assert listed(threads(log, 60, MICROBLOG)) == plainly(on_microblog)


@cache
def days(minutes=10, **constants):
    """With every constant at its median, but for those given."""
    priors = pinned(Mechanism(**constants)._asdict())
    scenario = news_days(minutes_per_round=minutes).model_copy(update={"priors": priors})
    return scenario, [outcome.log for outcome in runs(scenario, 6, log=True)]


def measured(platform, measure, minutes=10, **constants):
    scenario, logs = days(minutes, **constants)
    return fmean(measure(getattr(comparable_threads(scenario, log), platform)) for log in logs)


def later(trees, minutes):
    return fmean(trees.delays[trees.parents != -1] > minutes)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_threads_are_about_the_shape_of_real_ones(platform):
    for shape in SHAPES:
        ours = measured(platform, shape.measure, 5)
        assert ours == pytest.approx(getattr(shape, platform), rel=0.25, abs=0.1), shape.claim


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    ("constant", "low", "high", "measure"),
    [
        ("{}_replying", 4, 16, lambda trees: trees.sizes.sum()),
        ("{}_answering", 0.2, 3, lambda trees: trees.depths.mean()),
        ("{}_digging", 0.05, 0.9, lambda trees: np.count_nonzero(trees.parents > 0)),
        ("{}_delay", 5, 50, lambda trees: later(trees, 60)),
        ("delay_tail", 3, 0.3, lambda trees: later(trees, 240)),
    ],
)
def test_each_constant_of_threads_does_its_part(platform, constant, low, high, measure):
    less, more = (
        measured(platform, measure, **{constant.format(platform): v}) for v in (low, high)
    )
    assert more > 1.2 * less


def test_a_wider_spread_of_pull_makes_the_largest_cascades_larger():
    def largest(spread):
        found = [spreads(log, 10) for log in days(pull_spread=spread)[1]]
        return fmean(trees.sizes[trees.authors < 5000].max() for trees in found)

    assert largest(1.2) > 1.5 * largest(0.05)


def test_a_heavier_tail_of_recency_keeps_old_posts_in_feeds():
    def reactions_after_a_day(fading):
        count = 0
        for log in days(fading=fading)[1]:
            written = dict(zip(log.item.tolist(), log.round.tolist(), strict=True))
            count += sum(t != -1 and now - written[t] > 144 for now, *_, t, _ in rows(log))
        return count

    assert reactions_after_a_day(0.3) > 1.25 * reactions_after_a_day(5)


def test_people_come_back_to_answer_long_before_their_next_visit():
    """With no digging, few read a reply unless they are told of it: only if it is reposted."""
    waits, strangers = [], 0
    for log in days(5, microblog_digging=1e-9)[1]:
        replies = {row[4]: row for row in rows(log) if row[2:4] == (MICROBLOG, "reply")}
        authors = dict(zip(log.item.tolist(), log.actor.tolist(), strict=True))
        for now, actor, _, _, _, target, _ in replies.values():
            if target in replies:
                then, *_, answered, _ = replies[target]
                strangers += authors[answered] != actor
                waits.append(5 * (now - then))
    assert len(waits) > 200
    assert strangers < 0.05 * len(waits)
    assert np.median(waits) <= 15
    assert max(waits) > 120
