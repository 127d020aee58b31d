"""A first post, and all that it drew."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Cascade:
    id: Any
    times: tuple[float, ...]
    """Minutes since the first post, in order. The first post is the first of them, at 0."""
    parents: tuple[int, ...] | None = None
    """The place in `times` of what each post answers, always an earlier one; -1 for the first."""
    platform: str | None = None
    event: str | None = None
    """The story that it belongs to. Cascades of one story share their luck."""

    def count(self, minutes: float) -> int:
        """The posts up to that moment, with the first."""
        return bisect_right(self.times, minutes)


def in_order(
    times: Sequence[float], parents: Sequence[int]
) -> tuple[tuple[float, ...], tuple[int, ...]]:
    """One tree, sorted by time from its root. Raises ValueError if `parents` is no tree.

    A later post with no parent answers the root. Clocks differ and timestamps are rounded, so a
    post dated before its parent takes that date.
    """
    tops = [post for post, parent in enumerate(parents) if parent == -1]
    if not tops:
        raise ValueError("every post has a parent")
    root = min(tops, key=times.__getitem__)
    parents = [root if parent == -1 else parent for parent in parents]
    parents[root] = -1
    children: dict[int, list[int]] = {}
    for post, parent in enumerate(parents):
        children.setdefault(parent, []).append(post)
    reached, dates = [root], list(times)
    for post in reached:
        for child in children.get(post, ()):
            dates[child] = max(dates[child], dates[post])
            reached.append(child)
    if len(reached) != len(times):
        raise ValueError("some posts do not lead back to the first")
    reached.sort(key=dates.__getitem__)
    place = {post: index for index, post in enumerate(reached)} | {-1: -1}
    return (
        tuple(round(dates[post] - dates[root], 6) for post in reached),
        tuple(place[parents[post]] for post in reached),
    )
