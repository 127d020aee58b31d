"""How a member of the crowd takes a narrative, and which one they would argue."""

import numpy as np

from folkmoot.core.compiled import part
from folkmoot.core.draws import Key, keyed, uniform
from folkmoot.crowd.opinion import camp, clipped, swayed
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.state import NOBODY, World

_MOST_READINGS = 255


@part
def take_in(world: World, account: int, narrative: int, now: int) -> float:
    """Lets the narrative move them. Returns how warmly they met it, from -1 to 1."""
    accounts, rules, tally = world.accounts, world.rules, world.tally
    person, mechanism = accounts.people[account], rules.mechanism
    appeal, warmth = _feeling(world, account, narrative)
    readings = accounts.readings[account, narrative]
    accounts.readings[account, narrative] = min(readings + 1, _MOST_READINGS)
    tally.reached[now + 1] += not person.reached
    person.reached = True

    push = mechanism.persuasion * rules.novelty[readings] * rules.stances[narrative]
    push *= appeal * (mechanism.backfire if appeal < 0 else 1.0)
    push *= 1 + mechanism.confirmation * clipped(person.opinion / c.FIRM) * np.copysign(1.0, push)
    left = camp(person.opinion, c.DECIDED)
    person.opinion = swayed(person.opinion, person.anchor, person.openness, push)
    entered = camp(person.opinion, c.DECIDED)
    if entered != left:
        tally.camps[now + 1, person.segment, left] -= 1
        tally.camps[now + 1, person.segment, entered] += 1
    return warmth


@part
def argument(world: World, account: int, key: Key, against: float) -> tuple[int, float]:
    """A narrative that they know and like, and their warmth for it; or NOBODY.

    With `against`, only those on the other side of that stance will do.
    """
    accounts, rules = world.accounts, world.rules
    chosen, best, chosen_warmth = NOBODY, 0.0, 0.0
    for narrative in range(len(rules.stances)):
        name = rules.narrative_keys[narrative]
        prompt = rules.prompts[narrative]
        prompted = (prompt == NOBODY) | (accounts.readings[account, max(prompt, 0)] > 0)
        known = (accounts.readings[account, narrative] > 0) | (
            prompted & (uniform(keyed(~accounts.keys[account], name)) < rules.familiar[narrative])
        )
        _, warmth = _feeling(world, account, narrative)
        # A race, so that a new narrative changes the choice only where it wins.
        bid = warmth * uniform(keyed(key, name))
        if known & (bid > best) & (rules.stances[narrative] * against <= 0):
            chosen, best, chosen_warmth = narrative, bid, warmth
    return chosen, chosen_warmth


@part
def _feeling(world: World, account: int, narrative: int) -> tuple[float, float]:
    """The narrative's appeal to them, and their warmth: appeal and loyalty, dulled by repeats."""
    accounts, rules = world.accounts, world.rules
    person = accounts.people[account]
    taste = 2 * uniform(keyed(accounts.keys[account], rules.narrative_keys[narrative])) - 1
    appeal = rules.appeals[person.segment, narrative] + c.APPEAL_SPREAD * taste
    loyalty = c.LOYALTY * clipped(person.opinion / c.FIRM) * rules.stances[narrative]
    novelty = rules.novelty[accounts.readings[account, narrative]]
    return appeal, clipped(appeal + loyalty) * (c.STALE_WARMTH + (1 - c.STALE_WARMTH) * novelty)
