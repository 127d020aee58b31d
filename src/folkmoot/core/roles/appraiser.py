"""Reads a statement as its audience would."""

from typing import Protocol


class Appraiser(Protocol):
    pass
