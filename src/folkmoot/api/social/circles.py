"""Social reasoning with a model at hand: a circle, and the commands that work on cases."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import JsonValue

from folkmoot.api.arguments import PathLike, model_spec
from folkmoot.api.social.cases import CheckCase, Text, validated
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.tasks import Backend
from folkmoot.models.backends import open_backend, open_for_once
from folkmoot.models.chat.endpoint import CONFIDENCES
from folkmoot.social.circle import Circle
from folkmoot.social.configurations import Mode, configure
from folkmoot.social.events.extraction import extract
from folkmoot.social.records import Event
from folkmoot.social.rulings import Ruling
from folkmoot.social.state.journal import received, zoned
from folkmoot.social.state.snapshot import plain
from folkmoot.store.ledger import Ledger


@dataclass(frozen=True)
class MessageEvents:
    id: JsonValue
    events: tuple[Event, ...]

    def as_dict(self) -> dict[str, Any]:
        """Without the fields that an event's type does not have."""
        events = [
            {name: value for name, value in plain(event).items() if value not in (None, [])}
            for event in self.events
        ]
        return {"id": self.id, "events": events}


@dataclass(frozen=True)
class CaseRuling:
    id: JsonValue
    ruling: Ruling

    def as_dict(self) -> dict[str, Any]:
        return {"id": self.id, **self.ruling.as_dict()}


def default_store() -> Path:
    """Where the commands keep the social state."""
    home = os.environ.get("FOLKMOOT_HOME")
    return (Path(home).expanduser() if home else user_data_path("folkmoot")) / "social.db"


def open_circle(
    *,
    preset: str = "default",
    mode: Mode | None = None,
    context_tokens: int | None = None,
    path: PathLike | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> Circle:
    """A `Circle` that opens the model at its first check. Without a path it is held in memory."""
    spec = model_spec(model)
    return Circle(
        preset=preset,
        mode=mode,
        context_tokens=context_tokens,
        path=path,
        backend=lambda ledger: open_backend(
            spec, ledger, progress or Silent(), eager=False, sent=CONFIDENCES
        ),
    )


def social_events(messages: Iterable[Text | Mapping[str, object]]) -> Iterator[MessageEvents]:
    """The events of each message. One with no time is read as said now, for its deadlines."""
    now = datetime.now().replace(microsecond=0)
    for line in [validated(Text, message) for message in messages]:
        events = extract(received(line.message(), now))
        yield MessageEvents(line.id, tuple(replace(event, time=line.time) for event in events))


def social_check(
    cases: Iterable[CheckCase | Mapping[str, object]],
    *,
    preset: str = "default",
    mode: Mode | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> Iterator[CaseRuling]:
    """Each draft against the messages of its own case. No store is read or written."""
    spec, checked = model_spec(model), [validated(CheckCase, case) for case in cases]
    configure(preset, mode)
    with ExitStack() as opened:

        @cache
        def backend() -> Backend:
            return opened.enter_context(
                open_for_once(spec, progress or Silent(), eager=False, sent=CONFIDENCES)
            )

        @contextmanager
        def borrowed(_: Ledger) -> Iterator[Backend]:
            yield backend()

        for case in checked:
            with Circle(preset=preset, mode=mode, backend=borrowed, clock=_clock(case)) as circle:
                for message in case.messages:
                    circle.observe(message.message())
                yield CaseRuling(case.id, circle.check(case.draft.draft()))


def _clock(case: CheckCase) -> Callable[[], datetime]:
    """A case stands still at its last time, so that its ruling is the same on any day."""
    times = [zoned(said.time) for said in (*case.messages, case.draft) if said.time]
    now = max(times, default=None) or datetime.now()
    return lambda: now
