"""Which values Folkmoot wrote. It may write those again; the user's own it never touches."""

from collections.abc import Iterator

from folkmoot.core.keys import content_key
from folkmoot.worlds.platforms.scenario import Arm, Narrative, Post, Principal, Scenario

Part = Arm | Narrative | Post | Principal


def digests(scenario: Scenario) -> set[str]:
    """Of each value that a revision might replace."""
    return set(_digests(scenario))


def _digests(scenario: Scenario) -> Iterator[str]:
    for narrative in scenario.narratives:
        yield digest(narrative, "name")
        yield from (digest(narrative, "appeal", concern) for concern in narrative.appeal)
    for principal in scenario.principals:
        yield from (digest(principal, key) for key in Principal.model_fields)
    yield from map(digest, scenario.posts)
    worded: tuple[Narrative | Arm, ...] = (*scenario.narratives, *scenario.arms)
    yield from (digest(part, "draw") for part in worded if part.draw is not None)


def digest(part: Part, *keys: str) -> str:
    """Of the value at these keys, or of the whole part."""
    value = part.model_dump(mode="json")
    for key in keys:
        value = value[key]
    return content_key(type(part).__name__, getattr(part, "id", ""), keys, value)[:12]
