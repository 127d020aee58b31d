"""A model's ear, for a `Mind` that is stepped from Python."""

from collections.abc import Iterator
from contextlib import contextmanager

from folkmoot.api.arguments import model_spec
from folkmoot.api.minds.hearing import Hearing
from folkmoot.core.progress import Progress, Silent
from folkmoot.minds.mind import Matcher


@contextmanager
def by_meaning(model: str | None = None, *, progress: Progress | None = None) -> Iterator[Matcher]:
    """A matcher for `Mind`, to use within the block. The model opens at the first event."""
    with Hearing(model_spec(model), progress or Silent()) as hearing:
        yield hearing.matches
