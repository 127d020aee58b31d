"""What a story says is done, in no language."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "present",  # `who` are in the room `place`
    "enter",  # with no `place`, the scene of the action
    "go",  # to `place`, which may be a room or just a piece of furniture
    "leave",
    "lie",  # `thing` lies in `place`
    "hold",  # the same, said of what is inside, which need not be in view
    "find",
    "put",
    "take",
    "give",
    "empty",
    "open",
    "notice",  # the outside of `thing`
    "label",  # `place` is marked as holding `thing`
    "alter",  # `thing` is salted, painted or the like; `place` is that word
    "tell",
    "believe",
    "show",
    "watch",
    "miss",  # and others know it
    "drift",  # miss it unnoticed
    "doubt",  # do not take in what they are told
    "spot",  # notice that they are being watched
    "doze",
    "wake",
]
CHANGES = ("put", "take", "give", "empty", "open", "tell", "show")
PLACING = ("lie", "hold", "put", "find")
"""The kinds that say where a thing is."""


@dataclass(frozen=True)
class Step:
    kind: Kind
    who: tuple[str, ...] = ()
    thing: str = ""
    place: str = ""
    room: str = ""
    """Where `place` itself is, if the story says."""
    others: tuple[str, ...] = ()
    """Who are told, shown or given it."""
    marks: frozenset[str] = frozenset()
    sentence: int = 0
    source: str = ""
