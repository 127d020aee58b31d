"""Days of news in a small crowd, and the threads in them that compare with real ones."""

from typing import NamedTuple

from folkmoot.worlds.builtin.spaces.media.crowd import two_camps
from folkmoot.worlds.builtin.spaces.media.ledger import SIDES
from folkmoot.worlds.platforms.cascades import Cascades, threads
from folkmoot.worlds.platforms.kernel.state import FORUM, MICROBLOG
from folkmoot.worlds.platforms.outcome import ActionLog
from folkmoot.worlds.platforms.scenario import Clock, Post, Principal, Scenario, Settings, Size

# Assumed: how many outlets there are, the share of the crowd that follows each, and their pace.
_FOLLOWINGS = (0.1, 0.2, 0.4, 0.8)
_HOURS_BETWEEN = 2
_QUIET_HOURS = 12
"""At the end, so that the last posts' threads can finish."""


class Threads(NamedTuple):
    microblog: Cascades
    """Under the outlets' posts, with at least one reply."""
    forum: Cascades
    """Under a top-level reply, with at least two more."""


def news_days(crowd: int = 5000, hours: int = 48, minutes_per_round: int = 5) -> Scenario:
    """Two camps, and outlets that take turns to post on the microblog and never answer."""
    size = Size(crowd=crowd, rounds=hours * 60 // minutes_per_round)
    camps = two_camps(size, Clock(minutes_per_round=minutes_per_round), Settings(), [])
    outlets = tuple(
        Principal(id=f"outlet{place}", name=str(place), following=following)
        for place, following in enumerate(_FOLLOWINGS)
    )
    posts = tuple(
        Post(
            author=outlets[turn % len(outlets)].id,
            narrative=SIDES[turn % len(SIDES)],
            round=hour * 60 // minutes_per_round,
        )
        for turn, hour in enumerate(range(0, hours - _QUIET_HOURS, _HOURS_BETWEEN))
    )
    return camps.model_copy(update={"principals": outlets, "posts": posts})


def comparable_threads(scenario: Scenario, log: ActionLog) -> Threads:
    """Chosen as the public data sets were: see docs/known-results.md."""
    minutes = scenario.clock.minutes_per_round
    microblog, forum = threads(log, minutes, MICROBLOG), threads(log, minutes, FORUM)
    by_outlets = microblog.authors >= scenario.size.crowd
    return Threads(
        microblog.where(by_outlets & (microblog.sizes >= 2)), forum.where(forum.sizes >= 3)
    )
