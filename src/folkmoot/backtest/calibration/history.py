"""A user's cascades, sorted by platform, with the selection that they seem to have passed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from folkmoot.backtest.calibration.shapes import Kind, Selection, Shapes, shapes_of
from folkmoot.backtest.folds import linked
from folkmoot.backtest.spread.cascades import Cascade
from folkmoot.backtest.wording import Wording, say
from folkmoot.core.errors import InputError
from folkmoot.core.text import fold
from folkmoot.worlds.platforms.cascades import Cascades
from folkmoot.worlds.platforms.scenario import Platform

FEWEST = 20
"""Cascades with a reply, on one platform."""
_LARGEST_MEDIAN, _LARGEST_LEAST = 100, 15
"""Posts in a cascade. A history beyond either is of a larger stage than the trials have."""
_NAMES: dict[Platform, str] = {
    "microblog": "microblog|twitter|x|x.com|weibo|sina weibo|mastodon|bluesky|threads|"
    "微博|微博客|新浪微博|推特",
    "forum": "forum|reddit|hacker news|hackernews|hn|discourse|lemmy|tieba|zhihu|douban|ptt|"
    "论坛|贴吧|百度贴吧|知乎|豆瓣",
}
_PLATFORMS = {name: platform for platform, names in _NAMES.items() for name in names.split("|")}


@dataclass(frozen=True)
class Sample:
    selection: Selection
    shapes: Shapes
    groups: tuple[str, ...]
    """Cascades of one event share their group."""


@dataclass(frozen=True)
class History:
    name: str
    samples: tuple[Sample, ...]
    notes: tuple[Wording, ...]

    @property
    def count(self) -> int:
        return sum(len(sample.shapes) for sample in self.samples)


def history_of(
    name: str, cascades: Sequence[Cascade], platform: Platform | None, whole_threads: bool
) -> History:
    """`platform` is for the cascades that name none that is known."""
    placed: dict[Platform, list[Cascade]] = {"microblog": [], "forum": []}
    unknown, notes, samples = 0, [], []
    for cascade in cascades:
        known = _PLATFORMS.get(fold(cascade.platform or ""))
        placed[known or platform or "microblog"].append(cascade)
        unknown += not (known or platform)
    if unknown:
        notes.append(say("calibration.no-platform", n=unknown))
    if whole_threads:
        if not placed["forum"] or any(each.parents is None for each in placed["forum"]):
            raise InputError(
                "--whole-threads needs a forum's cascades, with the parent of each post. Add the "
                "parents and --platform forum, or leave it out."
            )
        placed["forum"] = [branch for each in placed["forum"] for branch in _branches(each)]

    for where, own in placed.items():
        for kind, chosen in _kinds(where, own):
            if (sample := _sample(kind, chosen)) is not None:
                samples.append(sample)
                notes += _about(sample.selection)
            else:
                notes.append(say("calibration.too-few", kind=kind_name(kind), n=len(chosen)))
    if not samples:
        raise InputError(
            f"{name} holds too little to fit on. Give at least {FEWEST} cascades of one platform "
            "that drew a reply within a day, with times in minutes or as dates."
        )
    return History(name, tuple(samples), tuple(notes))


def kind_name(kind: Kind) -> Wording:
    return say(f"calibration.kind-{kind}")


def _kinds(where: Platform, cascades: list[Cascade]) -> Iterator[tuple[Kind, list[Cascade]]]:
    """On a microblog, what comes in hundreds and has no parents is reposts."""
    flat = [each for each in cascades if each.parents is None]
    if where == "microblog" and flat and _too_large([len(each.times) for each in flat]):
        if len(flat) < len(cascades):
            yield where, [each for each in cascades if each.parents is not None]
        yield "reposts", flat
    elif cascades:
        yield where, cascades


def _too_large(sizes: Sequence[float]) -> bool:
    return bool(np.median(sizes) > _LARGEST_MEDIAN or min(sizes) > _LARGEST_LEAST)


def _sample(kind: Kind, cascades: list[Cascade]) -> Sample | None:
    # A lone post has no parents to give.
    trees = all(each.parents is not None or len(each.times) == 1 for each in cascades)
    shapes = shapes_of(
        Cascades.of(
            (each.times, each.parents or (-1, *[0] * (len(each.times) - 1))) for each in cascades
        )
    )
    if (shapes["size"] > 1).sum() < FEWEST:
        return None
    if kind == "reposts" or _too_large(shapes["size"].tolist()):
        selection = Selection(kind, trees, sized=False, least_size=2)
    else:
        size, early = (int(shapes[key].min()) for key in ("size", "early"))
        selection = Selection(kind, trees, least_size=size, least_early=early)
    groups = linked([("id", str(each.id)), *filter(None, [each.event])] for each in cascades)
    return Sample(selection, shapes, tuple(groups))


def _about(selection: Selection) -> Iterator[Wording]:
    kind = kind_name(selection.kind)
    if not selection.sized:
        yield say("calibration.too-large", kind=kind)
        return
    yield say(
        "calibration.selection",
        kind=kind,
        what=say(f"calibration.what-{selection.kind}"),
        size=selection.least_size,
        early=selection.least_early,
    )
    if not selection.trees:
        yield say("calibration.no-parents", kind=kind)


def _branches(thread: Cascade) -> Iterator[Cascade]:
    """The tree under each top-level comment. They keep the thread's id, and so its fold."""
    assert thread.parents is not None
    members: dict[int, list[int]] = {}
    tops, places = dict[int, int](), {0: -1}
    for post, parent in list(enumerate(thread.parents))[1:]:
        tops[post] = top = tops.get(parent, post)
        places[post] = len(members.setdefault(top, []))
        members[top].append(post)
    for top, posts in members.items():
        yield replace(
            thread,
            times=tuple(thread.times[post] - thread.times[top] for post in posts),
            parents=tuple(places[thread.parents[post]] for post in posts),
        )
