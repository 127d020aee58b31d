"""Look up what a citation points to."""

from pathlib import Path

from folkmoot.core.errors import InputError
from folkmoot.core.statement import Statement
from folkmoot.report.record import read_record
from folkmoot.report.sources import find_evidence
from folkmoot.store.study import open_study
from folkmoot.study.folder import RESULTS, existing_study


def cite(folder: Path, id: str) -> Statement:
    """A statement of the evidence, or a judgement, estimate or action that the report cites."""
    if found := find_evidence(folder, id):
        return found
    with open_study(existing_study(folder)) as store:
        edition = store.edition()
    for note in read_record(edition.record).notes if edition else ():
        if note.id == id:
            return note.statement
    raise InputError(
        f"Nothing in {folder} has the id {id!r}. Ids are in the report's notes, and under "
        f'"cites" in {RESULTS}.'
    )
