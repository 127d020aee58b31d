"""Traits become agents, links between them, and B-brains."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import fmean

from folkmoot.core.language import has_han
from folkmoot.core.phrases import load_phrases
from folkmoot.minds.files.draft import Draft, Fields, some
from folkmoot.minds.files.keys import as_name, listed
from folkmoot.minds.files.nodes import Node
from folkmoot.minds.files.trait_table import Trait, known_trait
from folkmoot.minds.names import canonical

_SUPPRESSION, _AMPLIFICATION = 0.3, 0.15  # link weights, assumed
_WATCHERS = 2  # assumed: how many of the strongest traits keep watch
_DAMPING = 0.03  # share taken for each point of the watching trait's strength, assumed
_HABIT_DAMPING = 0.4  # share taken from a leading trait that has won twice in a row, assumed


@dataclass(frozen=True)
class Scale:
    top: float
    neutral: float
    named: float
    """The rating of a trait that is only named."""
    full: float = 10
    """The strength at the top."""
    two_sided: bool = False


SIMS = Scale(top=10, neutral=5, named=8, two_sided=True)
MIND_MIRROR = Scale(top=7, neutral=4, named=6)
SKILLS = Scale(top=10, neutral=0, named=8, full=6)  # Being able to is less than wanting to.


@dataclass(frozen=True)
class Rating:
    name: str
    node: Node
    scale: Scale
    strength: float

    @property
    def neutral(self) -> float:
        return self.scale.neutral * self.scale.full / self.scale.top


def read_ratings(node: Node, scale: Scale, draft: Draft) -> Iterator[Rating]:
    """Ratings may be flat, grouped in planes, or just names."""
    for name, body in listed(node):
        value = next((body.entries[k] for k in ("value", "level") if k in body.entries), body)
        if value.number:
            rating = value.number.scaled(scale.top)
            if not 0 <= rating <= scale.top:
                draft.note(body, f"this lies outside 0 to {scale.top}, so the nearer end is used.")
            strength = min(max(rating, 0), scale.top) * scale.full / scale.top
            yield Rating(name, value, scale, round(strength, 2))
        elif body.value is None and (known_trait(name) or len(name.split()) == 1):
            yield Rating(name, body, scale, round(scale.named * scale.full / scale.top, 2))
        elif body.entries:
            # A plane may have a name beside its ratings, and must not be taken for one trait again.
            rest = {k: v for k, v in body.entries.items() if canonical(k) not in ("id", "name")}
            yield from read_ratings(replace(body, value=rest), scale, draft)
        elif any(known_trait(word) for word, _ in listed(body)):
            yield from read_ratings(body, scale, draft)
        else:
            draft.keep(node if body.value is None else body, "not used, as it is no rating.")


def neutral_ratings(node: Node) -> list[Rating]:
    names = ("neat", "outgoing", "active", "playful", "nice")
    return [Rating(name, node, SIMS, SIMS.neutral) for name in names]


def trait_agents(ratings: list[Rating], draft: Draft) -> dict[str, Fields]:
    alike: dict[str, list[Rating]] = defaultdict(list)
    for rating in ratings:
        alike[canonical(rating.name)].append(rating)
    agents = {}
    for key, group in alike.items():
        strength = round(fmean(rating.strength for rating in group), 2)
        comment = next((rating.node.comment for rating in group if rating.node.comment), "")
        agents[key] = _agent(group[0].name, strength) | {"function": comment}
        draft.places.setdefault(key, group[0].node.place)
        if len(group) > 1:
            draft.note(group[-1].node, "this trait is rated twice, so the mean is used.")
    if plain := [rating for rating in ratings if not known_trait(rating.name)]:
        names = some([rating.name for rating in plain])
        draft.note(plain[0].node, f"these traits are not known, so each is a plain agent: {names}.")
    return agents


def settle_traits(ratings: list[Rating], draft: Draft) -> None:
    agents = trait_agents(ratings, draft)
    cast = _Cast(agents, draft)
    rated = [(r, trait) for r in ratings if (trait := known_trait(r.name))]
    for rating, trait in rated:
        if rating.scale.two_sided and trait.opposite and rating.strength < rating.neutral:
            added = cast.bring(trait.opposite, rating, 10 - rating.strength)
            rated += [(each, known) for each in added if (known := known_trait(each.name))]
    rated.sort(key=lambda pair: (-pair[0].strength, pair[1].names[0], pair[0].name))
    marked = [(r, trait) for r, trait in rated if trait.watches and r.strength > r.neutral]
    for rating, trait in marked[:_WATCHERS]:
        for companion in (trait.watches, trait.opposite):
            cast.bring(companion, rating, round(rating.neutral, 2))
        _add_watcher(rating, cast.ids[trait.watches], draft)
    if rated:
        _add_habit_watcher([rating for rating, _ in rated[:_WATCHERS]], draft)
    for key, agent in agents.items():
        if known := known_trait(key):
            agent |= cast.links(known)
        draft.assumed[key] = agent | draft.assumed.get(key, {})


class _Cast:
    """The traits at hand, by their names in the table."""

    def __init__(self, agents: dict[str, Fields], draft: Draft) -> None:
        self._agents, self._draft = agents, draft
        self.ids = {
            trait.names[0]: agent["id"]
            for key, agent in sorted(agents.items())
            if (trait := known_trait(key))
        }

    def bring(self, name: str, cause: Rating, strength: float) -> list[Rating]:
        trait = known_trait(name)
        if not trait or name in self.ids:
            return []
        self.ids[name] = shown = trait.names[has_han(cause.name)]
        self._agents[canonical(shown)] = _agent(shown, strength)
        self._draft.places.setdefault(canonical(shown), cause.node.place)
        self._draft.note(cause.node, f"this implies the agent {shown}, at {strength:g} out of 10.")
        return [Rating(shown, cause.node, cause.scale, strength)]

    def links(self, trait: Trait) -> Fields:
        return {
            "suppresses": {self.ids[n]: _SUPPRESSION for n in [trait.opposite] if n in self.ids},
            "amplifies": {self.ids[n]: _AMPLIFICATION for n in trait.helps if n in self.ids},
        }


def _agent(name: str, strength: float) -> Fields:
    trait = known_trait(name)
    fields: Fields = {"id": name, "strength": strength, "awake": True}
    return fields | ({"votes_for": trait.does[has_han(name)]} if trait else {})


def _words(rating: Rating) -> Mapping[str, str]:
    return load_phrases("folkmoot.minds", "zh" if has_han(rating.name) else "en")


def _add_watcher(rating: Rating, watched: str, draft: Draft) -> None:
    """The stronger the trait, the sooner it notices and the harder it damps. None misses a win."""
    words, name = _words(rating), canonical(watched)
    draft.put(
        "b_brains",
        rating.node,
        id=as_name(words["traits.watcher"].replace("{trait}", rating.name)),
        observes=(watched,),
        when=(f"{name} >= {10 - rating.strength / 2:.2f}", f"{name}.wins >= 1"),
        reports=words["traits.notices"].replace("{trait}", rating.name.replace("_", "-")),
        damps={watched: round(_DAMPING * rating.strength, 2)},
    )


def _add_habit_watcher(leading: list[Rating], draft: Draft) -> None:
    words, names = _words(leading[0]), [canonical(rating.name) for rating in leading]
    draft.put(
        "b_brains",
        leading[0].node,
        id=words["traits.habit_watcher"],
        observes=tuple(names),
        when=(" + ".join(f"{name}.wins" for name in names) + " >= 2",),
        reports=words["traits.habit"],
        damps=dict.fromkeys(names, _HABIT_DAMPING),
    )
