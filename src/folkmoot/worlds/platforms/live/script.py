"""What the principals did in one live run: enough to play it again with no model."""

from collections.abc import Sequence
from dataclasses import dataclass

from folkmoot.core.roles.performer import Move, Rating

LIVE_VERSION = 1
"""Raised with any change to what live principals read, or to what their moves do.
Raise `ENGINE_VERSION` with it, by which a stored study is known to be older."""


@dataclass(frozen=True)
class Act:
    """A turn that was put to the model."""

    round: int
    principal: int
    """Their place in the scenario."""
    move: Move | None = None
    """None if there was no usable answer. They then stay silent."""
    platform: str = "microblog"
    target: int | None = None
    """The id of the post that the move is aimed at."""
    text: str = ""
    rating: Rating | None = None
    """Of words that are new to the run."""
    leaked: tuple[str, ...] = ()
    """The secrets that the words were judged to give away."""


Script = Sequence[Act]
