"""How long work tells its caller what it is doing."""

from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from folkmoot.core.language import Language

Phase = Literal["evidence", "cast", "run", "report"]


class Progress(Protocol):
    def advance(self, task: str, done: int, total: int) -> None:
        """`done` of `total` steps of the named task are finished."""

    def note(self, message: str) -> None:
        """Something that the user must see: a download, an unread page."""


@runtime_checkable
class Spectator(Protocol):
    """A `Progress` that also wants to see the work take shape."""

    def show(self, product: object) -> None:
        """It passes over what it has no use for."""


@dataclass(frozen=True)
class Began:
    phase: Phase


@dataclass(frozen=True)
class Worded:
    """The language of the report, where only the work itself can tell."""

    language: Language


def show(progress: Progress, product: object) -> None:
    if isinstance(progress, Spectator):
        progress.show(product)


class Silent:
    def advance(self, task: str, done: int, total: int) -> None:
        pass

    def note(self, message: str) -> None:
        pass
