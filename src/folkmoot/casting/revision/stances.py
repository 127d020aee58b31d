"""A principal whose stance the user set argues for that side, and cites no passage for it."""

from collections.abc import Iterator, Sequence
from functools import partial

from folkmoot.casting.brief import say_for, unique_id
from folkmoot.casting.principals import (
    choose_arguments,
    drives_of,
    known_as,
    playbook_of,
    temper_of,
)
from folkmoot.casting.revision.revision import Revision, say
from folkmoot.casting.timeline import opening_posts
from folkmoot.core.graph import CLEAR_SIDE, Entity, Graph
from folkmoot.evidence.index import position_id
from folkmoot.worlds.platforms.scenario import Post, Principal, Scenario


def entity_of(principal: Principal, graph: Graph | None) -> Entity | None:
    entities = graph.entities if graph else ()
    by_name = (entity for entity in entities if principal.name in (entity.name, known_as(entity)))
    by_id = (entity for entity in entities if unique_id(entity.name, []) == principal.id)
    return next(by_name, None) or next(by_id, None)


def overruling_notes(scenario: Scenario, graph: Graph) -> dict[str, str]:
    """By the id of each stance in the evidence that the user has overruled, a remark to add."""
    overruled = {e.id: p for p in scenario.principals if p.overruled and (e := entity_of(p, graph))}
    remark = say(scenario, "overruled")
    return {
        position_id(position): remark.format(stance=f"{overruled[position.entity].stance:+.2f}")
        for position in graph.positions
        if position.entity in overruled
    }


def side_of(stance: float) -> int:
    return 0 if abs(stance) < CLEAR_SIDE else 1 if stance > 0 else -1


def conduct(principal: Principal, entity: Entity | None, scenario: Scenario) -> Principal:
    """With the drives and playbook that suit its stance, argued from the concerns that it had."""
    argued = [play.narrative for play in principal.playbook]
    appeal = next((n.appeal for n in scenario.narratives if n.id in argued[:1]), {})
    cares = sorted(appeal, key=lambda concern: -appeal[concern])[:2]
    arguments = choose_arguments(principal.stance, principal.cites, cares, scenario.narratives)
    drives = drives_of(principal.stance, temper_of(entity.type if entity else "")[1])
    wording = partial(say_for, scenario.question, scenario.language)
    playbook = playbook_of(arguments, wording) if arguments else ()
    return principal.model_copy(update={"drives": drives, "playbook": playbook})


def revise_stances(scenario: Scenario, revision: Revision) -> Scenario:
    last = {principal.id: principal for principal in revision.last.principals}
    for principal in scenario.principals:
        old = last.get(principal.id)
        if old and old.stance != principal.stance and revision.wrote(principal, "id"):
            scenario = _restanced(scenario, principal, old, revision)
    return scenario


def _restanced(
    scenario: Scenario, principal: Principal, old: Principal, revision: Revision
) -> Scenario:
    turned = side_of(old.stance) != side_of(principal.stance)
    fitting = conduct(principal, entity_of(principal, revision.graph), scenario)
    # A speaker who was seated only to make a statement stays silent otherwise.
    keys = ("drives", "playbook") if turned and principal.playbook else ("drives",)
    update = {key: getattr(fitting, key) for key in keys if revision.wrote(principal, key)}
    if principal.cites == old.cites:
        update |= {"cites": (), "overruled": True}
    scenario = with_principal(scenario, principal.model_copy(update=update))
    redone: list[str] = [key for key in ("drives", "playbook") if key in update]
    if turned and principal.playbook:
        posts = with_opening(scenario, fitting.model_copy(update={"cites": ()}), revision)
        redone += ["opening post"] if posts != scenario.posts else []
        scenario = scenario.model_copy(update={"posts": posts})
    revision.notes.append(
        f"{principal.name}: the stance is now yours, {principal.stance:+.2f}; redid "
        f"{'the ' + ', '.join(redone) if redone else 'nothing, since the rest is yours too'}."
    )
    return scenario


def with_principal(scenario: Scenario, principal: Principal) -> Scenario:
    principals = {each.id: each for each in (*scenario.principals, principal)}
    return scenario.model_copy(update={"principals": tuple(principals.values())})


def with_opening(scenario: Scenario, principal: Principal, revision: Revision) -> tuple[Post, ...]:
    """The posts, with the principal's opening one made anew, unless its posts are the user's."""
    own = _posts_by(principal, scenario.posts)
    deleted = not own and _posts_by(principal, revision.last.posts)
    if deleted or not all(map(revision.wrote, own)):
        return scenario.posts
    opens = side_of(principal.stance) and principal.playbook
    new = opening_posts([principal], scenario.narratives, scenario.size.rounds) if opens else []
    if not own:
        return (*scenario.posts, *new)
    new = [post.model_copy(update=own[0].model_dump(include={"platform", "round"})) for post in new]
    at = scenario.posts.index(own[0])
    return (*scenario.posts[:at], *new, *scenario.posts[at + 1 :])


def _posts_by(principal: Principal, posts: Sequence[Post]) -> list[Post]:
    return [post for post in posts if post.author == principal.id]


def contradictions(scenario: Scenario) -> Iterator[str]:
    """A playbook of the user's own is easily left on the side of an old stance."""
    sides = {narrative.id: narrative.stance for narrative in scenario.narratives}
    for principal in scenario.principals:
        argued = [play.narrative for play in principal.playbook]
        argued += [post.narrative for post in _posts_by(principal, scenario.posts)]
        if opposed := sorted({n for n in argued if n and sides[n] * principal.stance < 0}):
            yield (
                f"{principal.name} argues {', '.join(opposed)}, against its own stance. If you "
                "changed the stance, change its playbook and posts too."
            )
