"""What each citation shows: a passage, a judgement, an estimate or an action."""

from collections import Counter
from collections.abc import Iterable

from folkmoot.core.statement import MEASURED
from folkmoot.core.text import as_sentence
from folkmoot.report.arm_notes import arm_note, hinge_note
from folkmoot.report.blocks import Footnote, mark_of
from folkmoot.report.draft import Draft, name
from folkmoot.report.figures import OF_ARMS, OF_SECRECY
from folkmoot.report.pen import Pen
from folkmoot.report.record import Claim, Note, Phrase, Quote, named
from folkmoot.report.secret_notes import secret_note
from folkmoot.report.track_notes import track_note
from folkmoot.study.actions import Action
from folkmoot.study.contrasts import Contrast
from folkmoot.study.estimates import Estimate
from folkmoot.study.folder import log_file
from folkmoot.study.secrecy import TALLIES
from folkmoot.worlds.platforms.scenario import Cited, Narrative, Principal, Segment, Settings

_PASSAGES_SHOWN = 2  # Under one judgement. `cite` gives the ids of them all.

# The tables of the scenario that a quantity's subjects belong to, where not to segments.
_SUBJECTS = {
    "reach": ("narrative",),
    "carried": ("narrative",),
    "carrier-share": ("narrative", "segment"),
    "gap": ("segment", "segment"),
    "principal-posts": ("principal", "narrative"),
    "views": ("principal",),
    **dict.fromkeys(("out", "out-after", "leaked", "crowd-knows"), ("narrative",)),
    **dict.fromkeys(("learned", "learned-after", "leaked-by"), ("narrative", "principal")),
}


def footnotes(draft: Draft, claims: Iterable[Claim]) -> dict[str, Footnote]:
    cited = list(dict.fromkeys(cite for claim in claims for cite in claim.cites))
    notes = [note_for(draft, cite) for cite in cited]
    beneath = dict.fromkeys(cite for note in notes for cite in note.cites[:_PASSAGES_SHOWN])
    notes += [note_for(draft, cite) for cite in beneath if cite not in cited]
    return numbered_notes(draft, notes)


def numbered_notes(draft: Pen, notes: Iterable[Note]) -> dict[str, Footnote]:
    """Numbered within each mark, in the order in which a reader meets them."""
    counts: Counter[str] = Counter()
    numbered = {}
    for note in notes:
        mark = mark_of(note)
        counts[mark] += 1
        numbered[note.id] = Footnote(note, mark, draft.text(f"label.{mark}", n=str(counts[mark])))
    return numbered


def author(draft: Draft, action: Action) -> Phrase:
    if action.principal:
        return name(draft.named[f"scn-principal.{action.principal}"])
    if action.segment:
        return draft.say("action.member", name=name(draft.named[f"scn-segment.{action.segment}"]))
    return draft.say("action.news")


def describe_action(draft: Draft, action: Action) -> Phrase:
    narrative = draft.narrative(action.arm, action.narrative)
    return draft.say(
        "action.summary",
        who=author(draft, action),
        platform=draft.say(f"platform.{action.platform}"),
        when=draft.moment(action.id),
        topic=draft.say("action.topic", name=narrative) if narrative else "",
        n=draft.figure(action.id, "reactions"),
    )


def note_for(draft: Draft, note_id: str) -> Note:
    """Raises `LookupError` or `ValueError` for an id that names nothing."""
    if note_id in draft.notes:
        return draft.notes[note_id]
    if passage := draft.sources.passages.get(note_id):
        key = "note.document" if passage.page is None else "note.page"
        place = draft.text(key, document=passage.document, page=str(passage.page))
        quote = Quote(text=passage.text, passage=note_id)
        return Note(id=note_id, origin="source", parts=(quote,), place=place)
    if note_id.startswith(("est-", "dif-")):
        return Note(id=note_id, origin="simulated", parts=_estimates(draft, note_id))
    if note_id.startswith("act-"):
        return Note(id=note_id, origin="simulated", parts=_action(draft, note_id))
    if note_id.startswith(OF_ARMS):
        return arm_note(draft, note_id)
    if note_id.startswith(OF_SECRECY):
        return secret_note(draft, note_id)
    if note_id.startswith(MEASURED):
        return track_note(draft, note_id)
    if note_id.startswith("hinge-"):
        return hinge_note(draft, note_id)
    parts, basis = _judgement(draft, note_id)
    return Note(id=note_id, origin="inferred", parts=parts, cites=draft.passages(basis))


def _action(draft: Draft, action_id: str) -> Phrase:
    action = draft.facts.action(action_id)
    file = log_file(action.arm, action.repeat)
    return draft.say(
        "note.action" if (draft.folder / file).is_file() else "note.action-replayed",
        run=draft.figure(action_id, "repeat", "label"),
        action=describe_action(draft, action),
        file=file,
        arm=action.arm,
        words=draft.say("note.words", text=as_sentence(action.text)) if action.text else "",
    )


def _estimates(draft: Draft, note_id: str) -> Phrase:
    lines, previous, whose = [], None, None
    for estimate_id, taken in draft.bundles.get(note_id, {note_id: []}).items():
        found = draft.facts.estimate(estimate_id)
        arms = _arms(draft, found)
        if arms != whose:
            previous = None
        subjects = _subjects(draft, found)
        # A subject is named once, and the lines that follow go on about it.
        key = f"quantity.{found.quantity}{'-of' if subjects and subjects[0] != previous else ''}"
        if key not in draft.phrases.templates:
            key = f"quantity.{found.quantity}-of"
        if found.quantity == "reach" and found.subject.startswith("arm-"):
            key = "quantity.reach-own"
        previous = subjects[0] if subjects and found.quantity != "gap" else None
        label = draft.say(key, **dict(zip(("first", "second"), subjects, strict=False)))
        if arms != whose:
            whose, label = arms, (*arms, *label)
        value = [draft.ranged(found)]
        if found.quantity in TALLIES:  # A value of 0 or 1 has no interval worth showing.
            value, taken = [draft.amount(found.id, "mean", "percent")], []
        for figure in taken:
            if figure.field.startswith("run-"):
                run = figure.field.removeprefix("run-")
                value.append(draft.say("note.in-run", value=draft.in_run(found, int(run)), run=run))
            elif figure.field in ("above-zero", "below-zero", "total"):
                value.append(draft.say(f"note.{figure.field}", n=(figure,)))
        lines.append(draft.say("note.line", label=label, value=draft.phrases.join(value, "pause")))
    kind = "variance" if note_id.endswith(".set-by-start") else "estimates"
    return draft.say(
        "note.contrasts" if note_id.startswith("dif-") else f"note.{kind}",
        lines=draft.phrases.join(lines, "semicolon"),
        n=draft.figure(note_id, "count"),
    )


def _arms(draft: Draft, found: Estimate) -> Phrase:
    """Whose runs an estimate is of, where there is a choice."""
    if isinstance(found, Contrast):
        return draft.say("note.between", arm=draft.arm(found.arm), other=draft.arm(found.against))
    return draft.say("note.under", arm=draft.arm(found.arm)) if draft.scenario.arms else ()


def _subjects(draft: Draft, found: Estimate) -> list[Phrase]:
    if found.quantity.startswith("support-when"):
        return [draft.assumption(found.subject)]
    if found.quantity == "promise-kept":
        return [named(found.subject)]
    ids = found.subject.split(".") if found.subject else []
    tables = _SUBJECTS.get(found.quantity, ("segment",))
    return [
        draft.narrative(found.arm, each)
        if table == "narrative"
        else name(draft.named[f"scn-{table}.{each}"])
        for table, each in zip(tables, ids, strict=False)
    ]


def _judgement(draft: Draft, note_id: str) -> tuple[Phrase, Cited]:
    scenario = draft.scenario

    def signed(field: str) -> Phrase:
        return draft.figure(note_id, field, "signed")

    def percent(field: str) -> Phrase:
        return draft.amount(note_id, field, "percent")

    match row := draft.named.get(note_id):
        case Segment():
            doubt = draft.figure(note_id, "doubt", "decimal")
            slots = {"share": percent("share"), "leaning": signed("leaning"), "doubt": doubt}
            return draft.say("note.segment", name=name(row), **slots), row
        case Principal():
            slots = {"stance": signed("stance"), "following": percent("following")}
            return draft.say("note.principal", name=name(row), **slots), row
        case Narrative():
            return draft.say("note.narrative", name=name(row), stance=signed("stance")), row
    if note_id.startswith("scn-event."):
        event = scenario.events[int(note_id.removeprefix("scn-event."))]
        topic = name(draft.named[f"scn-narrative.{event.narrative}"])
        slots = {"when": draft.moment(note_id), "reach": percent("reach"), "name": topic}
        return draft.say("note.event", **slots), event
    if note_id == "scn-proposal":
        proposal = draft.say("note.proposal", proposal=as_sentence(scenario.proposal))
        return proposal, Cited(cites=scenario.proposal_cites)
    if note_id != "scn-settings":
        raise LookupError(note_id)
    values = [
        draft.say("marks.setting", key=key, value=draft.figure(note_id, key))
        for key in Settings.model_fields
    ]
    return draft.say("note.settings", values=draft.phrases.join(values, "comma")), Cited()
