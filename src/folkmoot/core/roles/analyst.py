"""Works on a finished study with tools."""

from typing import Protocol


class Analyst(Protocol):
    pass
