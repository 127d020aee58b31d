"""A committee debates a motion over the user's evidence."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from folkmoot.api.arguments import PathLike, at_least, load_documents, model_spec
from folkmoot.core.errors import InputError
from folkmoot.core.files import write_whole
from folkmoot.core.language import Language, detect_language
from folkmoot.core.progress import Progress, Silent
from folkmoot.core.text import storable
from folkmoot.minds.committee.agenda import Agenda, Proposal
from folkmoot.minds.committee.charter import Charter, read_charter
from folkmoot.minds.committee.evidence.docket import read_docket
from folkmoot.minds.committee.markdown import as_markdown
from folkmoot.minds.committee.meeting import Meeting
from folkmoot.minds.committee.members.seats import seat
from folkmoot.minds.committee.minutes import Minutes
from folkmoot.minds.committee.procedure import Majority
from folkmoot.minds.committee.secretary import take_minutes
from folkmoot.minds.files.yaml_reader import read_text
from folkmoot.models.backends import open_for_once

__all__ = ["Minutes", "as_markdown", "mind_debate"]

_LONGEST_MOTION = 1000
_MOST_ROUNDS = 20


def mind_debate(
    file: PathLike | None = None,
    *,
    motion: str | None = None,
    evidence: PathLike | Iterable[PathLike] = (),
    majority: Majority | None = None,
    rounds: int = 2,
    earlier: PathLike | None = None,
    out: PathLike | None = None,
    seed: int = 0,
    lang: Language | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> Minutes:
    """Hold one meeting of the file's committee, or of the standard one.

    `motion` and `majority` take the place of the file's, and `evidence` adds to its own.
    `earlier` is the JSON minutes of an earlier meeting. `out` gets Markdown, or JSON if it is
    named `*.json`.
    """
    spec, progress = model_spec(model), progress or Silent()
    _check_options(majority, rounds, lang)
    charter = Charter() if file is None else read_charter(Path(file))
    given = [evidence] if isinstance(evidence, str | os.PathLike) else evidence
    files = [*charter.evidence, *map(Path, given)]
    if out is not None:
        _check_out(Path(out), [*files, *([Path(file)] if file else [])])
    proposal = _motion(motion, charter)
    is_replaced = charter.motion is not None and proposal.text != charter.motion.text
    agenda = Agenda(
        proposal,
        amendment=None if is_replaced else charter.amendment,
        committee=charter.name,
        purpose=charter.purpose,
        language=lang or detect_language(proposal.text),
        majority=majority or charter.majority,
        rounds=rounds,
        seed=seed,
        earlier=None if earlier is None else _read_minutes(Path(earlier)),
    )
    documents = load_documents(files, progress) if files else ()
    with open_for_once(spec, progress) as backend:
        seats = [seat(member, agenda.language, backend.judge) for member in charter.members]
        docket = read_docket(proposal.text, documents, backend)
        meeting = Meeting(agenda, seats, docket, backend.judge)
        minutes = take_minutes(meeting, backend, [str(note) for note in charter.notes])
    if out is not None:
        as_json = Path(out).suffix.lower() == ".json"
        text = minutes.model_dump_json(indent=2) + "\n" if as_json else as_markdown(minutes)
        write_whole(Path(out), text)
    return minutes


def _check_options(majority: str | None, rounds: int, lang: str | None) -> None:
    if majority not in (None, *get_args(Majority)):
        raise InputError(f"--majority is {majority!r}. Give simple or two-thirds.")
    if lang not in (None, *get_args(Language)):
        raise InputError(f"--lang is {lang!r}. Give en or zh, or leave it out for the motion's.")
    if at_least("rounds", rounds, 1) > _MOST_ROUNDS:
        raise InputError(f"--rounds is {rounds}. Give {_MOST_ROUNDS} or fewer.")


def _check_out(out: Path, inputs: Iterable[Path]) -> None:
    if out.is_dir():
        raise InputError(f"--out {out} is a folder. Name a file, such as minutes.md.")
    if out.resolve() in {path.resolve() for path in inputs}:
        raise InputError(f"--out {out} is one of the inputs. Name another file.")


def _motion(text: str | None, charter: Charter) -> Proposal:
    stated = charter.motion or Proposal("")
    motion = stated if text is None or text == stated.text else Proposal(text)
    if not any(map(str.isalnum, motion.text)):
        raise InputError('There is no motion. Give one, as in --motion "Open on Sundays".')
    if len(motion.text) > _LONGEST_MOTION:
        raise InputError(
            f"The motion is over {_LONGEST_MOTION} characters. Shorten it, and give the rest as "
            "--evidence."
        )
    return replace(motion, text=storable(motion.text).strip())


def _read_minutes(path: Path) -> Minutes:
    try:
        return Minutes.model_validate_json(read_text(path))
    except ValidationError:
        raise InputError(
            f"{path} is not minutes of format 1. Give what `folkmoot mind debate` wrote with "
            "--out minutes.json, and upgrade if a newer Folkmoot wrote it."
        ) from None
