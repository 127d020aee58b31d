"""Answers in the part of one member of the cast."""

from typing import Protocol


class Respondent(Protocol):
    pass
