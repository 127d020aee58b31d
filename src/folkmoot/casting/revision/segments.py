"""Segments that the user added, changed or loaded from a table."""

from collections.abc import Sequence

from folkmoot.casting import catalogue
from folkmoot.casting.organisation import plain_name
from folkmoot.casting.rating import concerns_for, known_concern
from folkmoot.casting.revision.revision import Revision, concerns_called, say
from folkmoot.casting.revision.segment_table import Row
from folkmoot.core.errors import InputError
from folkmoot.worlds.platforms.references import as_id
from folkmoot.worlds.platforms.scenario import Concern, Scenario, Segment
from folkmoot.worlds.platforms.scenario_faults import checked


def with_rows(scenario: Scenario, rows: Sequence[Row]) -> Scenario:
    """These rows as its segments. A row that names a segment keeps what it does not give."""
    concerns = {concern.id: concern for concern in scenario.concerns}
    segments = []
    for row in rows:
        known = _known(row, scenario.segments)
        table = (known.model_dump(exclude_unset=True) if known else {}) | row
        if "concerns" in row:
            named = {_concern(n, row, scenario): w for n, w in row["concerns"].items()}
            concerns |= {concern.id: concern for concern in named}
            table["concerns"] = {concern.id: weight for concern, weight in named.items()}
        segments.append(table)
    tables = {"concerns": [c.model_dump() for c in concerns.values()], "segments": segments}
    return checked(scenario.model_dump(exclude_unset=True) | tables, "the table of --segments")


def _known(row: Row, segments: Sequence[Segment]) -> Segment | None:
    id = row.get("id") or as_id(row["name"].casefold())
    named = (
        s for s in segments if "id" not in row and plain_name(s.name) == plain_name(row["name"])
    )
    return next((s for s in segments if s.id == id), None) or next(named, None)


def _concern(name: str, row: Row, scenario: Scenario) -> Concern:
    own = {concern.id: concern for concern in scenario.concerns}
    for concern in own.values():
        if plain_name(name) in (plain_name(concern.id), plain_name(concern.name)):
            return concern
    entries = catalogue.concerns()
    matching = [key for key in entries if key == name.casefold()]
    for key in matching + [key for key, entry in entries.items() if entry.words.find(name)]:
        return own.get(key) or known_concern(key, scenario)
    raise InputError(
        f'--segments gives {row["name"]} the concern "{name}", which is not known. Add it under '
        f"[[concerns]], leave the cell empty, or choose from {', '.join(own or entries)}."
    )


def revise_segments(scenario: Scenario, revision: Revision) -> Scenario:
    last = {segment.id: segment for segment in revision.last.segments}
    total = sum(segment.share for segment in scenario.segments)
    segments = []
    for segment in scenario.segments:
        if "concerns" not in segment.model_fields_set and scenario.concerns:
            description = f"{segment.name} {segment.why}".strip()
            scenario, weights = concerns_for(scenario, description, revision.backend())
            segment = segment.model_copy(update={"concerns": weights})
            revision.notes.append(
                f"{segment.name} ({segment.share / total:.0%} of the crowd): filled in the "
                f"concerns {concerns_called(scenario, weights)}."
            )
        old = last.get(segment.id) or Segment(id=segment.id, name=segment.name, share=1)
        if revision.graph and old.leaning != segment.leaning:
            # The passages and the reason were for another leaning.
            own = {"why": say(scenario, "own_leaning"), "cites": ()}
            stale = {k: v for k, v in own.items() if getattr(segment, k) == getattr(old, k)}
            segment = segment.model_copy(update=stale)
        segments.append(segment)
    return scenario.model_copy(update={"segments": tuple(segments)})
