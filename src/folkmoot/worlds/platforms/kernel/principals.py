"""A principal's round: the feed becomes signals, and its mind picks a play."""

from typing import Any

import numpy as np

from folkmoot.core.compiled import part
from folkmoot.core.draws import Key, keyed, uniform
from folkmoot.minds.kernel.tick import think
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel import state as s
from folkmoot.worlds.platforms.kernel.feed import POSTING, Visit, visit_of
from folkmoot.worlds.platforms.kernel.moves import NAMED, note
from folkmoot.worlds.platforms.kernel.state import (
    IDLE,
    LIKE,
    NOBODY,
    POST,
    QUOTE,
    REPLY,
    REPOST,
    Record,
    World,
)


@part
def play(world: World, seat: Record, count: int) -> int:
    """Adds their move, if any, to the `count` on the desk, and returns the new count."""
    visit = visit_of(seat)
    cast, principal = world.cast, visit.account - world.rules.crowd
    foe, friend = _sense_feed(world, visit, seat.first, seat.read)
    _sense_moment(world, visit)
    for signal in range(cast.senses.shape[1]):
        if cast.senses[principal, signal] != NOBODY:
            cast.brains.facts[cast.senses[principal, signal]] = cast.signals[principal, signal]
    _offer_plays(world, principal, foe, friend)
    chosen = think(cast.brains, principal, visit.key)
    if chosen == NOBODY or cast.plays[chosen].move == IDLE:
        world.tally.moves[visit.platform, IDLE] += 1
        return count

    choice = cast.plays[chosen]
    row = note(world, count, visit, choice.move, _target(choice.move, foe, friend))
    if choice.move != LIKE:
        if choice.move != REPOST:
            row.narrative, row.line = choice.narrative, choice.line
        shelve(world, row, keyed(visit.key, choice.key))
    return count + 1


@part
def shelve(world: World, row: Record, key: Key) -> None:
    """Gives a principal's new post its id, and the slot of their oldest on that platform."""
    principal, shelved = row.actor - world.rules.crowd, world.cast.shelved
    row.item = NAMED | np.int64(key >> np.uint64(12))
    shelf = world.board.shelves[2 * principal + row.platform]
    row.slot = shelf + shelved[principal, row.platform] % c.SHELF
    shelved[principal, row.platform] += 1


@part
def _sense_feed(world: World, visit: Visit, first: int, read: int) -> tuple[int, int]:
    """Returns the slots of the first hostile and the first friendly post in the feed."""
    signals = world.cast.signals[visit.account - world.rules.crowd]
    stance = world.accounts.people[visit.account].opinion
    signals[s.ATTACK] = signals[s.PRAISE] = signals[s.FOES] = signals[s.FRIENDS] = 0.0
    signals[s.QUIET] = (c.ATTENTION - read) / c.ATTENTION
    foe = friend = NOBODY
    neutral = abs(stance) <= c.DECIDED
    for place in range(read):
        slot: Any = np.int64(world.desk.feed[first + place].slot)
        world.accounts.readings[visit.account, world.board.cards[slot].narrative] = 1
        accord = stance * world.rules.stances[world.board.cards[slot].narrative]
        signals[s.ATTACK if accord < 0 else s.PRAISE] += abs(accord) / c.ATTENTION
        if neutral or accord < 0:
            signals[s.FOES] += 1
            foe = slot if foe == NOBODY else foe
        if neutral or accord > 0:
            signals[s.FRIENDS] += 1
            friend = slot if friend == NOBODY else friend
    return foe, friend


@part
def _sense_moment(world: World, visit: Visit) -> None:
    cast, rules, principal = world.cast, world.rules, visit.account - world.rules.crowd
    signals, last = cast.signals[principal], cast.brains.minds[principal].action
    wrote = last != NOBODY and cast.plays[last].move <= QUOTE
    signals[s.SPOKE] = (signals[s.SPOKE] + wrote) * rules.calm
    signals[s.SILENCE] = 1 if wrote else min(signals[s.SILENCE] + 1, visit.round)
    camps, lead = world.tally.camps[visit.round], 0
    for segment in range(len(camps)):
        lead += camps[segment, 2] - camps[segment, 0]
    signals[s.MOOD] = lead / rules.crowd
    signals[s.ROUND] = visit.round
    signals[s.TURN] = uniform(keyed(visit.key, POSTING)) < rules.pulse[visit.round, -1]
    signals[s.ROOMS + visit.platform] = 1
    signals[s.ROOMS + 1 - visit.platform] = 0


@part
def _offer_plays(world: World, principal: int, foe: int, friend: int) -> None:
    """Between their turns they can only wait, so what holds them back keeps the floor."""
    cast = world.cast
    mind, turn = cast.brains.minds[principal], cast.signals[principal, s.TURN] > 0
    for index in range(mind.first_action, mind.last_action):
        move = cast.plays[index].move
        aimed = move == POST or _target(move, foe, friend) != NOBODY
        cast.brains.actions[index].offered = move == IDLE or (turn and aimed)


@part
def _target(move: int, foe: int, friend: int) -> int:
    if move in (REPLY, QUOTE):
        return foe
    return friend if move in (REPOST, LIKE) else NOBODY
