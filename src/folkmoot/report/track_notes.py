"""The notes behind the track record: `bkt-CHECK` for each backtest, and one on their scope."""

from folkmoot.backtest.track_record import Check
from folkmoot.backtest.wording import Wording
from folkmoot.core.language import to_traditional
from folkmoot.core.statement import MEASURED
from folkmoot.core.text import as_sentence
from folkmoot.report.draft import Draft
from folkmoot.report.record import Note, Phrase, Words, plain, styled

SCOPE = f"{MEASURED}scope"


def note_id(check: Check) -> str:
    return MEASURED + check.id


def worded(draft: Draft, words: Wording) -> Phrase:
    tag = draft.phrases.tag
    text = words.en if tag == "en" else to_traditional(words.zh) if tag == "zh-Hant" else words.zh
    return (Words(text=text),)


def capitalised(phrase: Phrase) -> Phrase:
    text = plain(phrase)
    return (Words(text=text[:1].upper() + text[1:]),)


def score(draft: Draft, check: Check, place: int, side: str) -> Phrase:
    """`side` is `ours` or `theirs`."""
    line = check.lines[place]

    def figure(field: str) -> Phrase:
        format = "share" if line.unit == "share" else "score"
        return draft.figure(note_id(check), f"lines.{place}.{side}.{field}", format)

    if getattr(line, side).low is None:
        return figure("mean")
    ends = draft.say("track.range", low=figure("low"), high=figure("high"))
    return (*figure("mean"), *styled(ends, "range"))


def track_note(draft: Draft, id: str) -> Note:
    if id == SCOPE and draft.facts.track_record:
        return Note(id=id, origin="inferred", parts=draft.say("track.scope"))
    check = draft.facts.check(id)
    lines = [
        draft.say(
            "track.line",
            measure=worded(draft, line.measure),
            ours=score(draft, check, place, "ours"),
            against=worded(draft, line.against),
            theirs=score(draft, check, place, "theirs"),
        )
        for place, line in enumerate(check.lines)
    ]
    split = worded(draft, check.split.by)
    if check.split.folds:
        split = draft.say("track.split", n=str(check.split.folds), by=split)
    parts = draft.say(
        "track.note",
        task=capitalised(worded(draft, check.task)),
        data=worded(draft, check.data),
        split=as_sentence(plain(split)),
        lines=draft.phrases.join(lines, "space"),
        command=check.command,
    )
    return Note(id=id, origin="inferred", parts=parts)
