"""Plays the principals, round by round."""

from typing import Protocol


class Performer(Protocol):
    pass
