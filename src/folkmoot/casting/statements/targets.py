"""A clause that lays a ban or a charge on a group by name hurts that group most."""

from dataclasses import replace

from folkmoot.casting import catalogue
from folkmoot.casting.rating import kinds_of
from folkmoot.casting.segments import CONCERN_WEIGHTS, OWED
from folkmoot.casting.statements.acts import acts
from folkmoot.casting.statements.cues import impositions_of
from folkmoot.casting.statements.parts import Clause
from folkmoot.core.roles.appraiser import Reading
from folkmoot.worlds.platforms.scenario import Scenario


def with_targets(clause: Clause, reading: Reading, scenario: Scenario) -> Reading:
    """The clause raises the fears of the group that is its subject."""
    found = impositions_of(clause)
    if not found:
        return reading
    # In "landlords must not evict tenants", those named after the verb are the ones protected.
    strongest = max(found, key=lambda each: reading.acts.get(each.act, 0))
    imposed, subject = strongest.act, strongest.subject
    if not (strength := min(reading.acts.get(imposed, 0), 1)):
        return reading
    fears = [
        (concern.id, weight)
        for group in catalogue.groups().values()
        if group.words.find(subject) and not any(each.id in OWED for each in group.concerns)
        for concern, weight in zip(group.concerns, CONCERN_WEIGHTS, strict=False)
        if concern.id not in acts()[imposed].spares
    ]
    meets = dict(reading.meets)
    for concern in scenario.concerns:
        if weights := [weight for kind, weight in fears if kind in kinds_of(concern)]:
            meets[concern.id] = min(meets.get(concern.id, 0), -strength * max(weights))
    return replace(reading, meets=meets)
