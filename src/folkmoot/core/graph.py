"""What the documents name, and how those things stand to each other."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["person", "organization", "place", "group", "other"]

CLEAR_SIDE = 0.2
"""A stance nearer to 0 than this is no side."""


@dataclass(frozen=True)
class EntityType:
    """One type of the ontology. Each kind is also a type, and is always present."""

    name: str
    kind: Kind
    description: str


@dataclass(frozen=True)
class Occurrence:
    """Where an entity is named: offsets within the passage's text."""

    passage: str
    start: int
    end: int


@dataclass(frozen=True)
class Entity:
    id: str
    name: str
    """The fullest name, as the document writes it."""
    kind: Kind
    type: str
    aliases: tuple[str, ...]
    occurrences: tuple[Occurrence, ...]
    title: str = ""
    """A person's office, verbatim, where the document gives one."""

    @property
    def cites(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(occurrence.passage for occurrence in self.occurrences))


@dataclass(frozen=True)
class Relation:
    """`source` and `target` are entity ids."""

    source: str
    target: str
    type: str
    cites: tuple[str, ...]


@dataclass(frozen=True)
class Position:
    """An entity's stance on a proposal, from -1 (against) to 1 (for)."""

    entity: str
    proposal: str
    stance: float
    cites: tuple[str, ...]
    """The most telling passage first."""


@dataclass(frozen=True)
class Graph:
    types: tuple[EntityType, ...]
    entities: tuple[Entity, ...]
    relations: tuple[Relation, ...]
    positions: tuple[Position, ...] = ()

    def bodies_of(self, member: Entity) -> set[str]:
        """The ids of whatever it leads or belongs to."""
        return {
            relation.target
            for relation in self.relations
            if relation.source == member.id and relation.type in ("leads", "member_of")
        }
