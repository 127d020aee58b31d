"""What each citation shows in the report on a world."""

import json

from folkmoot.core.text import shortened
from folkmoot.report.record import Note, Phrase, Words, named
from folkmoot.report.worlds.draft import WorldDraft
from folkmoot.report.worlds.expected import expected_note
from folkmoot.report.worlds.facts import ACTING, EXPECTED, SIZE
from folkmoot.study.contrasts import Contrast
from folkmoot.study.estimates import Estimate
from folkmoot.study.worlds.plan import Parameter
from folkmoot.study.worlds.results import acted_by, notes_of
from folkmoot.worlds.remarks import translated

REMARKS = "run-remarks"
PARAMETERS = "cfg-parameters"


def note_for(draft: WorldDraft, note_id: str) -> Note:
    """Raises `LookupError` or `ValueError` for an id that names nothing."""
    if note_id.startswith(("est-", "dif-")):
        return Note(id=note_id, origin="simulated", parts=_estimates(draft, note_id))
    if note_id.startswith("ans-"):
        return Note(id=note_id, origin="simulated", parts=_answer(draft, note_id))
    if note_id.startswith("cfg-arm."):
        return Note(id=note_id, origin="inferred", parts=_arm(draft, note_id))
    write = {
        SIZE: _size,
        PARAMETERS: _parameters,
        ACTING: _acting,
        REMARKS: _remarks,
        EXPECTED: expected_note,
    }[note_id]
    origin = "inferred" if note_id.startswith("cfg-") else "simulated"
    return Note.model_validate({"id": note_id, "origin": origin, "parts": write(draft)})


def written(parameter: Parameter, longest: int) -> str:
    value = parameter.value
    return shortened(
        value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), longest
    )


def changes(draft: WorldDraft, values: dict[str, str]) -> Phrase:
    pairs = [(Words(text=f"{key} = {value}"),) for key, value in values.items()]
    return draft.phrases.join(pairs, "comma")


def agents(draft: WorldDraft) -> Phrase:
    counts = [
        draft.say("world.agents-of", n=draft.figure(SIZE, f"agents.{kind}"), type=kind)
        for kind in draft.plan.agents
    ]
    return draft.phrases.listed(counts) or draft.say("world.nobody")


def acting(draft: WorldDraft) -> Phrase:
    ways = [draft.say(f"acted.{how}", n=draft.figure(ACTING, how)) for how in acted_by(draft.study)]
    return draft.phrases.join(ways, "semicolon")


def _estimates(draft: WorldDraft, note_id: str) -> Phrase:
    lines = []
    for source in draft.bundles.get(note_id, {note_id: []}):
        found = draft.facts.estimate(source)
        value = draft.ranged(found)
        if len(found.values) < draft.plan.repeats:
            value += draft.say("world.given-by", n=draft.figure(source, "count"))
        lines.append(draft.say("note.line", label=_label(draft, found), value=value))
    return draft.say(
        "note.contrasts" if note_id.startswith("dif-") else "note.estimates",
        lines=draft.phrases.join(lines, "semicolon"),
        n=draft.figure(SIZE, "repeats"),
    )


def _label(draft: WorldDraft, found: Estimate) -> Phrase:
    name_of, quantity = draft.study.name_of, draft.study.quantities[found.quantity]
    arm = named(name_of[found.arm])
    whose: Phrase = ()
    if isinstance(found, Contrast):
        whose = draft.say("note.between", arm=arm, other=named(name_of[found.against]))
    elif len(name_of) > 1:
        whose = draft.say("note.under", arm=arm)
    kind = quantity.kind if quantity.choice is None else "choice"
    what = draft.say(f"measured.{kind}", name=quantity.name, choice=quantity.choice or "")
    return (*whose, *what)


def _answer(draft: WorldDraft, note_id: str) -> Phrase:
    slug, repeat, place = note_id.removeprefix("ans-").split(".")
    arm = draft.study.name_of[slug]
    answer = draft.study.arms[arm].outcomes[int(repeat)].answers[int(place)]
    return draft.say(
        "world.answer-note",
        arm=named(arm),
        run=draft.figure(note_id, "run", "label"),
        step=draft.figure(note_id, "step"),
        prompt=answer.prompt,
        by=draft.say(f"answered.{answer.by}"),
        text=answer.text,
    )


def _arm(draft: WorldDraft, note_id: str) -> Phrase:
    name = draft.study.name_of[note_id.removeprefix("cfg-arm.")]
    arm = next(each for each in draft.plan.arms if each.name == name)
    values = changes(draft, arm.changes | arm.point) or draft.say("world.nothing")
    return draft.say("world.arm", arm=named(name), changes=values)


def _size(draft: WorldDraft) -> Phrase:
    counts = {field: draft.figure(SIZE, field) for field in ("repeats", "steps", "arms")}
    seed = str(draft.plan.seed)
    return draft.say("world.size-note", agents=agents(draft), seed=seed, **counts)


def _parameters(draft: WorldDraft) -> Phrase:
    values = {f"{each.module}.{each.name}": written(each, 200) for each in draft.plan.parameters}
    return draft.say("note.settings", values=changes(draft, values))


def _acting(draft: WorldDraft) -> Phrase:
    return draft.say("world.acting", ways=acting(draft))


def _remarks(draft: WorldDraft) -> Phrase:
    said = (translated(note, draft.plan.language) for note in notes_of(draft.study))
    return draft.say("world.remarks-note", remarks=" ".join(said))
