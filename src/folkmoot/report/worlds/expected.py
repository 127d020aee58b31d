"""The section that sets the runs beside what the config expected of them."""

from folkmoot.report.blocks import Block, Heading, Paragraph, Table
from folkmoot.report.record import Phrase, Words, styled
from folkmoot.report.worlds.draft import WorldDraft
from folkmoot.report.worlds.facts import EXPECTED

_MOST_ROWS = 60


def expected(draft: WorldDraft) -> list[Block]:
    if not (lines := draft.facts.agreements):
        return []
    head = [draft.text(f"head.{key}") for key in ("metric", "expected", "found", "agreement")]
    rows = [draft.row(head, _cells(draft, n), EXPECTED) for n in range(len(lines))[:_MOST_ROWS]]
    remarks = [draft.state("world.agreeing", confidence=_confidence(draft))]
    if len(rows) < len(lines):
        remarks.append(draft.state("world.other-expected"))
    return [
        Heading(draft.text("heading.expected")),
        Paragraph([draft.claim(_tally(draft), EXPECTED)]),
        Table(head, rows),
        Paragraph(remarks, "aside"),
    ]


def expected_note(draft: WorldDraft) -> Phrase:
    if not draft.facts.agreements:
        raise LookupError(EXPECTED)
    return draft.say("world.expected-note", tally=_tally(draft), confidence=_confidence(draft))


def _confidence(draft: WorldDraft) -> Phrase:
    return draft.figure(EXPECTED, "confidence", "percent")


def _tally(draft: WorldDraft) -> Phrase:
    if not draft.facts.value(EXPECTED, "judged"):
        return draft.say("world.none-judged")
    n, agreeing = (draft.figure(EXPECTED, field) for field in ("judged", "agreeing"))
    return draft.say("world.tally", n=n, agreeing=agreeing)


def _cells(draft: WorldDraft, place: int) -> list[Phrase]:
    line = draft.facts.agreements[place]

    def remarked(phrase: Phrase, remark: str) -> Phrase:
        return (*phrase, *styled(draft.say("world.aside", words=remark), "aside") * bool(remark))

    ends = {
        end: draft.figure(EXPECTED, f"{place}.expected_{end}", "given")
        for end, value in (("low", line.expected_low), ("high", line.expected_high))
        if value is not None
    }
    shape = "value" if line.expected_low == line.expected_high else "-".join(ends)
    found: Phrase = draft.say("world.no-value")
    if line.low != line.high:
        found = draft.interval(EXPECTED, "fine", f"{place}.")
    elif line.mean is not None:
        found = draft.amount(EXPECTED, f"{place}.mean", "fine")
    if line.agrees is not None:
        verdict = "agrees" if line.agrees else "differs"
    elif not draft.plan.expected[place].is_run:
        verdict = "not-run"
    else:
        verdict = "no-metric" if line.mean is None else "one-run"
    return [
        remarked((Words(text=line.metric),), line.arm),
        remarked(draft.say(f"wanted.{shape}", **ends), line.source),
        found,
        draft.say(f"agreement.{verdict}"),
    ]
