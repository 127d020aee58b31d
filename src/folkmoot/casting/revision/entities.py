"""Part the names that were merged into one entity by mistake."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from folkmoot.casting.organisation import plain_name
from folkmoot.core.errors import InputError
from folkmoot.core.graph import Entity, Graph, Occurrence, Relation
from folkmoot.core.keys import content_key
from folkmoot.core.statement import Document
from folkmoot.worlds.platforms.references import suggestion
from folkmoot.worlds.platforms.scenario import Split


def split_graph(graph: Graph, documents: Sequence[Document], splits: Sequence[Split]) -> Graph:
    texts = {passage.id: passage.text for d in documents for passage in d.passages}
    for split in splits:
        whole, names = _merged(graph, split)
        kept, parted = _parted(whole, names, texts)
        at = graph.entities.index(whole)
        graph = replace(
            graph,
            entities=(*graph.entities[:at], kept, parted, *graph.entities[at + 1 :]),
            relations=tuple(r for each in graph.relations for r in _shared(each, kept, parted)),
        )
    return graph


def _names(entity: Entity) -> tuple[str, ...]:
    return entity.name, *entity.aliases


def _merged(graph: Graph, split: Split) -> tuple[Entity, set[str]]:
    """The entity that has all the names, and those of its aliases that leave it."""
    merged = [entity for entity in graph.entities if entity.aliases]
    for entity in merged:
        spellings = [_spellings(name, entity) for name in split.names]
        if not all(spellings):
            continue
        named = set().union(*spellings)
        if others := set(_names(entity)) - named:
            return entity, others if entity.name in named else named
        raise InputError(
            f"[[splits]] lists every name of {entity.name}. List only those of someone else."
        )
    for name in split.names:
        if not any(_spellings(name, entity) for entity in merged):
            mend = suggestion(name, [alias for entity in merged for alias in entity.aliases])
            raise InputError(
                f'[[splits]] names "{name}", which was not merged with another name'
                + (f"; {mend}" if merged else ". No names were merged, so remove it.")
            )
    raise InputError(
        f"[[splits]] lists {' and '.join(split.names)}, which are already apart. Give each "
        "mistaken merge a [[splits]] of its own."
    )


def _spellings(name: str, entity: Entity) -> set[str]:
    exact = {own for own in _names(entity) if own == name}
    return exact or {own for own in _names(entity) if plain_name(own) == plain_name(name)}


def _parted(
    whole: Entity, names: Collection[str], texts: Mapping[str, str]
) -> tuple[Entity, Entity]:
    leaving = [o for o in whole.occurrences if _written(o, whole, texts[o.passage]) in names]
    staying = [occurrence for occurrence in whole.occurrences if occurrence not in leaving]
    if not (leaving and staying):
        raise InputError(
            f"[[splits]] cannot part {', '.join(sorted(names))} from {whole.name}: the documents "
            "use these names only together. Remove the split."
        )

    def part(id: str, own: Sequence[str], found: Sequence[Occurrence]) -> Entity:
        titled = any(whole.title in texts[occurrence.passage] for occurrence in found)
        title = whole.title if titled else ""
        return Entity(id, own[0], whole.kind, whole.type, tuple(own[1:]), tuple(found), title)

    gone = sorted(names, key=lambda name: (name.isupper(), -len(name), name))
    return (
        part(whole.id, [name for name in _names(whole) if name not in names], staying),
        part(f"ent-{content_key(whole.id, gone)[:10]}", gone, leaving),
    )


def _written(occurrence: Occurrence, entity: Entity, text: str) -> str:
    """The longest name at this place, since "Ms Okafor" is recorded where "Okafor" stands."""
    here = [
        name
        for name in _names(entity)
        for match in re.finditer(r"\s*".join(map(re.escape, name.split())), text)
        if match.start() <= occurrence.start and occurrence.end <= match.end()
    ]
    return max(here, key=len, default=entity.name)


def _shared(relation: Relation, kept: Entity, parted: Entity) -> list[Relation]:
    """A relation goes with whichever of the two its passages name."""
    if kept.id not in (relation.source, relation.target):
        return [relation]
    gone = tuple(c for c in relation.cites if c in parted.cites and c not in kept.cites)
    left = replace(relation, cites=tuple(cite for cite in relation.cites if cite not in gone))
    ends = (parted.id if end == kept.id else end for end in (relation.source, relation.target))
    source, target = ends
    return [each for each in (left, Relation(source, target, relation.type, gone)) if each.cites]
