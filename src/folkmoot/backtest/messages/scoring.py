"""Score the forecasts on past tests, each by a fit that has never met its story."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from folkmoot.backtest.folds import grouped_folds, held_out, linked
from folkmoot.backtest.messages.forecasting import responses
from folkmoot.backtest.messages.pairs import Pairs
from folkmoot.backtest.plots import chance_calibration
from folkmoot.backtest.result import Backtest, Measure, Method, Split
from folkmoot.backtest.scores import measure
from folkmoot.backtest.wording import say
from folkmoot.casting.response.fitting import MIXES, Estimate, FittedTerm, Mix
from folkmoot.casting.response.history import History, PastTest
from folkmoot.casting.response.reading import Message, read_messages
from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Backend
from folkmoot.core.text import fold

Scores = Mapping[str, Sequence[NDArray[np.float64]]]
"""By method, for each test, a score for each arm."""

_BASELINES = ("tf-idf", "longer")
_WITHOUT_A_MODEL: tuple[Mix, ...] = ({"words": 0.75, "form": 0.25}, {"words": 0.15, "form": 0.85})
_WORDS_ALONE: tuple[Mix, ...] = ({"words": 1.0},)


def backtest(
    history: History, backend: Backend, progress: Progress, *, folds: int, seed: int
) -> Backtest:
    tests = history.tests
    stories = linked([("story", t.story), *(_letters(arm.text) for arm in t.arms)] for t in tests)
    split = grouped_folds(stories, folds, seed)
    lines = _lines(tests)
    read = read_messages((text for line in lines for text in line), backend, to_fit=True)
    unread = {text: replace(message, appeal=0, states=()) for text, message in read.items()}
    bare = {text: replace(message, draw=0) for text, message in unread.items()}
    done = iter(range(1, 3 * len(split) + 1))

    def fitted(messages: Mapping[str, Message], mixes: Sequence[Mix]) -> list[Estimate]:
        def forecast(train: list[PastTest], test: list[PastTest]) -> Iterable[Estimate]:
            term = FittedTerm(train, messages, mixes)
            progress.advance("Fitting on the other folds", next(done), 3 * len(split))
            return responses(_lines(test), messages, term)

        return held_out(tests, split, forecast)

    estimates = {
        "folkmoot": fitted(read, MIXES),
        "tf-idf": fitted(bare, _WORDS_ALONE),
        "no-model": fitted(unread, _WITHOUT_A_MODEL),
        "no-history": list(responses(lines, read, FittedTerm((), read))),
    }
    means = {method: [each.means for each in found] for method, found in estimates.items()}
    scores = {key: means[key] for key in ("folkmoot", "tf-idf")}
    scores["longer"] = [np.array([len(text) for text in line], float) for line in lines]
    scores |= means | {"concerns": [np.array([read[t].appeal for t in line]) for line in lines]}
    pairs = Pairs.of(tests)
    favourites = {
        say(f"messages.{method}"): _favourites(pairs.chances(estimates[method]))
        for method in ("folkmoot", "no-history")
    }
    return Backtest(
        kind="messages",
        title=say("messages.title"),
        data=history.name,
        cases=len(tests),
        model=backend.spec,
        mock=backend.mock,
        split=Split(by=say("messages.story"), folds=len(split), groups=len({*stories}), seed=seed),
        methods=[*map(_method, scores)],
        measures=[*_of_pairs(pairs, scores, stories), _of_picks(tests, scores, stories)],
        calibration=chance_calibration(favourites),
        notes=[
            say("messages.pairs", clear=int(pairs.clear.sum()), n=len(pairs.clear)),
            say("messages.meaning"),
        ],
    )


def _lines(tests: Iterable[PastTest]) -> list[list[str]]:
    return [[arm.text for arm in test.arms] for test in tests]


def _letters(text: str) -> str:
    """A headline is the same one whatever its capitals and its marks."""
    return "".join(filter(str.isalnum, fold(text))) or text


def _method(key: str) -> Method:
    name = say(f"messages.{key}")
    if key == "folkmoot":
        return Method(key=key, name=name, role="method")
    return Method(key=key, name=name, role="baseline" if key in _BASELINES else "ablation")


def _of_pairs(pairs: Pairs, scores: Scores, stories: Sequence[str]) -> Iterable[Measure]:
    ordered = {method: pairs.ordered(own) for method, own in scores.items()}
    for key, kept, methods in (
        ("clear-pairs", pairs.clear, list(scores)),
        ("all-pairs", np.ones_like(pairs.clear), list(scores)),
        ("general-pairs", pairs.clear, ["no-history", "longer"]),
        ("concern-pairs", pairs.clear, ["concerns", "longer"]),
    ):
        if kept.any():
            values = {method: ordered[method][kept] for method in methods}
            groups = pairs.each(stories)[kept].tolist()
            yield measure(
                key, say(f"messages.{key}"), values, groups, better="higher", unit="share"
            )


def _of_picks(tests: Sequence[PastTest], scores: Scores, stories: Sequence[str]) -> Measure:
    """What one gains by running the arm with the top score, over running any."""
    rates = [np.array([arm.clicks / arm.impressions for arm in test.arms]) for test in tests]
    gains = {
        method: [
            rate[score == score.max()].mean() / rate.mean() - 1
            for rate, score in zip(rates, own, strict=True)
        ]
        for method, own in scores.items()
    }
    return measure("gain", say("messages.gain"), gains, stories, better="higher", unit="share")


def _favourites(chances: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """From each winner's chance: the favourite's chance, and whether it won."""
    return np.maximum(chances, 1 - chances), (1 + np.sign(chances - 0.5)) / 2
