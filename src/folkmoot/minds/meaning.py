"""Whether an event meets a condition in prose, by what the two mean."""

from collections.abc import Sequence

from folkmoot.core.errors import ModelError
from folkmoot.core.tasks import Judge, Verdict
from folkmoot.core.text import as_sentence
from folkmoot.minds.conditions import topic_of
from folkmoot.minds.mind import Matcher

# Tuned on benchmarks/labelled/conditions.txt with the local models.
_RELATED = 0.16
"""Below this cosine the two are not compared: entailment alone often passes unrelated texts."""
_ENTAILED = 0.6
_CLOSE, _UNDENIED = 0.6, 0.05
"""So near in meaning that it is enough if the event does not deny the condition."""
_ON_TOPIC = 0.5
"""A topic is matched by cosine alone: entailment finds a bare noun in almost any event."""

Pair = tuple[str, str]


def matcher_for(judge: Judge) -> Matcher:
    """The judge is first asked when an event comes. Raises `ModelError` if it gives no verdict."""

    def matches(pairs: Sequence[Pair]) -> list[bool]:
        closeness = _closeness(judge, pairs)
        met = {pair for pair in closeness if topic_of(pair[1]) and closeness[pair] >= _ON_TOPIC}
        related = [p for p in closeness if not topic_of(p[1]) and closeness[p] >= _RELATED]
        asked = [(as_sentence(event), as_sentence(condition)) for event, condition in related]
        verdicts = zip(related, judge.entail(asked) if asked else (), strict=True)
        met |= {pair for pair, verdict in verdicts if _meets(pair, verdict, closeness[pair])}
        return [pair in met for pair in pairs]

    return matches


def _closeness(judge: Judge, pairs: Sequence[Pair]) -> dict[Pair, float]:
    compared = {pair: (pair[0], topic_of(pair[1]) or pair[1]) for pair in pairs}
    texts = sorted({text for both in compared.values() for text in both})
    vectors = dict(zip(texts, judge.embed(texts), strict=True)) if texts else {}
    return {pair: float(vectors[one] @ vectors[other]) for pair, (one, other) in compared.items()}


def _meets(pair: Pair, verdict: Verdict | None, cosine: float) -> bool:
    if verdict is None:
        raise ModelError(
            f"The model gave no usable answer on whether {pair[0]!r} meets {pair[1]!r}. "
            "Run again, choose another model, or write the condition as an expression."
        )
    return verdict.yes >= _ENTAILED or (cosine >= _CLOSE and verdict.no <= _UNDENIED)
