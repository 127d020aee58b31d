"""Single claims about any arm, group or principal, whether or not the report makes them."""

import numpy as np

from folkmoot.core.text import as_sentence
from folkmoot.inquiry.overlay import Event
from folkmoot.report.dossier import Dossier
from folkmoot.report.draft import judgement_id, name
from folkmoot.report.record import Claim, Phrase, Quote
from folkmoot.report.wording import side_of
from folkmoot.worlds.platforms.arms import BASELINE
from folkmoot.worlds.platforms.scenario import Narrative, Principal, Segment


def under(dossier: Dossier, arm: str) -> Phrase:
    """Says which arm, where there is a choice."""
    draft = dossier.draft
    if arm == BASELINE and any(each.text for each in draft.scenario.arms):
        return draft.say("ask.under-silence")
    return draft.say("ask.under", arm=option(dossier, arm)) if draft.scenario.arms else ()


def option(dossier: Dossier, arm: str) -> Phrase:
    """An arm's name, in words that can begin a sentence."""
    draft = dossier.draft
    if arm == BASELINE:
        return draft.arm(arm)
    spoken = any(each.name == arm and each.text for each in draft.scenario.arms)
    return draft.say("ask.draft" if spoken else "ask.option", name=draft.arm(arm))


def shares(dossier: Dossier, arm: str) -> Claim:
    draft = dossier.draft
    sides = ("support", "opposition", "undecided")
    figures = {side: draft.ranged(draft.estimate(side, arm=arm)) for side in sides}
    return draft.state("ask.shares", under=under(dossier, arm), **figures)


def group_shares(dossier: Dossier, segment: Segment, arm: str) -> Claim:
    draft = dossier.draft
    sides = ("support", "opposition")
    figures = {side: draft.ranged(draft.estimate(side, segment.id, arm=arm)) for side in sides}
    return draft.state("ask.group-shares", name=name(segment), under=under(dossier, arm), **figures)


def measure(dossier: Dossier, quantity: str, arm: str, segment: Segment | None = None) -> Claim:
    draft = dossier.draft
    return draft.state(
        "ask.measure",
        what=draft.say(f"ask-measure.{quantity}"),
        among=draft.say("ask.among", name=name(segment)) if segment else "",
        under=under(dossier, arm),
        value=draft.ranged(draft.estimate(quantity, segment.id if segment else "", arm=arm)),
    )


def effect(dossier: Dossier, quantity: str, arm: str) -> Claim:
    draft = dossier.draft
    return draft.state(
        "ask.effect",
        what=draft.say(f"ask-measure.{quantity}"),
        under=under(dossier, arm),
        baseline=draft.arm(BASELINE),
        value=draft.ranged(draft.contrast(arm, BASELINE, quantity)),
    )


def reason(dossier: Dossier, segment: Segment) -> list[Claim]:
    if not segment.why.strip():
        return []
    why = as_sentence(segment.why)
    return [dossier.draft.state("ask.reason", judgement_id(segment), name=name(segment), why=why)]


def stance(dossier: Dossier, principal: Principal) -> Claim:
    key = f"ask.stance-{side_of(principal.stance)}"
    return dossier.draft.state(key, judgement_id(principal), name=name(principal))


def passage(dossier: Dossier, id: str) -> Claim:
    draft = dossier.draft
    return draft.claim(draft.in_quotes(Quote(text=draft.sources.passages[id].text, passage=id)))


def argument(dossier: Dossier, narrative: Narrative, arm: str) -> Claim:
    draft = dossier.draft
    reach = draft.ranged(draft.estimate("reach", narrative.id, arm=arm))
    side = draft.say(f"side.{side_of(narrative.stance)}")
    return draft.state(
        "ask.argument", name=name(narrative), side=side, reach=reach, under=under(dossier, arm)
    )


def top_posts(dossier: Dossier, arm: str, limit: int, who: str | None = None) -> list[Claim]:
    """The most answered posts of the arm's typical run, each with other words than the last."""
    overlay = dossier.overlay(arm)
    rows = np.argsort(-overlay.reactions, kind="stable")
    rows = rows[overlay.log.item[rows] != -1]
    if who is not None:
        rows = rows[overlay.who[rows] == overlay.parties.index(overlay.party(who))]
    distinct: dict[tuple[str, str | None], Event] = {}
    for event in map(overlay.event, rows[: 20 * limit].tolist()):
        distinct.setdefault((event.who, event.text or event.narrative), event)
    return [dossier.happened(overlay, event) for event in list(distinct.values())[:limit]]
