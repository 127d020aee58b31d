"""The order in which an account is shown posts, by the platform model's own score."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.draws import keyed, name_key, uniform
from folkmoot.core.numerics.components import components
from folkmoot.worlds.builtin.spaces.media.ledger import Account, Ledger, Post
from folkmoot.worlds.platforms.kernel.constants import LIFETIME, Mechanism
from folkmoot.worlds.platforms.kernel.moves import standing
from folkmoot.worlds.platforms.rules import agreement_of, freshness
from folkmoot.worlds.platforms.scenario import Settings

Algorithm = Literal["chronological", "reddit_hot", "twitter_ranking", "random", "mf"]
Detection = Literal["follow_components", "parity"]


@dataclass(frozen=True)
class Feeds:
    settings: Settings
    hours_per_round: float
    followed_only: bool
    own_share: float | None
    """Of a feed, from the reader's community. None leaves it to the ranking."""
    detection: Detection

    def of(
        self, ledger: Ledger, reader: int, algorithm: Algorithm, limit: int, now: int, seed: int
    ) -> list[Post]:
        account = ledger.accounts.get(reader, Account())
        posts = list(reversed(ledger.posts.values()))
        if self.followed_only:
            posts = [p for p in posts if p.author == reader or p.author in account.following]
        # Stale posts only fill a feed that would otherwise be short.
        oldest = now - LIFETIME / self.hours_per_round
        if len(live := [post for post in posts if post.round >= oldest]) >= limit:
            posts = live
        if algorithm == "random":
            ids = np.array([post.id for post in posts], np.int64)
            scores = uniform(keyed(name_key(seed, now, reader), ids))
        else:
            scores = self._scores(posts, account, algorithm, now)
        ranked = [posts[place] for place in np.argsort(-scores, kind="stable")]
        if self.own_share is None:
            return ranked[:limit]
        community = _communities(ledger.accounts, self.detection)
        own = round(self.own_share * limit)
        room = {True: own, False: limit - own}
        mixed = []
        for post in ranked:
            is_own = community(post.author) == community(reader)
            room[is_own] -= 1
            mixed += [post] if room[is_own] >= 0 else []
        return mixed

    def _scores(
        self, posts: list[Post], reader: Account, algorithm: Algorithm, now: int
    ) -> NDArray[np.float64]:
        settings = self.settings
        hours = np.array([now - post.round for post in posts], np.float64) * self.hours_per_round
        if algorithm == "chronological":
            return -hours
        scores = settings.recency_weight * freshness(hours, Mechanism())
        for place, post in enumerate(posts):
            votes = (post.likes if algorithm == "reddit_hot" else post.backing) - post.dislikes
            trending = post.backing + post.dislikes >= settings.viral_threshold
            scores[place] += standing(max(0, votes), trending, settings.popularity_weight)
        if algorithm == "reddit_hot":
            return scores
        near = [p.author in reader.following or not reader.topics.isdisjoint(p.tags) for p in posts]
        stances = np.array([post.side - 1 for post in posts], np.float64)
        agreement = agreement_of(np.array(reader.opinion), stances)
        scores += settings.relevance_weight * np.array(near) + settings.echo_chamber * agreement
        return scores


def _communities(accounts: Mapping[int, Account], detection: Detection) -> Callable[[int], int]:
    """By `camp_score` if everybody has one."""
    if all(account.camp_score is not None for account in accounts.values()):
        return lambda number: accounts.get(number, Account()).opinion >= 0
    if detection == "parity":
        return lambda number: number % 2
    return components((number, *account.following) for number, account in accounts.items())
