"""The opinion of everyone, beside the opinion of those who post."""

from collections.abc import Sequence

from folkmoot.report.blocks import Block, Heading, Paragraph, Table
from folkmoot.report.draft import Draft
from folkmoot.report.record import Claim, styled
from folkmoot.report.wording import trend
from folkmoot.worlds.platforms.arms import BASELINE

_SIDES = ("support", "opposition")


def posters(draft: Draft, arms: Sequence[str] = (BASELINE,)) -> list[Block]:
    """The words are about the first of the arms."""
    heading = Heading(draft.text("posters.heading"))
    shares = [draft.estimate("posters", arm=arm) for arm in arms]
    if silent := [each for each in shares if not each.values.all()]:
        return [heading, Paragraph([draft.state("posters.too-few", silent[0].id)])]
    tilt = draft.estimate("poster-tilt", arm=arms[0])
    key = "posters.share-with" if len(arms) > 1 else "posters.share"
    claims = [
        draft.state(key, arm=draft.arm(arms[0]), share=draft.ranged(shares[0])),
        draft.state(f"posters.{trend(tilt)}", tilt=draft.ranged(tilt)),
        *_misleads(draft, arms),
    ]
    return [heading, Paragraph(claims), _by_arm(draft, arms) if len(arms) > 1 else _alone(draft)]


def _misleads(draft: Draft, arms: Sequence[str]) -> list[Claim]:
    """Where one who read only the posts would pick another option."""
    sign = 1 if draft.measure == "margin" else -1
    loudest = max(arms, key=lambda arm: sign * draft.estimate("poster-margin", arm=arm).mean)
    if loudest == arms[0]:
        return []
    lead = draft.contrast(loudest, arms[0], "poster-margin")
    if trend(lead) not in ("up", "down"):
        return []
    slots = {"arm": draft.arm(loudest), "other": draft.arm(arms[0])}
    return [draft.state("posters.misleads", lead.id, **slots)]


def _alone(draft: Draft) -> Table:
    head = [draft.text(f"posters.{column}") for column in ("who", *_SIDES, "margin")]
    rows = []
    for who, prefix in (("everyone", ""), ("posters", "poster-")):
        figures = [draft.ranged(draft.estimate(prefix + each)) for each in (*_SIDES, "margin")]
        label = styled(draft.say(f"posters.{who}"), "name")
        rows.append(draft.row(head, [label, *figures], topic="posters.row"))
    return Table(head, rows)


def _by_arm(draft: Draft, arms: Sequence[str]) -> Table:
    quantities = [prefix + side for prefix in ("", "poster-") for side in _SIDES]
    head = [draft.text("ranking.option"), *(draft.text(f"posters.of-{q}") for q in quantities)]
    rows = []
    for arm in arms:
        figures = [draft.ranged(draft.estimate(each, arm=arm)) for each in quantities]
        rows.append(draft.row(head, [draft.arm(arm), *figures], topic="posters.row"))
    return Table(head, rows)
