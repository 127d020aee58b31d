"""A model that is opened only once a mind has something to ask of it."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property

from folkmoot.core.progress import Progress
from folkmoot.core.tasks import Backend
from folkmoot.minds.meaning import matcher_for
from folkmoot.models.backends import open_for_once


class Hearing(ExitStack):
    """Each event is set against each condition once, however often a run is repeated."""

    def __init__(self, spec: str, progress: Progress) -> None:
        super().__init__()
        self._spec, self._progress = spec, progress
        self._verdicts: dict[tuple[str, str], bool] = {}
        self.used: str | None = None
        """The model, if it was opened."""

    @cached_property
    def backend(self) -> Backend:
        self.used = self._spec
        return self.enter_context(open_for_once(self._spec, self._progress, eager=False))

    @property
    def met(self) -> set[str]:
        """The events that met a condition."""
        return {event for (event, _), holds in self._verdicts.items() if holds}

    def matches(self, pairs: Sequence[tuple[str, str]]) -> list[bool]:
        if new := [pair for pair in dict.fromkeys(pairs) if pair not in self._verdicts]:
            self._verdicts |= zip(new, matcher_for(self.backend.judge)(new), strict=True)
        return [self._verdicts[pair] for pair in pairs]
