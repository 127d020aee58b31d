"""After a split, cast again the principals that it touches, and no others."""

from dataclasses import replace

from folkmoot.casting.compile import Casting, compile_scenario
from folkmoot.casting.revision.entities import split_graph
from folkmoot.casting.revision.revision import Revision, say
from folkmoot.casting.revision.stances import conduct, entity_of, with_opening, with_principal
from folkmoot.core.errors import InputError
from folkmoot.core.graph import Entity, Graph
from folkmoot.core.progress import Progress
from folkmoot.evidence.extraction import build_graph
from folkmoot.worlds.platforms.scenario import Principal, Scenario
from folkmoot.worlds.platforms.scenario_edits import remark_on_names


def with_aliases(text: str, scenario: Scenario, graph: Graph) -> str:
    """The scenario's text, with each principal's other names in a comment."""
    entities = {principal.id: entity_of(principal, graph) for principal in scenario.principals}
    remarks = {id: " | ".join(entity.aliases) for id, entity in entities.items() if entity}
    return remark_on_names(text, remarks, say(scenario, "also_called"))


def recast(scenario: Scenario, revision: Revision, progress: Progress) -> Casting:
    """The first casting is made again with the names apart, so the ledger has most answers."""
    documents, before = revision.documents, revision.graph
    if before is None:
        raise InputError(
            "[[splits]] parts names that were merged in reading documents, and this study has "
            "none. Remove it, and edit the [[principals]]."
        )
    merged = build_graph(documents, scenario.question, revision.backend(), progress)
    fresh = compile_scenario(
        documents,
        split_graph(merged, documents, scenario.splits),
        revision.backend(),
        question=scenario.question,
        language=scenario.language,
        cast=max(len(scenario.principals), len(before.positions)) + len(scenario.splits),
        size=scenario.size,
    )
    touched = {e.id for e in set(before.entities) ^ set(fresh.graph.entities)}
    old, new = _cast_of(scenario, before, touched), _cast_of(fresh.scenario, fresh.graph, touched)
    for entity, principal in new.items():
        fitted = _fitted(principal, fresh, scenario, old.get(entity))
        scenario = _seat(scenario, fitted, old.get(entity), revision)
    for entity in sorted(old.keys() - new.keys()):
        scenario = _unseat(scenario, old[entity], revision)
    known = {entity.id for entity in before.entities}
    revision.notes.extend(
        f"{entity.name}: now apart, and not cast, since it has no voice in the documents."
        for entity in fresh.graph.entities
        if entity.id not in known and entity.id not in new
    )
    positions = [p for p in before.positions if p.entity not in touched]
    positions += [p for p in fresh.graph.positions if p.entity in touched]
    scenario = _renamed_narratives(scenario, fresh.scenario, revision)
    return Casting(scenario, replace(fresh.graph, positions=tuple(positions)))


def _cast_of(scenario: Scenario, graph: Graph, entities: set[str]) -> dict[str, Principal]:
    found: list[tuple[Entity | None, Principal]] = [
        (entity_of(principal, graph), principal) for principal in scenario.principals
    ]
    return {entity.id: principal for entity, principal in found if entity and entity.id in entities}


def _fitted(new: Principal, fresh: Casting, scenario: Scenario, old: Principal | None) -> Principal:
    """The newly cast principal, among the user's principals and narratives."""
    taken = [principal.id for principal in scenario.principals]
    id = old.id if old else f"{new.id}_apart" if new.id in taken else new.id
    follows = tuple(other for other in new.follows if other in taken and other != id)
    new = new.model_copy(update={"id": id, "follows": follows})
    ours, theirs = ({n.id: n.text for n in s.narratives} for s in (scenario, fresh.scenario))
    argued = [play.narrative for play in new.playbook if play.narrative]
    if all(ours.get(narrative) == theirs[narrative] for narrative in argued):
        return new
    return conduct(new, entity_of(new, fresh.graph), scenario)


def _seat(
    scenario: Scenario, new: Principal, old: Principal | None, revision: Revision
) -> Scenario:
    if old is not None:
        # What follows from a stance that the user set stays with it.
        free = {"name", "kind", "following", "follows"}
        keys = free if old.overruled else set(Principal.model_fields)
        new = old.model_copy(update={k: getattr(new, k) for k in keys if revision.wrote(old, k)})
    revision.notes.append(f"{new.name}: cast {'again' if old else 'as a principal of its own'}.")
    scenario = with_principal(scenario, new)
    if old and old.playbook == new.playbook and old.cites[:1] == new.cites[:1]:
        return scenario
    return scenario.model_copy(update={"posts": with_opening(scenario, new, revision)})


def _unseat(scenario: Scenario, principal: Principal, revision: Revision) -> Scenario:
    posts = [post for post in scenario.posts if post.author == principal.id]
    ours = all(revision.wrote(principal, key) for key in Principal.model_fields)
    speaks = any(arm.speaker == principal.id for arm in scenario.arms)
    if speaks or not (ours and all(map(revision.wrote, posts))):
        revision.notes.append(
            f"{principal.name}: the documents now give it no voice of its own. It stays, as "
            "assumed, since you edited it or made it a speaker."
        )
        return with_principal(scenario, principal.model_copy(update={"cites": ()}))
    revision.notes.append(f"{principal.name}: no longer cast, since it has no voice of its own.")
    others = tuple(
        other.model_copy(update={"follows": tuple(f for f in other.follows if f != principal.id)})
        for other in scenario.principals
        if other.id != principal.id
    )
    kept = tuple(post for post in scenario.posts if post not in posts)
    return scenario.model_copy(update={"principals": others, "posts": kept})


def _renamed_narratives(scenario: Scenario, fresh: Scenario, revision: Revision) -> Scenario:
    """A remark is named after its speaker, who may now be someone else."""
    names = {n.text: n.name for n in fresh.narratives if "_remark_" in n.id}
    narratives = tuple(
        n.model_copy(update={"name": names[n.text]})
        if "_remark_" in n.id and n.text in names and revision.wrote(n, "name")
        else n
        for n in scenario.narratives
    )
    return scenario.model_copy(update={"narratives": narratives})
