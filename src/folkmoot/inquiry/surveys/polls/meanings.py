"""What a question means, as far as a forecast needs it, and what that alone leads one to expect."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from folkmoot.core.draws import keyed, name_key, normal
from folkmoot.core.language import has_han
from folkmoot.core.tasks import Judge
from folkmoot.inquiry.respondents.cues import cue, plain, table
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.surveys.polls.dials import even_dials
from folkmoot.inquiry.surveys.polls.scales import Scale, read_scale
from folkmoot.inquiry.surveys.polls.shapes import stem_and_item
from folkmoot.inquiry.surveys.polls.traits import effect, holds

# In standard deviations of opinion, all assumed: people tend to agree, the more so with what sounds
# good, and any one thing has happened to few of them.
_ASSENT = 0.3
_TONE = 0.3
_RARITY = -0.6
_SQUARELY = 0.2
"""How much nearer to a topic's one side than to its other a question is that is squarely on it."""
_NAMED = 2.0
"""A question that names a side counts as this many that are squarely on it (assumed)."""
_WIDTH = 384
_SIDES = ("high", "low")
_TONES = ("This is good.", "This is bad.")


@dataclass(frozen=True)
class Meaning:
    scale: Scale
    whole: Floats
    """This and the next three are unit vectors."""
    stem: Floats
    item: Floats
    options: Floats
    labels: Floats
    """[dials, width]: of the options at each dial."""
    topics: Floats
    """For each topic of the lexicon, from about -1 to 1."""
    tone: float
    """From -1 to 1: whether what is asked about sounds bad or good."""
    experience: bool

    @property
    def cuts(self) -> Floats:
        """For each dial, 1 if it is a cut of the scale."""
        return (np.arange(len(self.labels)) < len(self.scale.rungs) - 1).astype(np.float64)

    @property
    def asides(self) -> Floats:
        return (np.arange(len(self.labels))[::-1] < len(self.scale.asides)).astype(np.float64)

    def expected(self) -> Floats:
        """Everyone's dials, before any poll is seen."""
        lean = _RARITY if self.experience else _ASSENT
        return even_dials(self.scale) + self.cuts * (lean + self.scale.facing * _TONE * self.tone)

    def expected_gap(self, segment: str, topline: Floats) -> Floats:
        """How far a segment's dials stand from everyone's, before any poll is seen."""
        lexicon = table("polls")
        pulls = [effect(segment, topic["who"]) for topic in lexicon["topics"].values()]
        styles = {style: effect(segment, who) for style, who in lexicon["styles"].items()}
        shift = self.scale.facing * float(self.topics @ pulls)
        # Those who feel strongly stand further out, so every cut is nearer to their middle.
        centred = topline - (topline @ self.cuts) / max(self.cuts.sum(), 1)
        return (
            self.cuts * (shift - styles["intensity"] * centred) + self.asides * styles["declining"]
        )


def read_meanings(
    questions: Sequence[tuple[str, Sequence[str]]], judge: Judge, *, blind: bool = False
) -> list[Meaning]:
    """Of each question with its options. A `blind` reading uses the word lists and no model."""
    scales = [read_scale(question, options, judge) for question, options in questions]
    parts = [stem_and_item(question) for question, _ in questions]
    texts = [
        [question, *part, " / ".join(_in_order(options, scale)), *_labels(options, scale)]
        for (question, options), part, scale in zip(questions, parts, scales, strict=True)
    ]
    topics = table("polls")["topics"].values()
    examples = [
        text
        for _, item in parts
        for topic in topics
        for side in _SIDES
        for text in _examples(topic, side, item)
    ]
    distinct = sorted({text for each in texts for text in each}.union(examples))
    found = _unrelated(distinct) if blind else judge.embed(distinct).astype(np.float64)
    vectors = dict(zip(distinct, found, strict=True))
    tones = [0.0] * len(parts) if blind else _tones([item for _, item in parts], judge)
    return [
        Meaning(
            scale,
            whole=vectors[whole],
            stem=vectors[stem],
            item=vectors[item],
            options=vectors[options],
            labels=np.array([vectors[label] for label in labels]),
            topics=_topics(item, None if blind else vectors),
            tone=tone,
            experience=len(scale.rungs) == 2 and bool(cue("polls.experience").search(plain(stem))),
        )
        for scale, tone, (whole, stem, item, options, *labels) in zip(
            scales, tones, texts, strict=True
        )
    ]


def _in_order(options: Sequence[str], scale: Scale) -> list[str]:
    return [options[place] for place in scale.rungs] or sorted(options[p] for p in scale.choices)


def _labels(options: Sequence[str], scale: Scale) -> list[str]:
    cuts = [f"{options[low]} / {options[high]}" for low, high in pairwise(scale.rungs)]
    return cuts + [options[place] for place in (*scale.choices, *scale.asides)]


def _tones(items: Sequence[str], judge: Judge) -> list[float]:
    verdicts = judge.entail([(item, tone) for item in items for tone in _TONES])
    return [
        (good.lean - bad.lean) / 2 if good and bad else 0
        for good, bad in zip(verdicts[::2], verdicts[1::2], strict=True)
    ]


def _examples(topic: dict[str, list[str]], side: str, item: str) -> list[str]:
    return topic[f"{side}_zh" if has_han(item) else side]


def _topics(item: str, vectors: dict[str, Floats] | None) -> Floats:
    text, loadings = plain(item), []
    for topic in table("polls")["topics"].values():
        high, low = (
            max(vectors[item] @ vectors[each] for each in _examples(topic, side, item))
            if vectors
            else 0
            for side in _SIDES
        )
        if topic.get("reversible") and any(
            cue(f"sides.{name}").search(text) for name in ("undo", "curb")
        ):
            high, low = low, high
        ours, theirs = (holds(topic.get(f"named_{side}", "(?!)"), text) for side in _SIDES)
        loadings.append(_NAMED * (ours - theirs) or np.clip((high - low) / _SQUARELY, -1, 1))
    return np.array(loadings)


def _unrelated(texts: Sequence[str]) -> Floats:
    """Vectors that tell only whether two texts are the same."""
    vectors = np.array([normal(keyed(name_key(text), np.arange(_WIDTH))) for text in texts])
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
