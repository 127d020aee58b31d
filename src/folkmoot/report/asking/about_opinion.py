"""Questions about what the crowd and its groups come to think, and how far to rely on that."""

from dataclasses import replace

from folkmoot.core.text import as_sentence
from folkmoot.report.asking import findings
from folkmoot.report.asking.question import Question
from folkmoot.report.dossier import Dossier
from folkmoot.report.draft import judgement_id, name
from folkmoot.report.record import Claim
from folkmoot.report.wording import leaders
from folkmoot.worlds.platforms.arms import BASELINE
from folkmoot.worlds.platforms.scenario import Segment

_SIDES = ("support", "opposition", "undecided")
_MOST_LISTED = 8


def named_segments(dossier: Dossier, question: Question) -> list[Segment]:
    ids = [subject.id for subject in question.named("segment")]
    return [each for id in ids for each in dossier.study.scenario.segments if each.id == id][:3]


def _arms(dossier: Dossier, question: Question) -> list[str]:
    """Those that it names; or else silence, and the arm that leads."""
    leader = [dossier.ranking.leader] if dossier.ranking else []
    return question.arms or list(dict.fromkeys([BASELINE, *leader]))


def method(dossier: Dossier, question: Question) -> list[Claim]:
    draft = dossier.draft
    if question.has("proposal"):
        proposal = as_sentence(draft.scenario.proposal)
        return [draft.state("answer.meaning", "scn-proposal", proposal=proposal)]
    if not question.has("size") or question.has(*_SIDES):
        return []
    size = {key: draft.figure("scn-size", key) for key in ("crowd", "rounds", "repeats")}
    parts = draft.say("ask.size", duration=draft.duration(), **size)
    return [Claim(parts=parts, cites=("scn-size",))]


def posters(dossier: Dossier, question: Question) -> list[Claim]:
    claims = dossier.about("posters.") if question.has("posters") else []
    return [each for each in claims if each.topic != "posters.row"]


def accuracy(dossier: Dossier, question: Question) -> list[Claim]:
    """Not of a thing in the documents, as in "Was the heater tested?"."""
    if not question.has("accuracy") or question.rest or question.named("principal", "entity"):
        return []
    rows = dossier.about("track.row")
    # One win and one loss are spelt out. The citations lead to the rest.
    firsts = {each.cites[0] for each in dossier.about("track-short.better", "track-short.worse")}
    in_short = [each for each in dossier.about("track.", "track-short.") if each not in rows]
    return [*in_short, *(row for row in rows if row.cites[0] in firsts)]


def limits(dossier: Dossier, question: Question) -> list[Claim]:
    if not question.has("limits") or question.rest or question.named("principal", "segment"):
        return []
    voices = ("limits.unvoiced", "limits.none-voiced", "limits.all-voiced")
    claims = dossier.about("limits.model", "limits.judge", *voices, "fitness.")
    return [
        *dossier.about("hinges.firm", "hinges.fragile", "hinges.start-"),
        *claims[:3],
        *dossier.about("track.never", "track.mock"),
    ]


def groups(dossier: Dossier, question: Question) -> list[Claim]:
    """Which group is the most, or the least, of something."""
    extreme = question.has("most", "least")
    of_other_things = question.has("argument", "draft", "why", "worry") or question.rest
    about_crowd = extreme and question.has(*_SIDES, "change") and not of_other_things
    if not (question.has("group") or about_crowd) or len(named_segments(dossier, question)) == 1:
        return []
    draft, arm = dossier.draft, (question.arms or [BASELINE])[0]
    segments = named_segments(dossier, question) or list(draft.scenario.segments)
    side = question.side or ("opposition" if question.has("worry", "risk", "objection") else None)
    if not side and not question.has("change"):
        if question.rest:
            return []
        if not question.has("outcome", "say", "choice", *_SIDES):
            return _sizes(dossier, segments)
        return [findings.group_shares(dossier, each, arm) for each in segments[:_MOST_LISTED]]
    quantity = side or "support"
    if question.has("change") and quantity != "undecided":
        quantity += "-change"
    found = {each.id: draft.estimate(quantity, each.id, arm=arm) for each in segments}
    size = abs if side is None else float
    way = "least" if question.has("least") else "most"
    ranked = sorted(segments, key=lambda each: size(found[each.id].mean), reverse=way == "most")
    claims = [
        draft.state(
            f"ask.group-{way}",
            what=draft.say(f"ask-measure.{quantity}"),
            under=findings.under(dossier, arm),
            name=name(ranked[0]),
            value=draft.ranged(found[ranked[0].id]),
        )
    ]
    if len(ranked) > 1:
        near = len(leaders([found[each.id] for each in ranked[:2]])) > 1
        slots = {"name": name(ranked[1]), "value": draft.ranged(found[ranked[1].id])}
        claims.append(draft.state("ask.group-near" if near else "ask.group-next", **slots))
    return claims + findings.reason(dossier, ranked[0])


def _sizes(dossier: Dossier, segments: list[Segment]) -> list[Claim]:
    draft = dossier.draft
    listed = [
        draft.say("ask.sized", name=name(each), share=draft.amount(id, "share", "percent"))
        for each in sorted(segments, key=lambda each: -each.share)[:_MOST_LISTED]
        for id in [judgement_id(each)]
    ]
    return [draft.state("ask.sizes", names=draft.phrases.listed(listed))]


def one_group(dossier: Dossier, question: Question) -> list[Claim]:
    segments = named_segments(dossier, question)
    if not segments or question.has("documents"):
        return []
    if not question.has(*_SIDES, "outcome", "say", "change", "argument", "worry"):
        return _sizes(dossier, segments) if question.has("share") and not question.rest else []
    if question.has("amount") and question.rest:
        return []
    figures = []
    for each in segments:
        for arm in _arms(dossier, question):
            if question.has("change"):
                quantity = "opposition" if question.side == "opposition" else "support"
                figures.append(findings.measure(dossier, f"{quantity}-change", arm, each))
            elif question.side == "undecided":
                figures.append(findings.measure(dossier, "undecided", arm, each))
            else:
                figures.append(findings.group_shares(dossier, each, arm))
    reasons = [claim for each in segments for claim in findings.reason(dossier, each)]
    if not question.has("why", "argument", "worry"):
        return [*figures, *reasons]
    quotes = [findings.passage(dossier, id) for id in dossier.draft.passages(segments[0])[:1]]
    return [*reasons, *quotes, *figures]


def arguments(dossier: Dossier, question: Question) -> list[Claim]:
    draft, arm = dossier.draft, (question.arms or [BASELINE])[0]
    named = {subject.id for subject in question.named("narrative")}
    wants_reasons = question.has("why") and question.side in ("support", "opposition")
    if not (question.has("argument", "worry", "spread", "objection") or wants_reasons or named):
        return []
    if (question.named("principal", "entity") or question.has("who")) and not named:
        return []
    if question.rest and not (question.has("argument") and question.has("spread", "most", *_SIDES)):
        return []
    against = question.has("objection", "worry") and not question.side
    sign = {"support": 1, "opposition": -1}.get(question.side or "", -against)
    rows = [
        each
        for each in draft.scenario.narratives
        if (each.id in named if named else not sign or each.stance * sign > 0)
    ]
    rows.sort(key=lambda each: -draft.estimate("reach", each.id, arm=arm).mean)
    rows = rows[::-1][:3] if question.has("least") else rows[:3]
    quotes = [draft.quote(each, each.text) for each in rows[:2]]
    return [
        *(findings.argument(dossier, each, arm) for each in rows),
        *(draft.claim(draft.in_quotes(quote)) for quote in quotes if quote),
    ]


def risks(dossier: Dossier, question: Question) -> list[Claim]:
    asked = question.has("risk") and not question.rest and not question.has("documents")
    return dangers(dossier, question) if asked else []


def dangers(dossier: Dossier, question: Question) -> list[Claim]:
    """The most opposed group, the strongest case against, and what could turn the result."""
    against = replace(question, cues=frozenset({"group", "argument", "opposition"}))
    turning = dossier.about("unusual.holds", "unusual.flips", "hinges.turn", "decision.harmful")
    return [*groups(dossier, against)[:1], *arguments(dossier, against)[:1], *turning[:1]]


def outcome(dossier: Dossier, question: Question) -> list[Claim]:
    """Only for a question with nothing else in it: this must not pass for an answer to another."""
    if question.rest or question.has("when", "documents") or question.named("principal", "entity"):
        return []
    arms = _arms(dossier, question)
    for quantity in ("polarisation", "reach"):
        if question.has(quantity):
            return [findings.measure(dossier, quantity, arm) for arm in arms]
    if question.has("change") and question.has(*_SIDES, "outcome", "filler"):
        if drafts := [arm for arm in question.arms if arm != BASELINE]:
            return [findings.effect(dossier, question.side or "support", arm) for arm in drafts]
        sides = ("start-support", "support-change", "opposition-change")
        return [findings.measure(dossier, side, arm) for arm in arms[:2] for side in sides]
    if not question.has(*_SIDES, "outcome"):
        return []
    figures = [findings.shares(dossier, arm) for arm in arms]
    if question.arms or (question.has("amount") and question.side):
        return figures
    return [dossier.claims[0], *figures, *dossier.about("answer.meaning", "answer.divide")[::-1]]
