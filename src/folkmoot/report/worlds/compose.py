"""Put the sections on a world in order, and number their notes."""

from folkmoot.report.blocks import Block, Bullets, Heading, Paragraph, Report, Table, claims_in
from folkmoot.report.notes import numbered_notes
from folkmoot.report.record import Claim, Words, named
from folkmoot.report.sections.stopping import told
from folkmoot.report.worlds.answers import answers
from folkmoot.report.worlds.draft import WorldDraft
from folkmoot.report.worlds.expected import expected
from folkmoot.report.worlds.facts import ACTING, SIZE
from folkmoot.report.worlds.findings import by_arm, curves, differences, endings, sweep, verdict
from folkmoot.report.worlds.notes import PARAMETERS, REMARKS, acting, agents, note_for, written
from folkmoot.study.worlds.plan import BASELINE
from folkmoot.study.worlds.results import acted_by, notes_of
from folkmoot.study.worlds.stopping import stopping
from folkmoot.worlds.remarks import key_of, translated

_MOST_REMARKS = 12
_MOST_CITED = 12


def compose(draft: WorldDraft) -> Report:
    every = [
        *verdict(draft),
        *_why_it_stopped(draft),
        *_stand_ins(draft),
        *expected(draft),
        *sweep(draft),
        *endings(draft),
        *differences(draft),
        *curves(draft),
        *answers(draft),
        *_conduct(draft),
        *_remarks(draft),
        *_setup(draft),
    ]
    blocks = [block for block in every if block != Paragraph([], "aside")]
    cited = dict.fromkeys(cite for claim in claims_in(blocks) for cite in claim.cites)
    mock = draft.plan.model == "mock"
    return Report(
        title=draft.plan.heading,
        warning=draft.text("page.mock") if mock else "",
        mock=mock,
        byline=_byline(draft),
        blocks=blocks,
        footnotes=numbered_notes(draft, [note_for(draft, cite) for cite in cited]),
    )


def _byline(draft: WorldDraft) -> Claim:
    counts = {field: draft.figure(SIZE, field) for field in ("steps", "arms")}
    key = "page.size" if draft.plan.agents else "page.size-alone"
    size = draft.say(
        key if len(draft.plan.arms) == 1 else f"{key}-arms",
        n=draft.figure(SIZE, "repeats"),
        agents=draft.say("world.agents", n=draft.figure(SIZE, "agents")),
        steps=draft.say("world.steps", n=counts["steps"]),
        arms=counts["arms"],
    )
    return Claim(parts=size)


def _why_it_stopped(draft: WorldDraft) -> list[Block]:
    if (stop := stopping(draft.study)) is None or stop.metric is None:
        return []
    metric = draft.metrics[0]
    alone = draft.study.estimate(BASELINE, metric) if stop.mean else None
    watched = [alone] if alone else [each.contrast for each in draft.study.compare(metric)]
    cites = [each.id for each in watched[:_MOST_CITED]]
    return told(draft, stop, SIZE, cites, named(stop.metric))


def _stand_ins(draft: WorldDraft) -> list[Block]:
    if not draft.facts.value(ACTING, "stand-ins"):
        return []
    return [Paragraph([draft.state("world.stand-ins", n=draft.figure(ACTING, "stand-ins"))])]


def _conduct(draft: WorldDraft) -> list[Block]:
    if not draft.plan.agents:
        return []
    claims = [draft.state("world.cast", agents=agents(draft))]
    if ways := acted_by(draft.study):
        claims.append(draft.state("world.acting", ways=acting(draft)))
    if "chat" in ways:
        claims.append(draft.state("world.chat", SIZE, model=draft.plan.model))
    tools = [((Words(text=q.name),), slug) for slug, q in draft.study.of_kind("tool").items()]
    return [
        Heading(draft.text("heading.conduct")),
        Paragraph(claims),
        *by_arm(draft, draft.text("head.tool"), tools),
    ]


def _remarks(draft: WorldDraft) -> list[Block]:
    # That minds stood in is said at the top.
    remarks = [each for each in notes_of(draft.study) if key_of(each) != "run.stand_ins"]
    if not remarks:
        return []
    said = (
        draft.claim((Words(text=translated(each, draft.plan.language)),), REMARKS)
        for each in remarks[:_MOST_REMARKS]
    )
    return [
        Heading(draft.text("heading.remarks"), 3 if draft.plan.agents else 2),
        Bullets([Paragraph([claim]) for claim in said]),
    ]


def _setup(draft: WorldDraft) -> list[Block]:
    head = [draft.text(f"head.{key}") for key in ("parameter", "value", "origin")]
    several = len(draft.plan.worlds) > 1
    rows = [
        draft.row(
            head,
            [
                (Words(text=f"{each.module}.{each.name}" if several else each.name),),
                (Words(text=written(each, 60)),),
                draft.say(f"came-from.{each.origin}"),
            ],
            PARAMETERS,
        )
        for each in draft.plan.parameters
    ]
    return [
        Heading(draft.text("heading.setup")),
        *([Table(head, rows, wordy=True)] if rows else []),
        Paragraph([draft.state("world.limits")], "aside"),
        Paragraph([draft.state("track.world")], "aside"),
    ]
