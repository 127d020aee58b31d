"""How opinion moves in each group."""

from itertools import product

from folkmoot.core.text import as_sentence
from folkmoot.report.blocks import Block, Heading, Panel, Panels, Paragraph, Row, Table
from folkmoot.report.charts import band_chart
from folkmoot.report.draft import Draft, judgement_id, name
from folkmoot.report.record import Claim, Phrase, Words, styled
from folkmoot.report.wording import has_the_edge, trend
from folkmoot.study.estimates import Estimate
from folkmoot.worlds.platforms.scenario import Segment

_COLUMNS = ("start-support", "support", "support-change", "opposition")


def segments(draft: Draft, *, brief: bool = False) -> list[Block]:
    ranked = sorted(
        draft.scenario.segments, key=lambda each: -draft.estimate("support", each.id).mean
    )
    head = [draft.text(f"segments.{column}") for column in ("group", *_COLUMNS)]
    blocks: list[Block] = [Heading(draft.text("segments.heading"))]
    table = Table(head, [_row(draft, head, each) for each in ranked])
    if len(ranked) == 1:
        # Its chart would be that of the whole crowd again.
        return [*blocks, Paragraph([_why(draft, ranked[0], {})]), table]
    if brief:
        return [*blocks, Paragraph(_camps(draft, ranked)), table]
    reasons: dict[str, Segment] = {}
    panels = [
        Panel(each.name, band_chart(draft, f"group-{n}", each.id), _why(draft, each, reasons))
        for n, each in enumerate(ranked, start=1)
    ]
    return [
        *blocks,
        Paragraph(_camps(draft, ranked)),
        Paragraph(_movers(draft, ranked)),
        table,
        Heading(draft.text("segments.why"), 3),
        Panels(panels),
    ]


def _sorted_by(draft: Draft, quantity: str, ranked: list[Segment]) -> dict[str, list[Segment]]:
    groups: dict[str, list[Segment]] = {}
    for each in ranked:
        groups.setdefault(trend(draft.estimate(quantity, each.id)), []).append(each)
    return groups


def _about(draft: Draft, key: str, quantity: str, group: list[Segment]) -> Claim:
    cites = [draft.estimate(quantity, each.id).id for each in group]
    return draft.state(f"segments.{key}", *cites, names=draft.names(group))


def _camps(draft: Draft, ranked: list[Segment]) -> list[Claim]:
    camps: dict[str, list[Segment]] = {}
    for each in ranked:
        camps.setdefault(_camp(draft.estimate("margin", each.id)), []).append(each)
    return [
        _about(draft, f"{'all-' if len(camps) == 1 else ''}ends-{camp}", "margin", camps[camp])
        for camp in ("up", "likely-up", "down", "likely-down", "close")
        if camp in camps
    ]


def _camp(margin: Estimate) -> str:
    if (way := trend(margin)) in ("up", "down"):
        return way
    if not has_the_edge(margin):
        return "close"
    return "likely-up" if margin.mean > 0 else "likely-down"


def _among(draft: Draft, group: list[Segment], rest: list[Segment]) -> Phrase:
    if not rest:
        return draft.say("segments.everyone")
    if len(rest) == 1 and len(group) > 2:
        return draft.say("segments.all-but", name=name(rest[0]))
    return draft.names(group)


def _movers(draft: Draft, ranked: list[Segment]) -> list[Claim]:
    claims = []
    for side, way in product(("support", "opposition"), ("up", "down")):
        if group := _sorted_by(draft, f"{side}-change", ranked).get(way):
            names = _among(draft, group, [each for each in ranked if each not in group])
            cites = [draft.estimate(f"{side}-change", each.id).id for each in group]
            claims.append(draft.state(f"segments.{side}-{way}", *cites, names=names))
    return claims or [_about(draft, "moves-none", "support-change", ranked)]


def _row(draft: Draft, head: list[str], segment: Segment) -> Row:
    share = draft.amount(judgement_id(segment), "share", "percent")
    key = "segments.share-assumed" if draft.stands_out_as_assumed(segment) else "segments.share"
    group = (*name(segment), *styled(draft.say(key, share=share), "aside"))
    figures = [draft.ranged(draft.estimate(column, segment.id)) for column in _COLUMNS]
    return draft.row(head, [group, *figures])


def _why(draft: Draft, segment: Segment, reasons: dict[str, Segment]) -> Claim:
    why = as_sentence(segment.why)
    if not why:
        return draft.state("segments.no-reason", judgement_id(segment), name=name(segment))
    if (first := reasons.setdefault(why, segment)) is not segment:
        slots = {"name": name(segment), "other": name(first)}
        return draft.state("segments.same-reason", judgement_id(segment), **slots)
    return draft.claim((Words(text=why),), judgement_id(segment))
