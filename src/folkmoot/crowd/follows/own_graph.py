"""A user's own follow graph as a study keeps it: with no names, and ready to seat in a crowd."""

import zlib
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from folkmoot.core.draws import Key, below, keyed, name_key
from folkmoot.core.stretches import in_stretches
from folkmoot.crowd.follows.communities import commonest, communities
from folkmoot.crowd.follows.edge_list import NO_GROUP, Direction, EdgeList

Numbers = NDArray[np.int64]

SUFFIX = ".graph"
_STORED = np.dtype("<u4")


class Facts(BaseModel, frozen=True):
    """What was read, and what was done to it."""

    format: Literal[1] = 1
    accounts: int = Field(ge=1)
    direction: Direction
    repeated: int
    loops: int
    group_names: tuple[str, ...]
    ungrouped: int
    """Accounts that the file of groups left out. They took the usual group of their community."""


@dataclass(frozen=True)
class OwnGraph:
    facts: Facts
    counts: Numbers
    """How many each account follows."""
    communities: Numbers
    groups: Numbers
    followed: Numbers
    """Account by account, and shuffled within each."""

    def packed(self) -> bytes:
        columns = np.concatenate([self.counts, self.communities, self.groups, self.followed])
        head = self.facts.model_dump_json().encode()
        return zlib.compress(head + b"\n" + columns.astype(_STORED).tobytes())

    def seats(self, key: Key, segments: Numbers | None) -> Numbers:
        """The account in each seat: by segment, if groups have one, then community by community."""
        own = keyed(name_key(int(key), "seat"), np.arange(self.facts.accounts))
        orders = [own, keyed(name_key(int(key), "community"), self.communities)]
        return np.lexsort(orders if segments is None else [*orders, segments[self.groups]])

    def follows(
        self, key: Key, seats: Numbers, outsiders: int, *, places: int, vacant: int
    ) -> NDArray[np.uint32]:
        """As `follow_graph` gives them. Of more follows than places, `key` picks some."""
        crowd, columns = len(seats), np.arange(places)
        seat_of = np.empty(crowd, np.uint32)
        seat_of[seats] = np.arange(crowd)
        starts = np.cumsum(self.counts) - self.counts
        follows = np.full((crowd + outsiders, places), vacant, np.uint32)

        def fill(some: slice) -> None:
            accounts = seats[some]
            first = below(keyed(key, accounts), self.counts[accounts])
            rows, used = np.nonzero(columns < self.counts[accounts, np.newaxis])
            picks = starts[accounts[rows]] + (first[rows] + used) % self.counts[accounts[rows]]
            follows[some][rows, used] = seat_of[self.followed[picks]]

        in_stretches(crowd, fill)
        famous = np.argsort(-np.bincount(self.followed, minlength=crowd), kind="stable")[:places]
        follows[crowd:, : len(famous)] = seat_of[famous]
        return follows


def own_graph(edges: EdgeList) -> OwnGraph:
    accounts, groups = len(edges.groups), np.maximum(edges.groups, 0)
    labels, known = communities(edges.followers, edges.followed, accounts), edges.groups != NO_GROUP
    if edges.group_names:
        usual = np.full(accounts, np.bincount(groups[known]).argmax())
        found, chosen = commonest(labels[known], groups[known])
        usual[found] = chosen
        groups = np.where(known, groups, usual[labels])
    luck = keyed(keyed(name_key("follows"), edges.followers), edges.followed)
    facts = Facts(
        accounts=accounts,
        direction=edges.direction,
        repeated=edges.repeated,
        loops=edges.loops,
        group_names=edges.group_names,
        ungrouped=int((~known).sum()) if edges.group_names else 0,
    )
    counts = np.bincount(edges.followers, minlength=accounts)
    followed = edges.followed[np.lexsort([luck, edges.followers])]
    return OwnGraph(facts, counts, labels, groups, followed)


def unpack_graph(packed: bytes) -> OwnGraph:
    """Raises `ValueError` for what is damaged or newer: a kernel checks no bounds."""
    try:
        head, _, body = zlib.decompress(packed).partition(b"\n")
    except zlib.error as error:
        raise ValueError("it cannot be decompressed") from error
    facts, numbers = Facts.model_validate_json(head), np.frombuffer(body, _STORED).astype(np.int64)
    counts, labels, groups, followed = np.split(numbers, facts.accounts * np.arange(1, 4))
    if not (
        0 < len(followed) == counts.sum()
        and followed.max() < facts.accounts
        and groups.max() < max(1, len(facts.group_names))
    ):
        raise ValueError("its parts do not agree")
    return OwnGraph(facts, counts, labels, groups, followed)
