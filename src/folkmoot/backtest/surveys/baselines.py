"""Forecasts that read no words. Each gives [segments, options] for a poll's own segments."""

from collections.abc import Sequence

import numpy as np

from folkmoot.inquiry.respondents.cues import plain
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.surveys.polls.shapes import Answers, Poll


def scored(poll: Poll) -> dict[str, Answers]:
    """Its segments, or everyone if it has none."""
    return dict(poll.segments) or {"all": poll.topline}


def observed(poll: Poll) -> Floats:
    return np.array([answers.shares for answers in scored(poll).values()])


def uniform(poll: Poll) -> Floats:
    return np.full_like(observed(poll), 1 / len(poll.options))


def topline(poll: Poll) -> Floats:
    return np.array([poll.topline.shares] * len(scored(poll)))


def same_options(poll: Poll, past: Sequence[Poll]) -> Floats:
    """Each segment's mean over the past questions with the same options; else equal shares."""
    if not (alike := _alike(poll, past)):
        return uniform(poll)
    return np.array([_mean(alike, name) for name in scored(poll)])


def usual_gap(poll: Poll, past: Sequence[Poll]) -> Floats:
    """The topline, plus each segment's mean gap from it on past questions with the same options."""
    if not (alike := _alike(poll, past)):
        return topline(poll)
    gaps = same_options(poll, alike) - np.mean([each.topline.shares for each in alike], axis=0)
    shares = np.maximum(topline(poll) + gaps, 0)
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))


def sampling_noise(poll: Poll) -> float | None:
    """The distance that a perfect forecast would be left with, if every sample's size is known."""
    people = np.array([answers.people or 0 for answers in scored(poll).values()])
    if not people.all():
        return None
    variances = observed(poll) * (1 - observed(poll)) / people[:, np.newaxis]
    return float(np.sqrt(2 / np.pi * variances).sum(axis=1).mean() / 2)


def _alike(poll: Poll, past: Sequence[Poll]) -> list[Poll]:
    options = [plain(option) for option in poll.options]
    sized = (each for each in past if len(each.options) == len(options))
    return [each for each in sized if [plain(option) for option in each.options] == options]


def _mean(polls: Sequence[Poll], name: str) -> Floats:
    return np.asarray(np.mean([poll.segments.get(name, poll.topline).shares for poll in polls], 0))
