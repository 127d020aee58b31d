"""The platform model beside three findings on social media, and beside real threads."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import combinations
from math import inf
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.inequality import gini
from folkmoot.worlds.builtin.known import Checks, KnownResult, Measured
from folkmoot.worlds.builtin.spaces.media.crowd import two_camps
from folkmoot.worlds.builtin.spaces.media.news_days import comparable_threads, news_days
from folkmoot.worlds.builtin.spaces.media.space import SocialMediaSpace
from folkmoot.worlds.modules.environment import START
from folkmoot.worlds.platforms import scenario as s
from folkmoot.worlds.platforms.cascades import Cascades, spreads
from folkmoot.worlds.platforms.kernel.state import LIKE, NOBODY
from folkmoot.worlds.platforms.outcome import ActionLog
from folkmoot.worlds.platforms.run import run_once

_RUNS, _CROWDS, _DAYS = 12, 10, 30
_SONGS, _WORLDS = 48, 4
_UP_VOTE = (
    "For a day, one account likes a random half of the new posts of 5,000 people. The rating is "
    f"likes less dislikes two days on, without that like. A run is {_CROWDS} such crowds. Our "
    "like acts only through the feed's order: nobody is swayed by seeing a count."
)
_MARKET = (
    f"On the microblog, 10,000 people are offered {_SONGS} posts of unequal appeal. Feeds with "
    "the usual popularity_weight and trends, less feeds with neither; reposts spread in both. "
    f"A run is {_WORLDS} worlds of each. Only the direction is known."
)
_TREES = (
    "Three days of the space's crowd of 10,000. A cascade is a post with all the replies, quotes "
    "and reposts below it. Tiny and shallow is under 10 posts, at most one step deep."
)
_THREADS = {
    "microblog": (
        "PHEME (Zubiaga et al. 2016), 289 threads",
        "Two days of 5,000 people, in rounds of 5 minutes. Replies only, in trees of at least 2 "
        "posts, as in the data. Most of PHEME's first posts are by large accounts, so ours are by "
        "four outlets that 10% to 80% of the crowd follow. Sizes rise with that assumed audience. "
        "Threads under ordinary people's posts are far smaller.",
    ),
    "forum": (
        "Reddit's r/ireland (Meagher and Friel), 299 threads",
        "The same runs. Trees of at least 3 posts under a top-level reply, as in the data. The "
        "real ones had 3 within the first hour, which the fit of the priors asks too and this "
        "table does not.",
    ),
}


class Shape(NamedTuple):
    claim: str
    measure: Callable[[Cascades], float]
    decimals: int
    microblog: float
    """In the real threads."""
    forum: float


SHAPES = (
    Shape("Mean size of threads", lambda trees: fmean(trees.sizes), 1, 14.1, 11.3),
    Shape("Share of threads with at most 5 posts", lambda t: fmean(t.sizes <= 5), 2, 0.29, 0.40),
    Shape("Share of threads with 20 posts or more", lambda t: fmean(t.sizes >= 20), 2, 0.21, 0.14),
    Shape("Mean depth of threads", lambda trees: fmean(trees.depths), 1, 2.8, 4.7),
    Shape("Structural virality of threads", lambda trees: fmean(trees.viralities), 1, 2.3, 2.9),
    Shape(
        "Share of replies in a thread's first hour",
        lambda trees: fmean(trees.minutes[trees.parents != NOBODY] <= 60),
        2,
        0.73,
        0.36,
    ),
)


def social_media_results() -> Iterator[KnownResult]:
    yield KnownResult(
        claim="Rise in the final rating after one fake up-vote",
        source="Muchnik, Aral and Taylor 2013",
        kind="human",
        reference=0.25,
        decimals=2,
        ours=Measured.over(map(_up_vote_effect, range(_RUNS))),
        note=_UP_VOTE,
    )
    yield from _market_results()
    yield KnownResult(
        claim="Share of cascades that are tiny and shallow",
        source="Goel et al. 2016",
        kind="human",
        reference=(0.5, inf),
        decimals=2,
        ours=Measured.over(map(_tiny_share, range(_RUNS))),
        note=_TREES,
    )
    yield from _thread_results()


def _up_vote_effect(run: int) -> float:
    """A few posts take most votes, so the ratio needs the posts of several crowds."""
    seeds = range(run * _CROWDS, (run + 1) * _CROWDS)
    posts = [post for seed in seeds for post in asyncio.run(_ratings(seed))]
    treated, others = (fmean(r for voted, r in posts if voted == arm) for arm in (True, False))
    return treated / others - 1


async def _ratings(seed: int) -> list[tuple[bool, int]]:
    space = SocialMediaSpace(agent_id_name_pairs=[(0, "voter")], num_users=5000, random_seed=seed)
    await space.init(START)
    coin = np.random.default_rng(seed)
    treated: dict[int, bool] = {}
    for hour in range(72):
        known = space.ledger.last_post
        await space.step(3600, START)
        for number in range(known + 1, space.ledger.last_post + 1 if hour < 24 else 0):
            if space.ledger.posts[number].parent is None:
                treated[number] = bool(coin.integers(2))
                if treated[number]:
                    await space.like_post(0, number)
    posts = space.ledger.posts
    return [(voted, posts[n].likes - posts[n].dislikes - voted) for n, voted in treated.items()]


def _market_results() -> Iterator[KnownResult]:
    usual = s.Settings(cross_posting=0)
    blind = s.Settings(cross_posting=0, popularity_weight=0, viral_threshold=10**9)
    rises = [np.subtract(_market(usual, seed), _market(blind, seed)) for seed in range(_RUNS)]
    quantities = ("inequality (Gini of likes)", "unpredictability (points of share)")
    for quantity, values in zip(quantities, np.transpose(rises), strict=True):
        yield KnownResult(
            claim=f"Rise in {quantity} when popularity counts",
            source="Salganik, Dodds and Watts 2006",
            kind="human",
            reference=(0, inf),
            decimals=2,
            ours=Measured.over(values),
            note=_MARKET,
        )


def _market(settings: s.Settings, seed: int) -> tuple[float, float]:
    """Inequality, and how far a song's share differs between two worlds."""
    song = s.Narrative(id="song", name="A song", text="A song", stance=0, doubt=0, familiar=0)
    songs = tuple(
        song.model_copy(update={"id": f"song{number}", "appeal": {"music": appeal}})
        for number, appeal in enumerate(np.linspace(0.3, 0.7, _SONGS).tolist())
    )
    market = s.Scenario(
        question="Which songs succeed?",
        proposal="None",
        size=s.Size(rounds=24, seed=seed),
        settings=settings,
        concerns=(s.Concern(id="music", name="Music", want="A good song", fear="A dull one"),),
        segments=(s.Segment(id="all", name="All", share=1, concerns={"music": 1}, forum_share=0),),
        narratives=songs,
        principals=(s.Principal(id="site", name="The site", following=1),),
        posts=tuple(s.Post(author="site", narrative=song.id) for song in songs),
    )
    shares = [_shares(_log(market, world)) for world in range(_WORLDS)]
    gaps = (np.abs(one - other).mean() for one, other in combinations(shares, 2))
    return fmean(map(gini, shares)), 100 * fmean(gaps)


def _shares(log: ActionLog) -> NDArray[np.float64]:
    likes = np.bincount(log.narrative[log.move == LIKE], minlength=_SONGS)
    return likes / float(likes.sum())


def _tiny_share(repeat: int) -> float:
    crowd = two_camps(s.Size(), s.Clock(), s.Settings(), [])
    trees = spreads(_log(crowd, repeat), crowd.clock.minutes_per_round)
    return fmean((trees.sizes < 10) & (trees.depths <= 1))


def _thread_results() -> Iterator[KnownResult]:
    days = news_days()
    runs = [comparable_threads(days, _log(days, repeat)) for repeat in range(_DAYS)]
    for platform, (source, note) in _THREADS.items():
        found = [getattr(run, platform) for run in runs]
        for shape in SHAPES:
            yield KnownResult(
                claim=f"{shape.claim}, {platform}",
                source=source,
                kind="human",
                reference=getattr(shape, platform),
                decimals=shape.decimals,
                ours=Measured.over(shape.measure(trees) for trees in found if len(trees)),
                fitted=True,
                note=note,
            )


def _log(scenario: s.Scenario, repeat: int) -> ActionLog:
    log = run_once(scenario, repeat, log=True).log
    assert log is not None
    return log


CHECKS: Checks = {"social_media_space": social_media_results}
