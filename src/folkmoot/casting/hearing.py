"""Correct the catalogue's groups by those who are asked about, and those who speak."""

from collections.abc import Sequence
from dataclasses import replace

from folkmoot.casting import catalogue
from folkmoot.casting.actors import Actor
from folkmoot.casting.brief import Brief
from folkmoot.casting.catalogue import GroupEntry
from folkmoot.casting.direction import has_direction
from folkmoot.casting.segments import DOUBT_GUESSED, FIRM, FULL_LEANING, MOST_GROUPS, Stake
from folkmoot.core.graph import CLEAR_SIDE

# All assumed: how many speakers the catalogue's guess is worth, how a group that a trouble
# touches leans, and the weights of sizes.
_SURE_PRIOR, _UNSURE_PRIOR = 2.0, 0.6
_UNEASE = -0.1
_ASKED_SIZE, _BYSTANDER_SIZE = 30, 12


def heard_stakes(brief: Brief, stakes: Sequence[Stake], actors: Sequence[Actor]) -> list[Stake]:
    *groups, public = stakes
    sure = bool(brief.backend.writer or brief.trouble) or has_direction(brief.proposal.text)
    agreement = sum(s.leaning * a.said for s in groups for a in _members(s.group, actors))
    if not sure and agreement < 0:
        groups = [replace(s, leaning=-s.leaning) if s.group.words.pattern else s for s in groups]
    if not brief.backend.writer:
        groups += _missing(brief, groups, actors)
    weight = _SURE_PRIOR if sure else _UNSURE_PRIOR
    heard = [_heard(stake, _speakers(brief, stake, actors), weight) for stake in groups]
    asked = [stake.group.id for stake in heard if _is_asked_about(brief, stake.group)]
    heard = [_sized(s, max(s.group.size, _ASKED_SIZE)) if s.group.id in asked else s for s in heard]
    heard.sort(key=lambda stake: (stake.group.id not in asked, not stake.speakers))
    return [*heard[:MOST_GROUPS], _sized(public, _BYSTANDER_SIZE) if asked else public]


def _is_asked_about(brief: Brief, group: GroupEntry) -> bool:
    return bool(group.words.find(brief.question.replace(brief.proposal.text, " ")))


def _members(group: GroupEntry, actors: Sequence[Actor]) -> list[Actor]:
    return [actor for actor in actors if actor.remarks and group.words.find(actor.label)]


def _speakers(brief: Brief, stake: Stake, actors: Sequence[Actor]) -> list[Actor]:
    """A contented passenger does not speak for the stranded."""
    members = _members(stake.group, actors)
    is_settled = brief.trouble and abs(stake.leaning) >= FIRM
    return [a for a in members if a.said * stake.leaning >= 0] if is_settled else members


def _missing(brief: Brief, stakes: Sequence[Stake], actors: Sequence[Actor]) -> list[Stake]:
    """Everyday groups that the question names, or that have a speaker, and that nothing covers."""
    added: list[Stake] = []
    for group in (group for group in catalogue.groups().values() if group.everyday):
        labels = [a.label for a in _members(group, actors) if abs(a.said) >= CLEAR_SIDE]
        labels += [brief.question] if _is_asked_about(brief, group) else []
        words = [match[0] for label in labels for match in group.words.find(label)]
        if any(not any(s.group.words.find(word) for s in (*stakes, *added)) for word in words):
            added.append(Stake(group, _UNEASE if brief.trouble else 0.0, DOUBT_GUESSED))
    return added


def _heard(stake: Stake, members: Sequence[Actor], prior_weight: float) -> Stake:
    sides = [FULL_LEANING * actor.said for actor in members if abs(actor.said) >= CLEAR_SIDE]
    weight = prior_weight if stake.leaning else _UNSURE_PRIOR / 2
    leaning = (weight * stake.leaning + sum(sides)) / (weight + len(sides))
    overruled = bool(sides) and leaning * stake.leaning <= 0
    return replace(
        stake,
        leaning=leaning,
        doubt=DOUBT_GUESSED if overruled else stake.doubt,
        speakers=tuple(actor.cites[0] for actor in members),
        by_speakers=overruled,
    )


def _sized(stake: Stake, size: float) -> Stake:
    return replace(stake, group=replace(stake.group, size=size))
