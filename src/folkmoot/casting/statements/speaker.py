"""Who says a statement."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from folkmoot.casting.brief import unique_id
from folkmoot.casting.organisation import asked_owner, named_in, owner_words, plain_name
from folkmoot.casting.principals import PROPOSER
from folkmoot.casting.statements.acts import phrases_of
from folkmoot.core.errors import InputError
from folkmoot.core.graph import CLEAR_SIDE, Entity, Graph
from folkmoot.core.statement import Document
from folkmoot.worlds.platforms.scenario import Principal, Scenario

_FOLLOWING = 0.04
"""Assumed: the share of the crowd that follows a speaker who was not cast."""
_OWN_SIDE = 0.8


def seat_speaker(
    scenario: Scenario, who: str | None, documents: Sequence[Document], graph: Graph | None
) -> tuple[Scenario, str]:
    """The speaker's id, and a scenario that has them among its principals.

    `who` is an id, a name or an alias. Without it the speaker is the organisation that the
    question is about, or else the one behind the decision, and never one who opposes it.
    """
    entities = graph.entities if graph else ()
    speaker = (
        _usual(scenario, documents, entities) if who is None else _named(scenario, who, entities)
    )
    if speaker not in scenario.principals:
        scenario = scenario.model_copy(update={"principals": (*scenario.principals, speaker)})
    return scenario, speaker.id


def _named(scenario: Scenario, who: str, entities: Sequence[Entity]) -> Principal:
    wanted = plain_name(who)
    known = {p.id: _names(p, entities) for p in scenario.principals}
    exact = [p for p in scenario.principals if p.id == who or wanted in known[p.id]]
    if exact:
        return min(exact, key=lambda principal: principal.id != who)
    if entity := next((e for e in entities if wanted in _spellings(e)), None):
        return _newcomer(scenario, entity, stance=0)
    part = re.compile(rf"(?<![a-z]){re.escape(wanted)}(?![a-z])")
    partly = [p for p in scenario.principals if len(wanted) > 1 and part.search(plain_name(p.name))]
    if len(partly) == 1:
        return partly[0]
    names = {name: p.name for p in scenario.principals for name in sorted(known[p.id])}
    near = [p.name for p in partly] or [names[n] for n in get_close_matches(wanted, names, n=1)]
    everyone = ", ".join(principal.name for principal in scenario.principals)
    if near:
        mend = "Did you mean " + " or ".join(f'"{name}"' for name in near) + "?"
    else:
        mend = f"Choose from {everyone}." if everyone else "Add them under [[principals]]."
    raise InputError(f'No one speaker is called "{who}". {mend}')


def _usual(
    scenario: Scenario, documents: Sequence[Document], entities: Sequence[Entity]
) -> Principal:
    willing = [p for p in scenario.principals if p.stance > -CLEAR_SIDE]
    backers = [p for p in willing if p.stance >= CLEAR_SIDE and not p.id.startswith("voice_")]

    def among(principals: Sequence[Principal], text: str) -> list[Principal]:
        named = [p for p in principals if named_in(text, (p.name, *_names(p, entities)))]
        return sorted(named, key=lambda principal: principal.kind != "organization")

    owner = asked_owner(scenario.question, entities)
    words = f"to {owner.name}" if owner else owner_words(scenario.question)
    if owner and not among(scenario.principals, words):
        return _newcomer(scenario, owner, _OWN_SIDE)
    # News opens with whoever made the decision; others who are for it only welcome it.
    order = {p.id: place for place, p in enumerate(p for d in documents for p in d.passages)}
    likely = [
        *among(willing, words),
        *among(backers, f"to {scenario.proposal}"),
        *among(backers, scenario.question),
        *(p for p in among(willing, scenario.question) if p.kind == "organization"),
        *(p for p in backers if p.id == PROPOSER),
        *sorted(
            backers,
            key=lambda p: (min((order.get(c, 0) for c in p.cites), default=len(order)), -p.stance),
        ),
    ]
    if likely:
        return likely[0]
    say = phrases_of(scenario)
    return Principal(
        id=unique_id("organisation", [principal.id for principal in scenario.principals]),
        name=say["speaker.assumed"],
        persona=say["speaker.role"],
        stance=_OWN_SIDE,
        following=_FOLLOWING,
    )


def _newcomer(scenario: Scenario, entity: Entity, stance: float) -> Principal:
    """With no playbook, so that it says nothing in the baseline."""
    return Principal(
        id=unique_id(entity.name, [principal.id for principal in scenario.principals]),
        name=entity.name,
        kind="person" if entity.kind == "person" else "organization",
        persona=phrases_of(scenario)["speaker.role"],
        stance=stance,
        following=_FOLLOWING,
        cites=entity.cites[:1],
    )


def _names(principal: Principal, entities: Sequence[Entity]) -> set[str]:
    names = {plain_name(name) for name in re.split(r" \(|\)$", principal.name) if name}
    aliases = [_spellings(e) for e in entities if plain_name(e.name) in names]
    return names.union(*aliases, {plain_name(principal.id), plain_name(principal.name)})


def _spellings(entity: Entity) -> set[str]:
    return {plain_name(name) for name in (entity.name, *entity.aliases)}
