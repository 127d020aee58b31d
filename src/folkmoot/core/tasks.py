"""The tasks that callers may ask of a model.

Each task takes a batch and answers in its order. `None` stands for an item with no usable
answer: the failure has been counted, and the caller must go on without it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from folkmoot.core.graph import EntityType, Kind
from folkmoot.core.language import Language
from folkmoot.core.roles.actor import Actor
from folkmoot.core.roles.analyst import Analyst
from folkmoot.core.roles.appraiser import Appraiser
from folkmoot.core.roles.confidant import Confidant
from folkmoot.core.roles.dramatist import Dramatist
from folkmoot.core.roles.examinee import Examinee
from folkmoot.core.roles.panelist import Panelist
from folkmoot.core.roles.performer import Performer
from folkmoot.core.roles.reader import Reader
from folkmoot.core.roles.respondent import Respondent
from folkmoot.core.roles.stylist import Stylist

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Mention:
    """A proper name at `text[start:end]`."""

    start: int
    end: int
    kind: Kind
    confidence: float = 1.0


@dataclass(frozen=True)
class NamesFound:
    """Shown to a spectator as each text is read, before `find_mentions` returns."""

    text: str
    mentions: Sequence[Mention]


@dataclass(frozen=True)
class Verdict:
    """How likely each answer is. What is left of 1 means neither, or beside the point."""

    yes: float
    no: float

    @property
    def lean(self) -> float:
        return self.yes - self.no


class Judge(Protocol):
    """The tasks that every back end does."""

    def find_mentions(self, texts: Sequence[str]) -> list[list[Mention] | None]:
        """The people, organizations and places that each text names."""

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector for each text, close where the meaning is."""

    def entail(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        """For each (text, statement): does the text bear the statement out, or deny it?"""

    def judge_stance(self, pairs: Sequence[tuple[str, str]]) -> list[Verdict | None]:
        """For each (text, claim): does the text argue for the claim, or against it?"""


@dataclass(frozen=True)
class NamedText:
    text: str
    names: tuple[str, ...]


@dataclass(frozen=True)
class Link:
    """`source` and `target` are among the names that were offered."""

    source: str
    target: str
    type: str


@dataclass(frozen=True)
class AffectedGroup:
    name: str
    concern: str
    """Two or three words for what is at stake for the group."""
    want: str
    fear: str
    size: float
    """Relative to the other groups; above 0."""
    leaning: float
    """On the proposal, from -1 to 1."""


@dataclass(frozen=True)
class LineBrief:
    speaker: str
    persona: str
    proposal: str
    stance: float
    move: str
    point: str
    """The argument that the line must make."""


class Writer(Protocol):
    """The tasks that need new words. Without a writer, callers use rules and quotation."""

    def state_proposal(
        self, question: str, passages: Sequence[str], language: Language
    ) -> str | None:
        """The decision that the question is about, as one plain statement."""

    def suggest_types(self, question: str, passages: Sequence[str]) -> list[EntityType] | None:
        """Types of entity, finer than the kinds, that suit this matter."""

    def find_links(
        self, texts: Sequence[NamedText], types: Sequence[str]
    ) -> list[list[Link] | None]:
        """The relations, of the given types, that each text states between its names."""

    def suggest_groups(
        self, proposal: str, passages: Sequence[str], language: Language
    ) -> list[AffectedGroup] | None:
        """Who is affected, whether or not the passages name them."""

    def word_lines(self, briefs: Sequence[LineBrief], language: Language) -> list[str | None]:
        """One short post for each brief, with no figure that the brief does not hold."""


@dataclass(frozen=True)
class Backend:
    spec: str
    """As `--model` spells it."""
    judge: Judge
    writer: Writer | None = None
    appraiser: Appraiser | None = None
    respondent: Respondent | None = None
    analyst: Analyst | None = None
    performer: Performer | None = None
    examinee: Examinee | None = None
    dramatist: Dramatist | None = None
    confidant: Confidant | None = None
    reader: Reader | None = None
    actor: Actor | None = None
    panelist: Panelist | None = None
    stylist: Stylist | None = None
    mock: bool = False
