"""The connected parts of a graph, by union and find."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Member = TypeVar("Member", int, str)


def components(groups: Iterable[Iterable[Member]]) -> Callable[[Member], Member]:
    """Names each member's part by its least member. Groups that share a member are one part."""
    leader: dict[Member, Member] = {}

    def lead(member: Member) -> Member:
        while (above := leader.setdefault(member, member)) != member:
            leader[member] = leader[above]
            member = above
        return member

    for group in groups:
        leaders = {lead(member) for member in group}
        leader |= dict.fromkeys(leaders, min(leaders))
    return lead
