"""What the result hangs on, and what it cannot tell."""

from dataclasses import dataclass

from folkmoot.report.blocks import Block, Bullets, Heading, Paragraph, Table
from folkmoot.report.draft import Draft
from folkmoot.report.phrasebook import as_sentence
from folkmoot.report.record import Claim, Words
from folkmoot.report.wording import NOTICEABLE
from folkmoot.study.sensitivity import FEWEST_TO_COMPARE, drivers

_MOST_DRIVERS = 4


@dataclass(frozen=True)
class Judge:
    """Who made the scenario's judgements. `model` is "none" where a person did."""

    model: str
    mock: bool
    failed_calls: int

    @property
    def kind(self) -> str:
        if self.mock:
            return "mock"
        family = self.model.partition(":")[0]
        return family if family in ("none", "local") else "chat"


def limits(draft: Draft, judge: Judge) -> list[Block]:
    points = [
        [draft.state("limits.model", "scn-settings")],
        [draft.state(f"limits.judge-{judge.kind}", model=judge.model)],
        _gaps(draft, judge),
        _voices(draft),
        _events(draft),
        [draft.state("limits.review")],
    ]
    return [
        Heading(draft.text("limits.heading")),
        Paragraph(_starting_point(draft)),
        *_drivers(draft),
        Heading(draft.text("limits.before"), 3),
        Bullets([Paragraph(claims) for claims in points if claims]),
    ]


def _starting_point(draft: Draft) -> list[Claim]:
    start, end = draft.estimate("start-support"), draft.estimate("support")
    claims = [draft.state("limits.start", start=draft.ranged(start), end=draft.ranged(end))]
    if draft.repeats < FEWEST_TO_COMPARE:
        return [*claims, draft.state("limits.too-few")]
    share = draft.estimate("set-by-start")
    size = "most" if share.low > 0.5 else "less" if share.high < 0.5 else "some"
    return [*claims, draft.state(f"limits.start-{size}", share=draft.ranged(share))]


def _drivers(draft: Draft) -> list[Block]:
    if draft.repeats < FEWEST_TO_COMPARE:
        return []
    head = [draft.text(f"limits.{column}") for column in ("assumption", "when-low", "when-high")]
    rows = []
    for key in drivers(draft.runs)[:_MOST_DRIVERS]:
        low, high = (draft.estimate(f"support-when-{end}", key) for end in ("low", "high"))
        if abs(high.mean - low.mean) >= NOTICEABLE / 2:
            first, *rest = draft.assumption(key)
            if first.style == "plain":
                first = Words(text=first.text[:1].upper() + first.text[1:])
            rows.append(draft.row(head, [(first, *rest), draft.ranged(low), draft.ranged(high)]))
    if not rows:
        return [Paragraph([draft.state("limits.no-driver", draft.estimate("support").id)])]
    return [
        Paragraph([draft.state("limits.drivers", n=str(len(rows)))]),
        Table(head, rows, wordy=True),
    ]


def _gaps(draft: Draft, judge: Judge) -> list[Claim]:
    """What was lost on the way from the documents to the scenario."""
    claims = []
    if judge.failed_calls:
        claims.append(draft.state("limits.failed", n=str(judge.failed_calls)))
    unread = [
        draft.say(
            "limits.pages",
            document=document.name,
            n=str(len(document.unread_pages)),
            pages=draft.text("marks.comma").join(map(str, document.unread_pages)),
        )
        for document in draft.sources.documents
        if document.unread_pages
    ]
    if unread:
        claims.append(draft.state("limits.unread", pages=draft.phrases.join(unread, "semicolon")))
    if any(row.cites != draft.passages(row) for row in draft.named.values()):
        claims.append(draft.state("limits.dangling"))
    return claims


def _voices(draft: Draft) -> list[Claim]:
    if not draft.sources.documents:
        return [draft.state("limits.no-documents")]
    silent = [each for each in draft.scenario.segments if not each.voiced]
    if not silent:
        return [draft.state("limits.all-voiced")]
    key = "none-voiced" if len(silent) == len(draft.scenario.segments) > 1 else "unvoiced"
    return [draft.state(f"limits.{key}", names=draft.names(silent))]


def _events(draft: Draft) -> list[Claim]:
    scenario, claims = draft.scenario, []
    for place, event in sorted(enumerate(scenario.events), key=lambda pair: pair[1].round):
        if event.round < scenario.size.rounds:
            quote = draft.quote(event, event.text)
            text = draft.in_quotes(quote) if quote else as_sentence(event.text)
            when = draft.moment(f"scn-event.{place}")
            claims.append(draft.state("limits.event", when=when, text=text))
    return [draft.state("limits.events" if claims else "limits.no-events"), *claims]
