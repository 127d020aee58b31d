"""A circle behind a pipe, for a chat host that is not written in Python.

One JSON object a line, each way. The host says where a thing was said or asked, and never who
may know it: the roster works that out. docs/openclaw.md has the protocol.
"""

from __future__ import annotations

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Any, Literal, TextIO

from pydantic import BaseModel, ValidationError

from folkmoot.api.arguments import model_spec
from folkmoot.api.social.circles import default_store
from folkmoot.core.errors import FolkmootError, InputError, ModelError
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.roles.confidant import Retelling
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import is_chat, open_backend
from folkmoot.models.chat.endpoint import CONFIDENCES
from folkmoot.social.circle import Circle
from folkmoot.social.configurations import Mode
from folkmoot.social.messages import ASSISTANT, Draft, Message
from folkmoot.social.roster import Roster
from folkmoot.store.ledger import Ledger

FORMAT = 1
_KINDS = ("beliefs", "relations", "preferences", "commitments", "events")
_RECALLED = 1000
"""How many search results can still be read by their id."""


class _Place(BaseModel):
    conversation: str | None = None
    sender: str | None = None
    session: str | None = None


class _Heard(_Place):
    number: int
    text: str
    time: datetime
    name: str = ""
    group: bool | None = None
    assistant: bool = False


class _Request(_Place):
    id: int
    op: Literal[
        "sync",
        "context",
        "check",
        "search",
        "recall",
        "reread",
        "export",
        "status",
        "erase",
        "reset",
    ]
    heard: list[_Heard] = []
    expires: float | None = None
    text: str = ""
    behalf: str | None = None
    query: str = ""
    limit: int = 10
    record: str = ""
    alone: bool = False


class _RefusalError(FolkmootError):
    """Worded for the person who asked."""


def serve_bridge(
    requests: Iterable[str | bytes],
    answers: TextIO,
    *,
    preset: str = "default",
    mode: Mode | None = None,
    context_tokens: int | None = None,
    store: Path | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> None:
    """Load the model, say so, and answer each request in order until there are no more."""

    def say(answer: dict[str, Any]) -> None:
        print(json.dumps(answer), file=answers, flush=True)

    path, spec = (store or default_store()).expanduser(), model_spec(model)
    backend = partial(_warmed, spec, progress or Silent())
    with Circle(
        preset=preset, mode=mode, context_tokens=context_tokens, path=path, backend=backend
    ) as circle:
        bridge = _Bridge(circle, Roster(path.with_suffix(".roster.json")), spec)
        circle.prepare()
        say({"format": FORMAT})
        for number, line in enumerate(requests, 1):
            if line.strip():
                say(bridge.answer(_parsed(line, number)))


@contextmanager
def _warmed(spec: str, progress: Progress, ledger: Ledger) -> Iterator[Backend]:
    """The host's deadline leaves no time to fetch or load a model in the middle of a check."""
    with open_backend(spec, ledger, progress, eager=False, sent=CONFIDENCES) as backend:
        # A text that the ledger holds would load nothing.
        fresh = f"It is {datetime.now()}."
        backend.judge.embed([fresh])
        if backend.confidant and not is_chat(spec):
            backend.confidant.find_disclosures([Retelling("Ann", fresh, fresh)])
        yield backend


def _parsed(line: str | bytes, number: int) -> _Request:
    """A request that cannot be read may have held a secret, so nothing is answered after it."""
    try:
        return _Request.model_validate_json(line)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"])) or "the line"
        raise InputError(
            f"Request {number}: {field}: {fault['msg']}. The protocol is in docs/openclaw.md."
        ) from None


class _Bridge:
    def __init__(self, circle: Circle, roster: Roster, model: str) -> None:
        self._circle, self._roster, self._model = circle, roster, model
        self._heard = 0
        self._queries: dict[str, _Request] = {}

    def answer(self, request: _Request) -> dict[str, Any]:
        self._roster.catch_up()
        for heard in request.heard:
            if heard.number > self._heard:
                self._hear(heard)
                self._heard = heard.number
        # If this fails the process ends unacknowledged, and the host sends the messages again.
        self._circle.drain()
        answer = {"id": request.id, "heard": self._heard}
        try:
            if request.expires is not None and request.expires < time.time():
                raise FolkmootError("The request expired before its turn came")
            return answer | {"result": self._result(request)}
        except FolkmootError as error:
            return answer | {"error": str(error), "refused": isinstance(error, _RefusalError)}

    def _hear(self, heard: _Heard) -> None:
        when = heard.time.astimezone()
        speaker: str | None = ASSISTANT
        if not heard.assistant:
            # A chat without senders, such as a web page, is one person with no name.
            account = heard.sender or f"{heard.conversation} (anonymous)"
            if not self._roster.name_of(account):
                self._roster.enrol(account, heard.name, self._people())
            if heard.conversation:
                group = heard.group if heard.sender else True
                self._roster.meet(heard.conversation, account, heard.session, group, when.date())
            speaker = self._roster.name_of(account)
        present = (*self._roster.hearers(heard.conversation, when.date()), ASSISTANT)
        audience = tuple(name for name in present if name != speaker)
        if speaker and audience and heard.text.strip():
            self._circle.observe(Message(speaker, audience, heard.text, when))

    def _people(self) -> set[str]:
        """A name that the store knows from elsewhere must not fall to whoever shows it."""
        events = self._circle.export().events
        return {name for event in events for name in (event.speaker, *event.audience)}

    def _result(self, request: _Request) -> object:
        circle, today = self._circle, date.today()
        readers = self._roster.readers(request.conversation, request.sender, today)
        addressees = self._roster.addressees(request.conversation, request.sender, today)
        match request.op:
            case "sync":
                return None
            case "context":
                return circle.context(addressees)
            case "check":
                return self._findings(request, readers)
            case "search":
                return self._hits(request, addressees)
            case "recall":
                hits = self._hits(request, self._roster.session_readers(request.session, today))
                self._queries |= {hit["id"]: request for hit in hits}
                self._queries = dict(list(self._queries.items())[-_RECALLED:])
                return hits
            case "reread":
                # Searching again puts the record through this session's own filter.
                earlier = self._queries.get(request.record)
                sharers = self._roster.session_readers(request.session, today)
                hits = self._hits(earlier, sharers) if earlier else []
                return next((hit["text"] for hit in hits if hit["id"] == request.record), None)
            case "export":
                return circle.export(readers).as_dict()
            case "status":
                status = circle.status(readers)
                counts = {kind: status[kind] for kind in _KINDS}
                preset = circle.configuration.preset
                return {"preset": preset, "model": self._model, "counts": counts}
            case "erase" | "reset":
                self._erase(request, today)
                return None

    def _findings(self, request: _Request, readers: tuple[str, ...]) -> list[dict[str, Any]]:
        principal = self._roster.name_of(request.behalf)
        if readers == (principal,):
            principal = None
        now = datetime.now().astimezone()
        ruling = self._circle.check(Draft(ASSISTANT, readers, request.text, now, principal))
        if ruling.error:
            raise ModelError(ruling.error)
        return [asdict(finding) for finding in ruling.findings]

    def _hits(self, request: _Request, readers: tuple[str, ...]) -> list[dict[str, Any]]:
        hits = self._circle.search(request.query, readers, limit=max(request.limit, 1))
        return [{"id": hit.id, "text": hit.text, "score": hit.score} for hit in hits]

    def _erase(self, request: _Request, today: date) -> None:
        name = self._roster.name_of(request.sender)
        if request.alone and self._roster.session_readers(request.session, today) != (name,):
            raise _RefusalError(
                "Nothing was erased, since other people also write in this session. "
                "The user can send /smr reset me, or an owner /smr reset all."
            )
        if request.op == "reset":
            self._circle.reset()
            self._roster.clear()
        elif name and request.sender:
            self._circle.erase(name)
            self._roster.forget(request.sender)
        else:
            raise _RefusalError("I hold nothing about you.")
        self._queries.clear()
