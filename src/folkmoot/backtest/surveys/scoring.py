"""Each poll is forecast from the others, with and without its topline, and scored by segment."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from folkmoot.backtest.folds import Fold, grouped_folds, held_out, linked
from folkmoot.backtest.plots import chance_calibration, interval_calibration
from folkmoot.backtest.result import Backtest, Measure, Method, Split
from folkmoot.backtest.scores import measure
from folkmoot.backtest.surveys import baselines
from folkmoot.backtest.surveys.baselines import observed, scored
from folkmoot.backtest.surveys.talking import ROUNDS, after_talking
from folkmoot.backtest.wording import say
from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Backend, Judge
from folkmoot.inquiry.respondents.cues import plain
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.surveys.polls.forecasting import Forecast, forecast_read
from folkmoot.inquiry.surveys.polls.meanings import Meaning, read_meanings
from folkmoot.inquiry.surveys.polls.shapes import Asked, Poll, stem_and_item

_MOST_LEFT_OUT_SINGLY = 50
_USUAL_FOLDS = 5
_LEVELS = (0.5, 0.7, 0.8, 0.9, 0.95)
_METHODS = {
    "method": ("folkmoot",),
    "baseline": ("uniform", "same-options", "topline", "usual-gap"),
    "ablation": ("no-model", "no-history", "crowd"),
    "reference": ("noise",),
}


@dataclass(frozen=True)
class _Trial:
    """One poll's forecasts, from the polls that it was allowed to see."""

    poll: Poll
    past: Sequence[Poll]
    forecasts: tuple[Forecast, Forecast]
    """Without its topline, and with it."""

    def shares(self, given: bool) -> Floats:
        return np.array([each.shares for each in self.forecasts[given].segments.values()])

    def covered(self, given: bool, level: float) -> Floats:
        ends = np.array([each.interval(level) for each in self.forecasts[given].segments.values()])
        truth = observed(self.poll)
        return ((ends[:, 0] <= truth) & (truth <= ends[:, 1])).astype(np.float64)


def backtest(
    name: str,
    polls: Sequence[Poll],
    backend: Backend,
    folds: int | None,
    seed: int,
    progress: Progress,
) -> Backtest:
    """With no number of `folds`, a small set is left out one group at a time."""
    texts = [(poll.question, poll.options) for poll in polls]
    questions = linked([plain(poll.question)] for poll in polls)
    batteries = linked([plain(stem_and_item(poll.question)[0])] for poll in polls)
    count = folds or (
        _MOST_LEFT_OUT_SINGLY if len(polls) <= _MOST_LEFT_OUT_SINGLY else _USUAL_FOLDS
    )
    by_question = grouped_folds(questions, count, seed)
    meanings = read_meanings(texts, backend.judge)
    blind = read_meanings(texts, backend.judge, blind=True)

    def tried(task: str, split: Sequence[Fold], judge: Judge | None) -> list[_Trial]:
        def fold(
            train: list[tuple[Poll, Meaning]], test: list[tuple[Poll, Meaning]]
        ) -> list[_Trial]:
            trials = _trials(train, test, judge)
            progress.advance(task, next(done), len(split))
            return trials

        done = iter(range(1, len(split) + 1))
        return held_out(list(zip(polls, meanings if judge else blind, strict=True)), split, fold)

    ours = tried("Forecasting each poll", by_question, backend.judge)
    ablations = {
        "no-model": tried("Forecasting with no model", by_question, None),
        "no-history": _trials([], list(zip(polls, meanings, strict=True)), backend.judge),
    }
    measures = _distances("", ours, ablations, questions, seed)
    measures.append(_with_no_history(ablations["no-history"], questions))
    if 1 < len(set(batteries)) < len(set(questions)):
        by_battery = grouped_folds(batteries, count, seed)
        apart = tried("Forecasting each battery", by_battery, backend.judge)
        measures += _distances("-batteries", apart, {}, batteries, None)
    tasks = {
        given: say(f"surveys.{_task(given)}") for given in (False, True) if _cases(ours, given)
    }
    measures += [_coverage(ours, given, questions) for given in tasks]
    used = {key for each in measures for key in each.scores}
    return Backtest(
        kind="survey",
        title=say("surveys.title"),
        data=name,
        cases=len(polls),
        model=backend.spec,
        mock=backend.mock,
        split=Split(
            by=say("surveys.question"),
            folds=len(by_question),
            groups=len(set(questions)),
            seed=seed,
        ),
        methods=[
            Method.model_validate({"key": key, "name": say(f"surveys.{key}"), "role": role})
            for role, keys in _METHODS.items()
            for key in keys
            if key in used
        ],
        measures=measures,
        calibration=chance_calibration(
            {task: _pairs(_cases(ours, given), given) for given, task in tasks.items()}
        ),
        charts=[
            interval_calibration(
                {task: _covered(_cases(ours, given), given) for given, task in tasks.items()}
            ).model_copy(update={"key": "intervals", "title": say("surveys.intervals")})
        ],
        notes=[say("surveys.about-distance"), say("surveys.about-crowd", rounds=ROUNDS)],
    )


def _trials(
    train: Sequence[tuple[Poll, Meaning]], test: Sequence[tuple[Poll, Meaning]], judge: Judge | None
) -> list[_Trial]:
    past = [poll for poll, _ in train]
    asked = [
        Asked(poll.question, poll.options, tuple(scored(poll)), topline)
        for poll, _ in test
        for topline in (None, poll.topline.shares)
    ]
    twice = [meaning for _, meaning in test for _ in range(2)]
    found = forecast_read(asked, twice, past, [meaning for _, meaning in train], judge)
    pairs = zip(found[::2], found[1::2], strict=True)
    return [_Trial(poll, past, pair) for (poll, _), pair in zip(test, pairs, strict=True)]


def _task(given: bool) -> str:
    return "given" if given else "unaided"


def _cases(trials: Sequence[_Trial], given: bool) -> list[_Trial]:
    """Given its topline, a poll with no segments has nothing left to forecast."""
    return [trial for trial in trials if trial.poll.segments or not given]


def _groups(trials: Sequence[_Trial], groups: Sequence[str], given: bool) -> list[str]:
    return [group for trial, group in zip(trials, groups, strict=True) if _cases([trial], given)]


def _distances(
    split: str,
    trials: Sequence[_Trial],
    ablations: Mapping[str, Sequence[_Trial]],
    groups: Sequence[str],
    crowd_seed: int | None,
) -> list[Measure]:
    measures = []
    for given in (False, True):
        if not (cases := _cases(trials, given)):
            continue
        shares = {"folkmoot": [case.shares(given) for case in cases]}
        if given:
            shares["topline"] = [baselines.topline(case.poll) for case in cases]
            shares["usual-gap"] = [baselines.usual_gap(case.poll, case.past) for case in cases]
        else:
            shares["uniform"] = [baselines.uniform(case.poll) for case in cases]
            shares["same-options"] = [baselines.same_options(c.poll, c.past) for c in cases]
        for key, others in ablations.items():
            shares[key] = [case.shares(given) for case in _cases(others, given)]
        if crowd_seed is not None:
            shares["crowd"] = [
                after_talking(case.shares(given), case.forecasts[given].scale, crowd_seed)
                for case in cases
            ]
        values = {key: _distance(each, cases) for key, each in shares.items()}
        noise = [baselines.sampling_noise(case.poll) for case in cases]
        if given and ablations and None not in noise:
            values["noise"] = np.array(noise)
        key = f"distance-{_task(given)}{split}"
        measures.append(measure(key, say(f"surveys.{key}"), values, _groups(trials, groups, given)))
    return measures


def _with_no_history(trials: Sequence[_Trial], groups: Sequence[str]) -> Measure:
    """What someone with no polls gets, against the one baseline that needs none."""
    values = {
        "no-history": _distance([trial.shares(given=False) for trial in trials], trials),
        "uniform": _distance([baselines.uniform(trial.poll) for trial in trials], trials),
    }
    return measure("distance-no-history", say("surveys.distance-no-history"), values, groups)


def _distance(shares: Sequence[Floats], cases: Sequence[_Trial]) -> Floats:
    gaps = (ours - observed(case.poll) for ours, case in zip(shares, cases, strict=True))
    return np.array([abs(gap).sum(axis=1).mean() / 2 for gap in gaps])


def _coverage(trials: Sequence[_Trial], given: bool, groups: Sequence[str]) -> Measure:
    key = f"coverage-{_task(given)}"
    inside = {"folkmoot": [case.covered(given, 0.9).mean() for case in _cases(trials, given)]}
    kept = _groups(trials, groups, given)
    return measure(
        key, say(f"surveys.{key}"), inside, kept, better="neither", unit="share", aim=0.9
    )


def _pairs(cases: Sequence[_Trial], given: bool) -> tuple[Floats, Floats]:
    forecast = np.concatenate([case.shares(given).ravel() for case in cases])
    return forecast, np.concatenate([observed(case.poll).ravel() for case in cases])


def _covered(cases: Sequence[_Trial], given: bool) -> dict[float, Floats]:
    return {
        level: np.concatenate([case.covered(given, level).ravel() for case in cases])
        for level in _LEVELS
    }
