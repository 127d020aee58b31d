"""Everyone's answers to a question, and each segment's gap from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from folkmoot.core.draws import keyed, name_key
from folkmoot.core.numerics.normal import normal_quantile
from folkmoot.core.tasks import Judge
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.surveys.polls.dials import to_dials, to_shares
from folkmoot.inquiry.surveys.polls.likeness import WAYS, Rows, rows_of
from folkmoot.inquiry.surveys.polls.meanings import Meaning, read_meanings
from folkmoot.inquiry.surveys.polls.regression import Belief, Series, regress
from folkmoot.inquiry.surveys.polls.scales import Scale
from folkmoot.inquiry.surveys.polls.shapes import Answers, Asked, Poll, is_everyone
from folkmoot.inquiry.surveys.polls.traits import key, kin, traits

_USUAL_LEVEL, _USUAL_GAP = np.array(list(WAYS.values())).T
_USUAL_PEOPLE = 500
"""Taken as the size of a sample that does not give its own."""
_DRAWS = 256


@dataclass(frozen=True)
class Outlook:
    shares: Floats
    draws: Floats
    """[draws, options]: shares that are all plausible."""

    def interval(self, level: float = 0.9) -> tuple[Floats, Floats]:
        low, high = np.quantile(self.draws, [(1 - level) / 2, (1 + level) / 2], axis=0)
        return np.minimum(low, self.shares), np.maximum(high, self.shares)


@dataclass(frozen=True)
class Forecast:
    scale: Scale
    everyone: Outlook
    segments: dict[str, Outlook]
    known: float
    """From 0 to 1: how much of the doubt about everyone's answer the past polls removed."""
    polled: tuple[str, ...]
    """The segments that the past polls asked, under this name or another."""
    strangers: tuple[str, ...]
    """The segments of which neither the name nor any poll says anything."""


def forecast(asked: Sequence[Asked], polls: Sequence[Poll], judge: Judge) -> list[Forecast]:
    questions: list[Asked | Poll] = [*asked, *polls]
    meanings = read_meanings([(each.question, each.options) for each in questions], judge)
    return forecast_read(asked, meanings[: len(asked)], polls, meanings[len(asked) :], judge)


def forecast_read(
    asked: Sequence[Asked],
    meanings: Sequence[Meaning],
    polls: Sequence[Poll],
    past: Sequence[Meaning],
    judge: Judge | None,
) -> list[Forecast]:
    """Given what each question and each poll means. No forecast depends on another."""
    if not asked:
        return []
    toplines = [_dials(poll.topline, meaning) for poll, meaning in zip(polls, past, strict=True)]
    levels, known = _levels(asked, meanings, polls, past, toplines)
    rows = rows_of(past, toplines) if polls else None
    series = _gap_series(polls, past, toplines, rows) if rows else {}
    asked_rows = rows_of(meanings, [level.mean for level in levels])
    learnt, unseen = regress(rows, list(series.values()), asked_rows, _USUAL_GAP)
    gaps = dict(zip(series, learnt, strict=True))
    names = {name for each in asked for name in each.segments if not is_everyone(name)}
    kinship = {name: kin(name, list(series), judge) for name in sorted(names)}
    forecasts = []
    for place, (case, meaning, level) in enumerate(zip(asked, meanings, levels, strict=True)):
        everyone = _outlook(level, meaning.scale)
        if case.topline is not None:
            everyone = Outlook(np.array(case.topline), np.array([case.topline] * _DRAWS))
        segments = dict.fromkeys(case.segments, everyone)
        for name in names.intersection(segments):
            gap = _blend([(w, gaps[k][place]) for k, w in kinship[name].items()], unseen[place])
            mean = level.mean + meaning.expected_gap(name, level.mean) + gap.mean
            segments[name] = _outlook(
                Belief(mean, level.covariance + gap.covariance), meaning.scale
            )
        own = [name for name in case.segments if name in names]
        polled = tuple(name for name in own if list(kinship[name].values()) == [1])
        strangers = tuple(name for name in own if not (kinship[name] or traits(name).any()))
        forecasts.append(
            Forecast(meaning.scale, everyone, segments, known[place], polled, strangers)
        )
    return forecasts


def _dials(answers: Answers, meaning: Meaning) -> Floats:
    return to_dials(np.array(answers.shares), meaning.scale)


def _levels(
    asked: Sequence[Asked],
    meanings: Sequence[Meaning],
    polls: Sequence[Poll],
    past: Sequence[Meaning],
    toplines: Sequence[Floats],
) -> tuple[list[Belief], list[float]]:
    """Everyone's dials for each question, and how much the polls knew of them."""
    rows, series = None, []
    if polls:
        rows = rows_of(past, [meaning.expected() for meaning in past])
        people = np.array([poll.topline.people or _USUAL_PEOPLE for poll in polls])[rows.question]
        surprises = np.concatenate(toplines) - rows.level
        series = [Series(np.arange(len(surprises)), surprises, rows.noise(people))]
    expected = [meaning.expected() for meaning in meanings]
    learnt, unseen = regress(rows, series, rows_of(meanings, expected), _USUAL_LEVEL)
    levels, known = [], []
    for place, (case, prior) in enumerate(zip(asked, unseen, strict=True)):
        belief = learnt[0][place] if learnt else prior
        known.append(float(1 - np.trace(belief.covariance) / np.trace(prior.covariance)))
        if case.topline is None:
            levels.append(Belief(expected[place] + belief.mean, belief.covariance))
        else:
            given = _dials(Answers(case.topline), meanings[place])
            levels.append(Belief(given, np.zeros_like(belief.covariance)))
    return levels, known


def _gap_series(
    polls: Sequence[Poll], past: Sequence[Meaning], toplines: Sequence[Floats], rows: Rows
) -> dict[str, Series]:
    spelling: dict[str, str] = {}
    found: dict[str, list[Floats]] = {}
    for place, (poll, meaning, topline) in enumerate(zip(polls, past, toplines, strict=True)):
        at = np.flatnonzero(rows.question == place)
        noise = rows[at].noise(np.ones(len(at)))
        for written, answers in poll.segments.items():
            name = spelling.setdefault(key(written), written)
            gap = _dials(answers, meaning) - topline - meaning.expected_gap(name, topline)
            columns = np.array([at, gap, noise / (answers.people or _USUAL_PEOPLE)])
            found.setdefault(name, []).append(columns)
    joined = {name: np.concatenate(parts, axis=1) for name, parts in found.items()}
    return {name: Series(at.astype(np.int64), *rest) for name, (at, *rest) in joined.items()}


def _blend(parts: Sequence[tuple[float, Belief]], unseen: Belief) -> Belief:
    """A segment that was not polled itself keeps all the doubt of one never seen."""
    if [weight for weight, _ in parts] == [1]:
        return parts[0][1]
    return Belief(
        sum((weight * part.mean for weight, part in parts), unseen.mean), unseen.covariance
    )


def _outlook(belief: Belief, scale: Scale) -> Outlook:
    values, vectors = np.linalg.eigh(belief.covariance)
    root = (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T
    draws = belief.mean + _normals(len(values)) @ root
    return Outlook(to_shares(belief.mean, scale), to_shares(draws, scale))


@cache
def _normals(width: int) -> Floats:
    """Evenly spread, and the same every time."""
    ranks = [keyed(name_key("dial", dial), np.arange(_DRAWS)).argsort() for dial in range(width)]
    return np.asarray(normal_quantile((np.array(ranks).T + 0.5) / _DRAWS))
