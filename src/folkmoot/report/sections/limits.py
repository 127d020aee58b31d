"""What the result cannot tell."""

from dataclasses import dataclass

from folkmoot.core.fitness import Fitness
from folkmoot.core.text import as_sentence
from folkmoot.report.blocks import Block, Bullets, Heading, Paragraph
from folkmoot.report.draft import Draft
from folkmoot.report.record import Claim, named
from folkmoot.report.sections.network import network
from folkmoot.report.sections.priors import first_hours, priors
from folkmoot.report.sections.voices import failures


@dataclass(frozen=True)
class Judge:
    """Who made the scenario's judgements. `model` is "none" where a person did."""

    model: str
    mock: bool
    failed_calls: int
    fitness: Fitness | None = None

    @property
    def kind(self) -> str:
        if self.mock:
            return "mock"
        if " + " in self.model:
            return "several"
        family = self.model.partition(":")[0]
        return family if family in ("none", "local") else "chat"


def limits(draft: Draft, judge: Judge) -> list[Block]:
    points = [
        [draft.state("limits.model", "scn-settings"), *priors(draft)],
        network(draft),
        first_hours(draft),
        [draft.state(f"limits.judge-{judge.kind}", model=judge.model)],
        [draft.state("limits.drafts")] if any(arm.text for arm in draft.scenario.arms) else [],
        _draws(draft),
        _live(draft),
        _gaps(draft, judge),
        _voices(draft),
        _events(draft),
        [draft.state("limits.review")],
    ]
    return [
        Heading(draft.text("limits.heading")),
        Bullets([Paragraph(claims) for claims in points if claims]),
    ]


def _draws(draft: Draft) -> list[Claim]:
    """The past tests, if any, and what each draft's wording was taken to draw."""
    claims = []
    if past := draft.scenario.past_tests:
        claims.append(draft.state("limits.past-tests", n=str(past.tests), file=named(past.name)))
    for arm in draft.scenario.arms:
        if arm.text and arm.draw is not None:
            times = draft.figure(f"scn-arm.{arm.name}", "draw", "decimal")
            claims.append(draft.state("limits.draw", arm=draft.arm(arm.name), times=times))
    return claims


def _live(draft: Draft) -> list[Claim]:
    if draft.scenario.voice != "live":
        return []
    # With arms, the failures stand beside the decision.
    more = [draft.state("live.limit-arms")] if draft.scenario.arms else failures(draft)
    return [draft.state("live.limit"), *more]


def _gaps(draft: Draft, judge: Judge) -> list[Claim]:
    """What was lost on the way from the documents to the scenario."""
    claims = []
    if judge.failed_calls:
        claims.append(draft.state("limits.failed", n=str(judge.failed_calls)))
    documents = draft.sources.documents
    for key, pages in (
        ("limits.unread", {document.name: document.unread_pages for document in documents}),
        ("limits.ocr", {document.name: document.ocr_pages for document in documents}),
    ):
        listed = [
            draft.say(
                "limits.pages",
                document=name,
                n=str(len(numbers)),
                pages=draft.text("marks.comma").join(map(str, numbers)),
            )
            for name, numbers in pages.items()
            if numbers
        ]
        if listed:
            claims.append(draft.state(key, pages=draft.phrases.join(listed, "semicolon")))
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
