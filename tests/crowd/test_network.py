import itertools

import numpy as np
import pytest

from folkmoot.core.draws import keyed, name_key
from folkmoot.crowd.follows.measures import edges_of, ties_of
from folkmoot.crowd.network import follow_graph

PLACES, VACANT = 20, 10**9
SHARES = np.array([0.25, 0.2, 0.15, 0.1, 0.1, 0.08, 0.07, 0.05])


def graph(sizes, outsiders=0, homophily=0.55, seed=0, threads=1):
    people = keyed(name_key("people", seed), np.arange(sum(sizes) + outsiders, dtype=np.uint64))
    starts = np.cumsum([0, *sizes])
    return follow_graph(
        name_key("graph"), people, starts, homophily, places=PLACES, vacant=VACANT, threads=threads
    )


def ties(sizes, **options):
    return ties_of(*edges_of(graph(sizes, **options)), np.repeat(np.arange(len(sizes)), sizes))


@pytest.mark.parametrize("sizes", [[21], [1, 1, 48], [1] * 50, [3000, 2]])
def test_everyone_follows_distinct_others_in_the_crowd(sizes):
    for person, row in enumerate(graph(sizes, outsiders=3).tolist()):
        followed = row[: PLACES - row.count(VACANT)]
        assert max(followed) < sum(sizes)
        assert len({person, *followed}) == len(followed) + 1
        assert person < sum(sizes) or len(followed) == PLACES


def test_too_few_people_are_refused():
    with pytest.raises(ValueError, match="cannot each follow 20"):
        graph([20])


def test_follower_counts_are_heavy_tailed():
    followers = np.sort(np.bincount(edges_of(graph([4000] * 5))[1]))
    assert followers[-1] > 50 * np.median(followers)
    assert followers[-200:].sum() > 0.08 * followers.sum()


@pytest.mark.parametrize(("people", "repeats"), [(1000, 20), (7600, 5), (100_000, 1)])
def test_the_graph_has_the_published_shape_of_lastfm_asia_at_any_size(people, repeats):
    drawn = [ties((SHARES * people).astype(int).tolist(), seed=seed) for seed in range(repeats)]
    assert np.mean([each.gini for each in drawn]) == pytest.approx(0.58, abs=0.03)
    # In segments of a hundred people, one-way follows close triangles too.
    assert 0.19 < np.mean([each.clustering for each in drawn]) < (0.25 if people > 1000 else 0.28)
    assert np.mean([each.homophily for each in drawn]) == pytest.approx(0.87, abs=0.03)
    assert np.mean([each.mean_degree for each in drawn]) == pytest.approx(7.3, abs=0.8)


def test_homophily_keeps_ties_within_a_segment():
    low, usual, full = (ties([1000] * 5, homophily=share).homophily for share in (0, 0.55, 1))
    assert low + 0.1 < usual < 0.9 < 0.99 < full


def test_threads_build_the_same_graph_and_another_key_does_not():
    alone = graph([30_000, 40_000], outsiders=2)
    assert np.array_equal(alone, graph([30_000, 40_000], outsiders=2, threads=3))
    assert not np.array_equal(alone, graph([30_000, 40_000], outsiders=2, seed=1))


@pytest.mark.parametrize("seed", range(5))
def test_the_measures_agree_with_counting_by_hand(seed):
    random = np.random.default_rng(seed)
    (sources, targets), groups = random.integers(0, 24, (2, 90)), random.integers(0, 3, 25)
    edges = {frozenset(pair) for pair in zip(sources, targets, strict=True) if len(set(pair)) == 2}
    near = [[other for other in range(25) if {one, other} in edges] for one in range(25)]
    closed = [[set(pair) in edges for pair in itertools.combinations(each, 2)] for each in near]
    degrees = np.array([len(each) for each in near])
    ends = np.array([(groups[one], groups[other]) for one in range(25) for other in near[one]])
    inside, chance = np.mean(ends[:, 0] == ends[:, 1]), np.mean(ends[:, :1] == ends[:, 1])

    measured = ties_of(sources, targets, groups)
    assert measured.mean_degree == pytest.approx(2 * len(edges) / 25)
    assert measured.gini == pytest.approx(
        np.abs(degrees[:, np.newaxis] - degrees).mean() / (2 * degrees.mean())
    )
    assert measured.clustering == pytest.approx(np.mean([np.mean(each or 0) for each in closed]))
    assert measured.homophily == pytest.approx(inside)
    assert measured.assortativity == pytest.approx((inside - chance) / (1 - chance))
