"""Score the arms of tests that have not been run."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from pydantic import JsonValue

from folkmoot.casting.response.fitting import Estimate, FittedTerm
from folkmoot.casting.response.history import PastTest
from folkmoot.casting.response.reading import Message, read_messages
from folkmoot.core.tasks import Backend
from folkmoot.study.decision import Frozen

_AT_ONCE = 200
_NINETY = 1.645


class MessageForecast(Frozen):
    """One value for each arm, in their order."""

    id: JsonValue
    scores: list[float]
    """Logarithms of the response: a lead of 0.1 is about a tenth more clicks."""
    low: list[float]
    high: list[float]
    """A 90% interval for where the arm stands among the others of its test."""


def forecast(
    cases: Sequence[tuple[JsonValue, Sequence[str]]], history: Sequence[PastTest], backend: Backend
) -> list[MessageForecast]:
    lines = [texts for _, texts in cases]
    texts = [*(arm.text for test in history for arm in test.arms), *(t for x in lines for t in x)]
    messages = read_messages(texts, backend, to_fit=bool(history))
    found = responses(lines, messages, FittedTerm(history, messages))
    return [_told(id, estimate) for (id, _), estimate in zip(cases, found, strict=True)]


def responses(
    lines: Sequence[Sequence[str]], messages: Mapping[str, Message], term: FittedTerm
) -> Iterator[Estimate]:
    """For the texts of each line: their appeal and their draw together."""
    for start in range(0, len(lines), _AT_ONCE):
        batch = lines[start : start + _AT_ONCE]
        place = {text: at for at, text in enumerate(dict.fromkeys(t for x in batch for t in x))}
        drawn = term.draw([messages[text] for text in place])
        means = drawn.means + [messages[text].appeal for text in place]
        for line in batch:
            own = [place[text] for text in line]
            yield Estimate(means[own], drawn.covariance[np.ix_(own, own)])


def _told(id: JsonValue, estimate: Estimate) -> MessageForecast:
    means, covariance = estimate.means, estimate.covariance
    about_the_mean = covariance.diagonal() - 2 * covariance.mean(axis=1) + covariance.mean()
    margin = _NINETY * np.sqrt(about_the_mean.clip(0))
    scores, low, high = np.round([means, means - margin, means + margin], 4).tolist()
    return MessageForecast(id=id, scores=scores, low=low, high=high)
