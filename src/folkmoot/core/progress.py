"""How long work tells its caller what it is doing."""

from typing import Protocol


class Progress(Protocol):
    def advance(self, task: str, done: int, total: int) -> None:
        """`done` of `total` steps of the named task are finished."""

    def note(self, message: str) -> None:
        """Something that the user must see: a download, an unread page."""


class Silent:
    def advance(self, task: str, done: int, total: int) -> None:
        pass

    def note(self, message: str) -> None:
        pass
