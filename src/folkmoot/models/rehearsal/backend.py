"""The stand-in for each kind of back end."""

import os
from collections.abc import Sequence

from folkmoot.core.progress import Silent
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import is_chat, local_backend, mock_backend
from folkmoot.models.chat.backend import chat_backend
from folkmoot.models.chat.caller import Caller
from folkmoot.models.chat.endpoint import Endpoint, find_endpoint
from folkmoot.models.local.checkpoints import CHECKPOINTS, MEANING, is_cached
from folkmoot.models.mock import MockJudge
from folkmoot.models.rehearsal.chat import RehearsedAsker
from folkmoot.models.rehearsal.local import RehearsedJudge
from folkmoot.models.rehearsal.tally import Tally
from folkmoot.store.ledger import Entry, Ledger


class _CountedMock(MockJudge):
    def __init__(self, ledger: Ledger, tally: Tally) -> None:
        super().__init__(ledger)
        self._tally = tally

    def _record(self, entries: Sequence[Entry]) -> None:
        self._tally.allow(len(entries), len(entries))
        self._ledger.record(entries)


def stand_in(spec: str, ledger: Ledger, tally: Tally) -> Backend:
    """`ledger` must be a copy, since guesses are written to it."""
    if spec == "mock":
        return mock_backend(_CountedMock(ledger, tally))
    guesser = MockJudge(Ledger(None))
    if (endpoint := endpoint_of(spec)) is None:
        return local_backend(spec, RehearsedJudge(ledger, tally, guesser))
    asker = RehearsedAsker(Caller(endpoint, ledger, Silent()), ledger, tally, guesser)
    return chat_backend(endpoint.spec, asker, RehearsedJudge(ledger, None, guesser).embed)


def endpoint_of(spec: str) -> Endpoint | None:
    provider, _, model = spec.partition(":")
    return find_endpoint(provider, model, os.environ) if is_chat(spec) else None


def bytes_to_download(spec: str) -> int:
    """Of the model files that opening this back end would fetch."""
    needed = CHECKPOINTS if spec == "local" else (MEANING,) if is_chat(spec) else ()
    return sum(size for each in needed if not is_cached(each) for _, size in each.files)
