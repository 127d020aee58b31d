"""A run's log, a page at a time, and counts over it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from folkmoot.api.arguments import PathLike, at_least
from folkmoot.core.errors import InputError
from folkmoot.core.text import shortened
from folkmoot.inquiry.counts import GROUPINGS, Filter, Grouping, count, select
from folkmoot.inquiry.overlay import Event
from folkmoot.report.dossier import Dossier

LONGEST_PAGE = 1000


class Tally(BaseModel, frozen=True):
    id: str
    group: dict[str, str | int]
    events: int
    text: str


class ActionPage(BaseModel, frozen=True):
    origin: Literal["simulated"] = "simulated"
    mock: bool
    arm: str
    run: int
    total: int
    """The events that pass the filters, on all the pages."""
    cite: str
    """The id of that total."""
    names: dict[str, str]
    """Of the ids in `who` and `to`."""
    arguments: dict[str, str]
    """The names of the ids in `narrative`."""
    events: list[Event]
    counts: list[Tally]
    """In place of the events, where they are grouped."""
    next: int | None
    """The cursor of the next page, if there is one."""


def actions(
    study: PathLike,
    *,
    arm: str | None = None,
    run: int | None = None,
    where: Filter | None = None,
    by: Grouping | Sequence[Grouping] = (),
    cursor: int = 0,
    limit: int = 50,
) -> ActionPage:
    """The events of any stored run, in order; or with `by`, their counts, the largest first.

    Unless told otherwise, it is the baseline's typical run.
    """
    groupings = (by,) if isinstance(by, str) else tuple(dict.fromkeys(by))
    if unknown := [each for each in groupings if each not in GROUPINGS]:
        raise InputError(f"--by is {unknown[0]!r}. Give {', '.join(GROUPINGS)}.")
    if at_least("limit", limit, 1) > LONGEST_PAGE:
        raise InputError(
            f"--limit is {limit}. Give {LONGEST_PAGE} or less, and page with --cursor."
        )
    page = slice(at_least("cursor", cursor, 0), cursor + limit)
    dossier, wanted = Dossier(Path(study)), where or Filter()
    overlay = dossier.overlay(arm, run)
    (total,) = count(overlay, wanted)
    rows = [] if groupings else select(overlay, wanted).tolist()
    counts = count(overlay, wanted, *groupings) if groupings else []
    narrator = dossier.narrator(overlay)
    return ActionPage(
        mock=dossier.results.mock,
        arm=overlay.arm,
        run=overlay.repeat,
        total=total.events,
        cite=total.id,
        names={party.id: party.name for party in overlay.parties},
        arguments={each.id: shortened(each.name, 80) for each in overlay.scenario.narratives},
        events=[overlay.event(row) for row in rows[page]],
        counts=[
            Tally(
                id=each.id,
                group={k: each.filter.given()["since" if k == "round" else k] for k in groupings},
                events=each.events,
                text=narrator.count(each).text,
            )
            for each in counts[page]
        ],
        next=page.stop if page.stop < len(rows) + len(counts) else None,
    )
