"""The ways in which two dials may be alike. Past polls decide how much each way counts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.numerics.normal import normal_below
from folkmoot.inquiry.respondents.minds import Floats
from folkmoot.inquiry.surveys.polls.meanings import Meaning

WAYS = {
    "assent": (0.2, 0.05),
    "experience": (0.3, 0.05),
    "tone": (0.3, 0.05),
    "topics": (0.15, 0.05),
    "intensity": (0.15, 0.05),
    "declining": (0.4, 0.1),
    "scale": (0.25, 0.04),
    "stem": (0.25, 0.05),
    "meaning": (0.3, 0.08),
    "label": (0.15, 0.03),
    "label in context": (0.15, 0.03),
    "question": (0.3, 0.06),
    "option": (0.15, 0.03),
    "occasion": (0.05, 0.02),
}
"""The standard deviation that each is expected to add to everyone's dials, and to a segment's gap
from them (assumed)."""
# The fall in closeness over which likeness falls to 1/e (assumed).
_RELATED = 0.5
_ALIKE = 0.2
_SAME = 0.02


@dataclass(frozen=True)
class Rows:
    """The dials of some questions, one after another."""

    question: NDArray[np.int64]
    level: Floats
    """Where everyone's dial stands, or is expected to."""
    cut: Floats
    facing: Floats
    aside: Floats
    experience: Floats
    tone: Floats
    topics: Floats
    whole: Floats
    stem: Floats
    item: Floats
    options: Floats
    label: Floats

    def __getitem__(self, chosen: NDArray[np.int64]) -> "Rows":
        return Rows(*(getattr(self, each.name)[chosen] for each in fields(self)))

    def noise(self, people: Floats) -> Floats:
        """The variance that sampling gives each dial."""
        chance = normal_below(self.level)
        density = np.exp(-(self.level**2) / 2) / np.sqrt(2 * np.pi)
        return np.asarray(chance * (1 - chance) / density**2 / people)


def rows_of(meanings: Sequence[Meaning], levels: Sequence[Floats]) -> Rows:
    question = np.repeat(np.arange(len(meanings)), [len(level) for level in levels])
    cut = np.concatenate([meaning.cuts for meaning in meanings])
    shared = ("experience", "tone", "topics", "whole", "stem", "item", "options")
    return Rows(
        question=question,
        level=np.concatenate(levels),
        cut=cut,
        facing=cut * np.array([meaning.scale.facing for meaning in meanings])[question],
        aside=np.concatenate([meaning.asides for meaning in meanings]),
        label=np.concatenate([meaning.labels for meaning in meanings]),
        **{
            name: np.array([getattr(m, name) for m in meanings], float)[question] for name in shared
        },
    )


def likenesses(a: Rows, b: Rows) -> Iterator[Floats]:
    """[a, b] for each of `WAYS`. The last is the chance of the day, which no two rows share."""

    def both(name: str) -> Floats:
        return np.outer(getattr(a, name), getattr(b, name))

    def near(name: str, reach: float) -> Floats:
        return np.asarray(np.exp((getattr(a, name) @ getattr(b, name).T - 1) / reach))

    cuts, facing, related = both("cut"), both("facing"), near("item", _RELATED)
    kind = cuts + np.outer(1 - a.cut, 1 - b.cut)
    same, label = near("whole", _SAME), kind * near("label", _ALIKE)
    yield cuts
    yield cuts * both("experience")
    yield facing * both("tone")
    yield facing * (a.topics @ b.topics.T)
    yield cuts * both("level")
    yield both("aside")
    yield cuts * near("options", _ALIKE)
    yield facing * near("stem", _ALIKE)
    yield facing * related
    yield label
    yield label * related * (facing + kind - cuts)
    yield facing * same
    yield same * kind * near("label", _SAME)
    yield np.eye(len(a.level)) if a is b else np.zeros_like(cuts)
