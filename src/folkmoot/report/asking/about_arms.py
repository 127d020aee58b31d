"""Questions about which option does best, why, and what that hangs on."""

from collections.abc import Sequence
from itertools import combinations

from folkmoot.core.text import as_sentence
from folkmoot.report.asking import about_opinion, findings
from folkmoot.report.asking.question import Question
from folkmoot.report.dossier import Dossier
from folkmoot.report.draft import name
from folkmoot.report.record import Claim
from folkmoot.study.ranking import Ranking, rank_by_segment
from folkmoot.worlds.platforms.arms import BASELINE, objection_id
from folkmoot.worlds.platforms.scenario import Arm, Segment

_MOST_OBJECTIONS = 3
_TABLE_AND_OPENING = ("hinges.row", "hinges.guide", "hinges.firm", "hinges.fragile")


def hinges(dossier: Dossier, question: Question) -> list[Claim]:
    if not question.has("hinge") or question.has("documents") or len(question.rest) > 2:
        return []
    claims = [each for each in dossier.about("hinges.") if each.topic not in _TABLE_AND_OPENING]
    return sorted(claims, key=lambda claim: claim.topic.startswith("hinges.start"))[:4]


def ranking(dossier: Dossier, question: Question) -> list[Claim]:
    asks = question.has("choice", "worst", "most", "least", "why")
    of_drafts = question.has("draft") and (asks or (question.has("support") and not question.arms))
    of_arms = bool(question.arms) and (asks or len(question.arms) > 1)
    if question.has("argument") and question.has("spread"):
        return []
    if not (of_drafts or of_arms or (question.has("advice") and not question.rest)):
        return []
    if question.named("principal", "entity") and question.has("say") and not question.arms:
        return []
    return _ranked(dossier, question)


def any_arm(dossier: Dossier, question: Question) -> list[Claim]:
    """A question that points to the drafts and to nothing else is about how they do."""
    others = question.rest or question.has("when", "who", "documents") or not dossier.ranking
    return (
        _ranked(dossier, question)
        if (question.arms or question.has("draft")) and not others
        else []
    )


def _ranked(dossier: Dossier, question: Question) -> list[Claim]:
    if (ranked := dossier.ranking) is None:
        if question.rest:
            return []
        if question.has("draft"):
            return [dossier.draft.state("ask.no-arms"), dossier.claims[0]]
        return [dossier.claims[0], *about_opinion.dangers(dossier, question)]
    measured = [each for each in ("reach", "polarisation", "opposition") if question.has(each)]
    if measured and not question.has("why"):
        return _in_order(dossier, question, measured[0])
    arms = [each for each in ranked.order if each in question.arms]
    if len(arms) > 1:
        claims = [_between(dossier, ranked, pair) for pair in combinations(arms[:3], 2)]
    elif arms and arms[0] != ranked.leader:
        rivals = [each for each in ranked.order if each in (BASELINE, *arms)]
        claims = [_between(dossier, ranked, (ranked.leader, arms[0]))]
        claims += [_between(dossier, ranked, rivals)] if len(rivals) > 1 else []
        arms = [ranked.leader, *arms]
    elif question.has("worst") and not arms:
        last = _between(dossier, ranked, ranked.order[-2:])
        claims = [
            dossier.draft.state(
                "ask.last", *last.cites, arm=findings.option(dossier, ranked.order[-1])
            ),
            last,
        ]
        arms = [BASELINE, ranked.order[-1]]
    else:
        opening = (
            "decision.copies",
            "decision.lead",
            "decision.harmful",
            "decision.worse",
            "decision.best-of-the-rest",
        )
        claims, arms = [dossier.claims[0], *dossier.about(*opening)], list(ranked.order)
    if question.has("why"):
        best, worst = arms[0], arms[-1]
        reasons = _telling(dossier, best, "helps", worst) + _telling(dossier, worst, "hurts", best)
        claims += reasons[::-1] if question.arms == arms[-1:] else reasons
    return claims


def _in_order(dossier: Dossier, question: Question, quantity: str) -> list[Claim]:
    arms = question.arms if len(question.arms) > 1 else list(dossier.study.arms)
    arms.sort(key=lambda arm: dossier.draft.estimate(quantity, arm=arm).mean)
    ordered = arms if question.has("least") else arms[::-1]
    return [findings.measure(dossier, quantity, arm) for arm in ordered[:4]]


def _between(
    dossier: Dossier, ranked: Ranking, pair: Sequence[str], segment: Segment | None = None
) -> Claim:
    """Of the first two in `pair`, of which the first has the higher mean."""
    draft, (arm, other) = dossier.draft, pair[:2]
    lead = draft.contrast(arm, other, ranked.measure, ranked.segment)
    key = "beats" if ranked.beats(arm, other) else "unranked" if ranked.withheld else "level"
    return draft.state(
        "ask.identical" if ranked.standings[arm, other] == "identical" else f"ask.{key}",
        lead.id,
        arm=findings.option(dossier, arm),
        other=findings.option(dossier, other),
        what=draft.say(f"measure.{ranked.measure}"),
        among=draft.say("ask.among", name=name(segment)) if segment else "",
        value=draft.ranged(lead),
    )


def _drafts(dossier: Dossier, names: list[str]) -> list[Arm]:
    return [
        arm
        for each in names
        for arm in dossier.study.scenario.arms
        if arm.name == each and arm.text
    ]


def _telling(dossier: Dossier, named: str, way: str, rival: str = "") -> list[Claim]:
    """The sentence of a draft that was judged to help, or to hurt, the most.

    One that the rival has too cannot be why they differ.
    """
    draft, sign = dossier.draft, 1 if way == "helps" else -1
    others = "".join(arm.text for arm in _drafts(dossier, [rival]) if rival != named)
    for arm in _drafts(dossier, [named]):
        sentences = arm.appraisal.sentences if arm.appraisal else ()
        effects = {n: sign * each.effect for n, each in enumerate(sentences)}
        own = [n for n in effects if sentences[n].text not in others]
        place = max(own, key=effects.__getitem__, default=None)
        if place is not None and effects[place] > 0:
            key = f"ask.{way}" if effects[place] == max(effects.values()) else f"ask.{way}-alone"
            text = draft.say("found.uttered", words=sentences[place].text)
            source = f"scn-sentence.{named}.{place}"
            return [draft.state(key, source, arm=findings.option(dossier, named), text=text)]
    return []


def by_group(dossier: Dossier, question: Question) -> list[Claim]:
    segments = about_opinion.named_segments(dossier, question)
    chooses = question.has("choice", "advice")
    compares = chooses if question.arms else question.has("draft", "advice")
    if dossier.ranking is None or not compares or not (segments or question.has("group")):
        return []
    draft, rankings = dossier.draft, rank_by_segment(dossier.study)
    summary = ("groups.everywhere", "groups.nowhere-beaten", "groups.differs")
    claims = [] if segments else dossier.about(*summary)
    for each in segments or (() if claims else draft.scenario.segments[:5]):
        ranked = rankings[each.id]
        arms = [arm for arm in ranked.order if arm in question.arms]
        lead = _between(dossier, ranked, arms if len(arms) > 1 else ranked.order, each)
        key = "ask.group-winner" if ranked.winner else "ask.group-close"
        slots = {"name": name(each), "arm": findings.option(dossier, ranked.leader)}
        claims += [draft.state(key, *lead.cites, **slots)] if len(arms) < 2 else []
        claims += [lead] if segments else []
    return claims


def objections(dossier: Dossier, question: Question) -> list[Claim]:
    if dossier.ranking is None or question.has("documents"):
        return []
    of_drafts = bool(question.arms) or (
        question.has("draft", "sentence") and len(question.rest) < 2
    )
    unprompted = question.has("objection") and not (
        question.rest or question.subjects or question.has("who")
    )
    if not (unprompted or (of_drafts and question.has("objection", "flaw", "sentence"))):
        return []
    draft = dossier.draft
    arms = _drafts(dossier, question.arms or list(dossier.ranking.order))
    if question.has("sentence") and not question.has("objection", "opposition"):
        bad = question.has("flaw", "worst") or not question.has("choice", "support")
        told = (_telling(dossier, arm.name, "hurts" if bad else "helps") for arm in arms)
        if claims := [claim for each in told for claim in each]:
            return claims[::-1] if bad else claims
    drawn = [
        (arm.name, place, objection, draft.estimate("reach", objection_id(place), arm=arm.name))
        for arm in arms
        for place, objection in enumerate(arm.appraisal.objections if arm.appraisal else ())
    ]
    if not drawn:
        return [
            draft.state(
                "ask.no-objection", f"scn-arm.{arm.name}", arm=findings.option(dossier, arm.name)
            )
            for arm in arms
        ]
    judged, simulated = [], []
    for arm, place, objection, reach in sorted(drawn, key=lambda d: -d[3].mean)[:_MOST_OBJECTIONS]:
        slots = {
            "arm": findings.option(dossier, arm),
            "name": draft.narrative(arm, objection_id(place)),
        }
        judged.append(
            draft.state(
                "ask.objection",
                f"scn-objection.{arm}.{place}",
                sentence=draft.say("found.uttered", words=objection.sentence),
                text=as_sentence(objection.text),
                **slots,
            )
        )
        simulated.append(draft.state("ask.objection-reach", reach=draft.ranged(reach), **slots))
    return [*judged, *simulated]


def wording(dossier: Dossier, question: Question) -> list[Claim]:
    if not question.has("wording") or question.rest or question.has("outcome", "group"):
        return []
    draft = dossier.draft
    return [
        draft.state(
            "ask.wording",
            f"scn-arm.{arm.name}",
            arm=findings.option(dossier, arm.name),
            text=draft.say("found.uttered", words=arm.text),
        )
        for arm in _drafts(
            dossier, question.arms or list(dossier.study.arms) * question.has("draft")
        )
    ]
