"""Answers in the part of one member of the cast."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from folkmoot.core.language import Language


@dataclass(frozen=True)
class Briefing:
    """All that a model may know when it answers for someone."""

    question: str
    language: Language
    memories: tuple[str, ...]
    history: tuple[tuple[str, str], ...] = ()
    """The latest questions and answers."""


@dataclass(frozen=True)
class Said:
    text: str
    memories: tuple[int, ...]
    """The places of those that it rests on."""


@dataclass(frozen=True)
class Ballot:
    """A survey question, put to one kind of person."""

    question: str
    options: tuple[str, ...]
    language: Language
    background: str
    """What everyone who shares this ballot's call knows."""
    person: str


class Respondent(Protocol):
    def answer(self, briefing: Briefing) -> Said:
        """In the first person, with no quote or figure that the memories lack; or `ModelError`."""

    def choose(self, ballots: Sequence[Ballot]) -> list[int | None]:
        """The place of the option that each person picks."""
