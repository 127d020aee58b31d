"""A chat model under the fitness check."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from folkmoot.core.language import Language

ACTIVITY = "Checking the model"


@dataclass(frozen=True)
class Question:
    text: str
    options: tuple[str, ...]


class Examinee(Protocol):
    """Only the first answer counts. `None` is one that cannot be read, and is not asked again."""

    def entail(self, pairs: Sequence[tuple[str, str]]) -> list[float | None]:
        """The lean of the judge's verdict, by the prompt that a study uses."""

    def judge_stance(self, pairs: Sequence[tuple[str, str]]) -> list[float | None]: ...

    def choose(self, questions: Sequence[Question], language: Language) -> list[str | None]:
        """One of each question's options."""

    def post(self, scenes: Sequence[str], language: Language) -> list[str | None]:
        """What the person in each scene writes, with no check on the words."""
