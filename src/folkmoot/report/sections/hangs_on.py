"""What the answer hangs on: the assumptions that move it, and those that would reverse it."""

from collections.abc import Sequence

from folkmoot.report.arm_notes import hinge_value, result_name
from folkmoot.report.blocks import Block, Heading, Paragraph, Row, Table
from folkmoot.report.draft import Draft
from folkmoot.report.record import Claim, Words, styled
from folkmoot.report.wording import has_the_edge
from folkmoot.study.contrasts import Pair
from folkmoot.study.hinges import FEWEST_TO_FIT, Hinge, deciding_pairs
from folkmoot.study.ranking import Ranking
from folkmoot.study.sensitivity import FEWEST_TO_COMPARE


def hangs_on(draft: Draft) -> list[Block]:
    pairs = deciding_pairs(draft.study)
    if not pairs:
        return []
    blocks: list[Block] = [Heading(draft.text("hinges.heading"))]
    if not draft.scenario.arms:
        blocks.append(Paragraph(_starting_point(draft)))
    if draft.repeats < FEWEST_TO_FIT:
        return [*blocks, Paragraph([draft.state("hinges.too-few")])]
    arm, against = pairs[0]
    found = draft.facts.hinges(arm, against)
    slots = {"result": result_name(draft, arm, against)}
    further = Paragraph(_further_down(draft, pairs[1:]))
    if not found:
        nothing = draft.state("hinges.none", _result_id(draft, pairs[0]), **slots)
        return [*blocks, Paragraph([nothing]), further]
    most = draft.assumption(found[0].assumption)
    kind = "lead" if arm != against else "margin"
    columns = ("assumption", f"{kind}-low", f"{kind}-high", "reverses")
    head = [draft.text(f"hinges.{column}") for column in columns]
    return [
        *blocks,
        Paragraph(
            [
                draft.state("hinges.most", found[0].id, assumption=most, **slots),
                *_reversal(draft, pairs[0], found),
            ]
        ),
        Table(head, [_row(draft, head, each) for each in found]),
        further,
        Paragraph([draft.state("hinges.guide")], "aside"),
    ]


def firmness(draft: Draft, ranking: Ranking) -> list[Claim]:
    """One sentence for the opening: whether one wrong assumption could change who leads."""
    pairs = [(ranking.leader, rival) for rival in ranking.rivals]
    if ranking.withheld or not pairs or draft.repeats < FEWEST_TO_FIT:
        return []
    found = [each for pair in pairs for each in draft.facts.hinges(*pair)]
    if nearest := _nearest([each for each in found if each.seen]):
        assumption = draft.assumption(nearest.assumption)
        return [draft.state("hinges.fragile", nearest.id, assumption=assumption)]
    if ranking.verdict == "too_close":
        return []
    return [draft.state("hinges.firm", *(_result_id(draft, pair) for pair in pairs))]


def _result_id(draft: Draft, pair: Pair) -> str:
    if pair[0] == pair[1]:
        return draft.estimate("margin").id
    return draft.contrast(*pair, draft.measure).id


def _nearest(found: Sequence[Hinge]) -> Hinge | None:
    turning = [each for each in found if each.turn]
    return min(turning, key=lambda each: (not each.seen, each.distance), default=None)


def _way(hinge: Hinge) -> str:
    return "above" if hinge.turn and hinge.turn.mean > hinge.drawn.mean else "below"


def _turn(draft: Draft, key: str, hinge: Hinge) -> Claim:
    if hinge.arm != hinge.against:
        slots = {"arm": draft.arm(hinge.arm), "other": draft.arm(hinge.against)}
        upset = draft.say("hinges.overtakes", **slots)
    else:
        trailing = "opposition" if draft.estimate("margin").mean > 0 else "support"
        upset = draft.say(f"hinges.{trailing}-leads")
    return draft.state(
        f"hinges.{key}",
        upset=upset,
        assumption=draft.assumption(hinge.assumption),
        turn=draft.say(f"hinges.{_way(hinge)}", value=hinge_value(draft, hinge, "turn")),
        drawn=hinge_value(draft, hinge, "drawn"),
    )


def _reversal(draft: Draft, pair: Pair, found: Sequence[Hinge]) -> list[Claim]:
    nearest = _nearest(found)
    if nearest and nearest.seen:
        return [_turn(draft, "turn", nearest)]
    result = draft.facts.estimate(_result_id(draft, pair))
    # A result that luck alone overturns is not firm, whatever the assumptions do.
    key = "holds" if has_the_edge(result, at_least=0) else "luck"
    claims = [draft.state(f"hinges.{key}", result.id)]
    if key == "holds" and (result.values * result.mean < 0).any():
        upsets = draft.figure(result.id, "below-zero" if result.mean > 0 else "above-zero")
        claims.append(draft.state("hinges.upsets", n=upsets, runs=draft.figure(result.id, "count")))
    return [*claims, _turn(draft, "turn-beyond", nearest)] if nearest else claims


def _further_down(draft: Draft, pairs: Sequence[Pair]) -> list[Claim]:
    """Two that are level anyway have no order to reverse."""
    ordered = [p for p in pairs if has_the_edge(draft.facts.estimate(_result_id(draft, p)))]
    nearest = [_nearest(draft.facts.hinges(*pair)) for pair in ordered]
    seen = [each for each in nearest if each and each.seen]
    keys = ("turn-also", "turn-again")
    return [_turn(draft, key, each) for key, each in zip(keys, seen, strict=False)]


def _row(draft: Draft, head: list[str], hinge: Hinge) -> Row:
    first, *rest = draft.assumption(hinge.assumption)
    if first.style == "plain":
        first = Words(text=first.text[:1].upper() + first.text[1:])
    drawn = draft.say("hinges.drawn", value=hinge_value(draft, hinge, "drawn"))
    turn = draft.say("hinges.never")
    if hinge.turn:
        turn = draft.say(f"hinges.{_way(hinge)}", value=hinge_value(draft, hinge, "turn"))
        turn += () if hinge.seen else styled(draft.say("hinges.extrapolated"), "aside")
    ends = [draft.interval(hinge.id, "points", f"when_{end}.") for end in ("low", "high")]
    cells = [(first, *rest, *styled(drawn, "aside")), *ends, turn]
    return draft.row(head, cells, topic="hinges.row")


def _starting_point(draft: Draft) -> list[Claim]:
    start, end = draft.estimate("start-support"), draft.estimate("support")
    claims = [draft.state("hinges.start", start=draft.ranged(start), end=draft.ranged(end))]
    if draft.repeats < FEWEST_TO_COMPARE:
        return claims
    share = draft.estimate("set-by-start")
    size = "most" if share.low > 0.5 else "less" if share.high < 0.5 else "some"
    return [*claims, draft.state(f"hinges.start-{size}", share=draft.ranged(share))]
