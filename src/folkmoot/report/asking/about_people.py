"""Questions about who said what in the documents, and who did what in a run."""

import re
from dataclasses import replace
from itertools import pairwise

from folkmoot.core.language import to_simplified
from folkmoot.core.text import fold
from folkmoot.evidence.speech import goes_on
from folkmoot.inquiry.counts import Filter, Grouping, count
from folkmoot.inquiry.naming import Subject
from folkmoot.inquiry.overlap import coverage, terms
from folkmoot.inquiry.overlay import Overlay
from folkmoot.report.asking import findings
from folkmoot.report.asking.question import Question
from folkmoot.report.cues import cue
from folkmoot.report.dossier import Dossier
from folkmoot.report.draft import judgement_id, name
from folkmoot.report.record import Claim
from folkmoot.report.wording import side_of
from folkmoot.worlds.platforms.arms import BASELINE

_MOVES = ("reply", "repost", "dislike", "like", "follow", "mute", "post", "any")
_PLATFORMS = {"forum": "forum|论坛", "microblog": "microblog|微博"}
_RUN = re.compile(r"\brun (\d{1,6})\b|(\d{1,6}) ?(?:号|次推演|次运行)")
_OF_COUNTS = terms("run times typical 次数 典型")
_MOST_QUOTED = 3


def _party(overlay: Overlay, subject: Subject) -> str:
    return next(p.id for p in overlay.parties if p.judgement == f"scn-{subject.kind}.{subject.id}")


def _actors(question: Question) -> list[Subject]:
    """Where a word may mean a principal or a segment, the one that was named first."""
    return question.named("principal", "segment")


def posts(dossier: Dossier, question: Question) -> list[Claim]:
    actors, arm = _actors(question), (question.arms or [BASELINE])[0]
    speaks = question.has("move-post") or (question.has("simulated") and question.has("say"))
    if question.has("top-post") or (actors and speaks and not question.has("amount", "who")):
        who = _party(dossier.overlay(arm), actors[0]) if actors else None
        return findings.top_posts(dossier, arm, 2, who) or [dossier.draft.state("ask.no-posts")]
    return []


def counts(dossier: Dossier, question: Question) -> list[Claim]:
    move = next((each for each in _MOVES if question.has(f"move-{each}")), None)
    if move is None or not question.has("amount", "who", "group") or question.has("documents"):
        return []
    others = {term for term in question.rest - _OF_COUNTS if not term.isdigit()}
    if others and not question.has("simulated"):
        return []
    arm, asked = (question.arms or [BASELINE])[0], _RUN.search(fold(question.text))
    overlay = dossier.overlay(arm, int(asked[1] or asked[2]) if asked else None)
    platforms = [key for key, words in _PLATFORMS.items() if re.search(words, fold(question.text))]
    wanted = Filter(
        move=None if move == "any" else move, platform=platforms[0] if len(platforms) == 1 else None
    )
    ids = [_party(overlay, each) for each in _actors(question)]
    acted_on = question.has("acted-on")
    receives = move != "post" and (
        acted_on or (question.has("received") and not question.has("by-name"))
    )
    if len(ids) > 1 and move != "post" and question.has("amount") and not question.hinted:
        who, to = ids[1::-1] if acted_on else ids[:2]
        wanted = replace(wanted, who=who, to=to)
    elif ids:
        wanted = replace(wanted, to=ids[0]) if receives else replace(wanted, who=ids[0])
    if question.has("amount"):
        return [dossier.counted(count(overlay, wanted)[0])]
    by: Grouping = "to" if wanted.who or (receives and not ids) else "who"
    found = count(overlay, wanted, by)
    if question.has("group"):
        found = [c for c in found if overlay.party(getattr(c.filter, by)).kind == "segment"]
    found = (found[::-1] if question.has("least") else found)[:3] or count(overlay, wanted)
    return [dossier.counted(each) for each in found]


def _naming(dossier: Dossier, person: Subject) -> list[str]:
    """The passages of prose that name them."""
    passages = dossier.draft.sources.passages
    cites = next((each.cites for each in dossier.graph.entities if each.id == person.entity), ())
    return [id for id in cites if passages[id].kind == "prose"]


def _sequel(dossier: Dossier, id: str) -> list[str]:
    """The next sentence, if it goes on about them, as "Its chair warned" or "Drivers fear" does."""
    for before, after in pairwise(dossier.draft.sources.passages.values()):
        if before.id == id and before.paragraph == after.paragraph:
            others = {each.id for each in dossier.graph.entities if after.id in each.cites}
            refers_back = goes_on(after.text) or cue("their-officer").match(
                to_simplified(after.text)
            )
            return [after.id] if refers_back or not others else []
    return []


def identity(dossier: Dossier, question: Question) -> list[Claim]:
    people = question.named("principal", "entity")
    if not people or question.rest or not question.has("identity"):
        return []
    return [findings.passage(dossier, id) for id in _naming(dossier, people[0])[:2]]


def said(dossier: Dossier, question: Question) -> list[Claim]:
    people, draft = question.named("principal", "entity"), dossier.draft
    takes_side = question.has("support", "opposition", "outcome")
    if (
        not people
        or not (question.has("say", "why") or takes_side)
        or question.has("amount", "when")
    ):
        return []
    groups = terms(" ".join(each.names[0] for each in question.named("segment")))
    own_words = terms(question.text) & terms(" ".join((*people[0].names, people[0].title)))
    if groups and own_words <= groups and not question.has("documents"):
        return []  # "The students" are a segment, and "the students' union" is a principal.
    if question.has("who") and question.rest:
        return []
    quotes, stances, remarks = [], [], []
    for person in people[:2]:
        principal = next((each for each in draft.scenario.principals if each.id == person.id), None)
        ids = [id for id, speakers in dossier.speakers.items() if person.entity in speakers]
        ids = (
            ids or _naming(dossier, person) or list(draft.passages(principal) if principal else ())
        )
        ids += _sequel(dossier, ids[0]) if len(ids) == 1 else []
        scores = coverage(question.rest, [terms(draft.sources.passages[id].text) for id in ids])
        if any(scores):
            ids = [id for id, score in zip(ids, scores, strict=True) if score == max(scores)]
        elif not ids or (question.rest and question.has("regarding")):
            key = "ask.not-in-those-words" if ids else "ask.not-quoted"
            remarks.append(draft.state(key, name=person.names[0]))
        quotes += [findings.passage(dossier, id) for id in ids[: _MOST_QUOTED // len(people[:2])]]
        stances += [findings.stance(dossier, principal)] if principal else []
    first = takes_side and not question.has("why")
    return [*remarks, *stances, *quotes] if first else [*remarks, *quotes, *stances]


def sides(dossier: Dossier, question: Question) -> list[Claim]:
    draft = dossier.draft
    cast = sorted(draft.scenario.principals, key=lambda each: -abs(each.stance))
    if not question.has("who", "stakeholders") or not cast:
        return []
    if question.has("influence"):
        arm = (question.arms or [BASELINE])[0]
        views = {each.id: draft.estimate("views", each.id, arm=arm) for each in cast}
        return [
            draft.state("ask.read", name=name(each), views=draft.ranged(views[each.id]))
            for each in sorted(cast, key=lambda each: -views[each.id].mean)[:2]
        ]
    cued = {"for": "support", "against": "opposition", "neither": "undecided"}
    wanted = [side for side, word in cued.items() if question.has(word)]
    if not wanted and question.has("objection"):
        wanted = ["against"]
    if question.rest or question.has("when"):
        return []
    if not wanted and not question.has("stakeholders"):
        return []
    claims: list[Claim] = []
    quotes: list[str] = []
    for side in wanted or cued:
        if group := [each for each in cast if side_of(each.stance) == side]:
            cites = map(judgement_id, group)
            claims.append(draft.state(f"ask.side-{side}", *cites, names=draft.names(group)))
            quotes += draft.passages(group[0])[:1]
        elif wanted:
            claims.append(draft.state(f"ask.nobody-{side}", "scn-proposal"))
    return claims + [findings.passage(dossier, id) for id in dict.fromkeys(quotes) if wanted]
