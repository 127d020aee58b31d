"""Run, explain and check a society of mind."""

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel

from folkmoot.api.arguments import PathLike, at_least, model_spec
from folkmoot.api.minds.hearing import Hearing
from folkmoot.core.errors import InputError
from folkmoot.core.language import Language
from folkmoot.core.progress import Progress, Silent
from folkmoot.minds.checks.checking import check_society
from folkmoot.minds.checks.findings import Finding
from folkmoot.minds.checks.probing import size_of
from folkmoot.minds.explaining.explanation import Explanation, explain
from folkmoot.minds.explaining.idle import idle_inputs, idle_links
from folkmoot.minds.files.loading import Loaded, load_society
from folkmoot.minds.files.nodes import Note
from folkmoot.minds.files.own_format import schema_text
from folkmoot.minds.mind import Mind
from folkmoot.minds.names import canonical
from folkmoot.minds.scenes import play_scene
from folkmoot.minds.society import Situation, Society
from folkmoot.minds.trace import Trace
from folkmoot.minds.voicing import Voicing, voice
from folkmoot.minds.words import Words

Source = Society | PathLike | Iterable[PathLike]
"""A society, or the files and folders that make one up."""
_MOST_RECORDED = 1_100_000  # Parts times ticks. A trace keeps every strength's parts.
_TICK_AS_PARTS = 9
_PRIVATE = {"persona": None, "k_lines": (), "success": None}  # Not shared with a scene.
_PICTURES = (".html", ".htm", ".svg", ".png")


class _Remarks(BaseModel, frozen=True):
    model: str | None
    """None if no model was needed."""
    mock: bool
    notes: tuple[Note, ...]
    """What the import assumed or did not understand."""
    warnings: tuple[str, ...]


class MindRun(_Remarks, Trace, frozen=True):
    language: Language
    others: tuple[Trace, ...] = ()
    voices: Voicing | None = None


class MindExplanation(_Remarks, Explanation, frozen=True):
    pass


class MindCheck(BaseModel, frozen=True):
    format: Literal[1] = 1
    name: str
    language: Language
    ok: bool
    faults: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    contexts: int
    """In how many the society was run."""
    untried: int
    notes: tuple[Note, ...]


def mind_run(
    source: Source,
    *,
    ticks: int | None = None,
    seed: int = 0,
    situation: Situation | None = None,
    others: Sequence[Source] = (),
    voices: bool = False,
    lang: Language | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> MindRun:
    """`situation` is added to the society's own. `others` share a scene with it."""
    given = situation or Situation()
    loaded = [_loaded(each, lang, improvise=_is_quiet(given)) for each in (source, *others)]
    cast = [_in(loaded[0].society, given)]
    cast += [_in(each.society, given.model_copy(update=_PRIVATE)) for each in loaded[1:]]
    count = _length(cast, ticks, given.at)
    with Hearing(model_spec(model), progress or Silent()) as hearing:
        if others:
            traces = play_scene(cast, count, seed, hearing.matches)
        else:
            traces = [Mind(cast[0], seed, hearing.matches).run(count)]
        parts = list(zip(cast, traces, strict=True))
        voiced = voice(parts, hearing.backend.dramatist) if voices else None
    words = Words(cast[0].language)
    warnings = [said for each in loaded for said in idle_links(each.society, each.implied, words)]
    warnings += idle_inputs(parts, given, hearing.met, words)
    return MindRun(
        **dict(traces[0]),
        language=words.language,
        others=tuple(traces[1:]),
        voices=voiced,
        model=hearing.used,
        mock=hearing.used == "mock",
        notes=tuple(note for each in loaded for note in each.notes),
        warnings=tuple(warnings),
    )


def mind_explain(
    source: Source,
    *,
    tick: int | None = None,
    ticks: int | None = None,
    seed: int = 0,
    situation: Situation | None = None,
    out: PathLike | None = None,
    lang: Language | None = None,
    model: str | None = None,
    progress: Progress | None = None,
) -> MindExplanation:
    """Why `tick` was won: usually the last that was. `out` is an .html, .svg or .png file."""
    if out is not None and (Path(out).suffix.lower() not in _PICTURES or Path(out).is_dir()):
        raise InputError(f"--out is {out}. Name a file that ends in .html, .svg or .png.")
    if tick is not None and at_least("tick", tick, 1) > (ticks or tick):
        raise InputError(f"--tick is {tick}, but the run has {ticks} ticks. Give at most {ticks}.")
    given = situation or Situation()
    loaded = _loaded(source, lang, improvise=_is_quiet(given))
    society, words = _in(loaded.society, given), Words(loaded.society.language)
    count = _length([society], ticks, max(given.at, tick or 1))
    with Hearing(model_spec(model), progress or Silent()) as hearing:
        trace = Mind(society, seed, hearing.matches).run(count)
        explanation = explain(society, trace, tick, hearing.matches, words)
    if out is not None:
        from folkmoot.report.mind_page import save_explanation

        save_explanation(explanation, Path(out), words, mock=hearing.used == "mock")
    return MindExplanation(
        **dict(explanation),
        model=hearing.used,
        mock=hearing.used == "mock",
        notes=loaded.notes,
        warnings=(
            *idle_links(society, loaded.implied, words),
            *idle_inputs([(society, trace)], given, hearing.met, words),
        ),
    )


def mind_check(source: Source, *, lang: Language | None = None) -> MindCheck:
    """Faults of design, found in the structure and by running it. No model is asked."""
    loaded = _loaded(source, lang, improvise=False)
    checked = check_society(loaded.society, Words(loaded.society.language), loaded.implied)
    findings = [
        each.model_copy(update={"file": place.file, "line": place.line})
        if (place := loaded.places.get(canonical(each.part)))
        else each
        for each in checked.findings
    ]
    faults = tuple(each for each in findings if each.severity == "fault")
    return MindCheck(
        name=loaded.society.name,
        language=loaded.society.language,
        ok=not faults,
        faults=faults,
        warnings=tuple(each for each in findings if each.severity == "warning"),
        contexts=checked.contexts,
        untried=checked.untried,
        notes=loaded.notes,
    )


def mind_schema() -> dict[str, object]:
    """The JSON Schema of a society's file."""
    return dict(json.loads(schema_text()))


def _is_quiet(given: Situation) -> bool:
    """If something is made to happen, an import must not take its conditions to hold anyway."""
    return not (given.signals or given.events or given.k_lines)


def _loaded(source: Source, lang: Language | None, *, improvise: bool) -> Loaded:
    if lang not in (None, *get_args(Language)):
        raise InputError(f"--lang is {lang}. Give en or zh.")
    if isinstance(source, Society):
        loaded = Loaded(source, (), {}, {})
    elif paths := [source] if isinstance(source, str | os.PathLike) else list(source):
        loaded = load_society(*map(Path, paths), improvise=improvise)
    else:
        raise InputError("No file was given. Name the YAML file of a society.")
    society = loaded.society.model_copy(update={"language": lang or loaded.society.language})
    return replace(loaded, society=society)


def _in(society: Society, situation: Situation) -> Society:
    if situation == Situation():
        return society
    return society.model_copy(update={"situations": (*society.situations, situation)})


def _length(cast: Sequence[Society], ticks: int | None, least: int) -> int:
    usual = max(least, *(society.ticks for society in cast))
    count = usual if ticks is None else at_least("ticks", ticks, 1)
    size = sum(map(size_of, cast))
    if count > (most := max(_MOST_RECORDED // (size + _TICK_AS_PARTS), 1)):
        raise InputError(
            f"{count:,} ticks of {size:,} parts are too many to record. "
            f"Give --ticks {most} or fewer."
        )
    return count
