"""The rest of an agent-step: members of the crowd take in their feeds, and react."""

from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from folkmoot.core.compiled import part
from folkmoot.core.draws import keyed, uniform
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.feed import ANSWER, POSTING, Visit, visit_of
from folkmoot.worlds.platforms.kernel.minds import argument, take_in
from folkmoot.worlds.platforms.kernel.moves import ACCOUNT_BITS, note
from folkmoot.worlds.platforms.kernel.state import (
    CARRY,
    FOLLOW,
    FORUM,
    IDLE,
    MUTE,
    NOBODY,
    POST,
    QUOTE,
    REPLY,
    REPOST,
    SEARCH,
    Record,
    World,
)

_PROMPTING = np.array([c.UNPROMPTED, 1.0])
"""Times the urge to post, after an empty feed and after any other."""


@part
def take_in_feeds(world: World, readings: int) -> None:
    """The crowd's readings move their opinions, and some of them stir a move."""
    rules, board, desk, views = world.rules, world.board, world.desk, world.tally.principal_views
    for index in range(readings):
        reading = desk.feed[index]
        seat, narrative = desk.seats[reading.seat], board.cards[reading.slot].narrative
        reading.warmth = take_in(world, seat.account, narrative, seat.round)
    for index in range(readings):
        reading = desk.feed[index]
        seat, body = desk.seats[reading.seat], board.bodies[reading.slot]
        if len(views):
            views[max(0, body.author - rules.crowd)] += body.author >= rules.crowd
        visit, was_told = visit_of(seat), reading.slot == seat.told
        wording = rules.draws[board.cards[reading.slot].narrative]
        stirred, reading.move = _reaction(world, visit, body, reading.warmth, wording, not was_told)
        if was_told and _answers(world, visit):
            stirred, reading.move = True, REPLY
        seat.stirred |= stirred << (index - seat.first)


@part
def react(world: World, seated: int, count: int) -> int:
    """Adds the crowd's moves to the `count` on the desk, and returns the new count."""
    seats, waiting = world.desk.seats, np.int64(0)
    for at in range(seated):
        seat = seats[at]
        urge = world.rules.mechanism.posting * world.accounts.people[seat.account].zeal
        prompting = _PROMPTING[np.uint8(seat.read > 0)]
        seat.needed = uniform(keyed(seat.key, POSTING)) / (urge * prompting)
        busy = seat.searching | (seat.stirred != 0) | (seat.needed < 1)
        waiting |= np.int64(busy) << at
        world.tally.moves[seat.platform, IDLE] += not busy
    while waiting:
        seat, before = seats[trailing_zeros(waiting)], count
        waiting &= waiting - 1
        count = _act(world, seat, count)
        world.tally.moves[seat.platform, IDLE] += count == before
    return count


@part
def _act(world: World, seat: Record, count: int) -> int:
    board, visit = world.board, visit_of(seat)
    if seat.searching:
        note(world, count, visit, SEARCH, NOBODY)
        count += 1

    # They write once at most: an answer to the reply that they were told of, or else the last
    # response that they feel like, or else a post of their own.
    writing, target, against = IDLE, NOBODY, 0.0
    answers = seat.told != NOBODY and _answers(world, visit)
    stirred = np.int64(seat.stirred)
    while stirred:
        reading = world.desk.feed[seat.first + trailing_zeros(stirred)]
        stirred &= stirred - 1
        slot: Any = np.int64(reading.slot)
        move: Any = np.int64(reading.move)
        if move <= QUOTE or move == CARRY:
            if not answers or slot == seat.told:
                writing, target = move, slot
                stance = world.rules.stances[board.cards[slot].narrative]
                against = stance * (-1.0 if reading.warmth > 0 else 1.0)
        elif (move != FOLLOW and move != MUTE) or retie(
            world, visit, board.bodies[slot].author, move
        ):
            note(world, count, visit, move, slot)
            count += 1
    return count + _write(world, visit, count, writing, target, against, seat.needed)


@part
def _answers(world: World, visit: Visit) -> bool:
    odds = world.rules.answering[visit.platform] * world.accounts.people[visit.account].zeal
    answers: bool = uniform(keyed(visit.key, ANSWER)) < odds / (1 + odds)
    return answers


@part
def _reaction(
    world: World, visit: Visit, body: Record, warmth: float, wording: float, may_reply: bool
) -> tuple[bool, int]:
    """Whether they feel like doing anything about a post that they have read, and if so what."""
    rules, mood = world.rules, int(warmth > 0)
    chances = rules.reactions[visit.platform, mood]
    age = max(0, visit.round - int(np.int64(body.opened)))
    replying = rules.replying[visit.platform, mood, age] * may_reply
    urge = abs(warmth) * world.accounts.people[visit.account].zeal * rules.pulls[body.pull]
    urge *= wording
    total = urge * (chances[CARRY] + replying)
    draw = uniform(keyed(visit.key, ~body.item)) * max(1.0, total)
    move = REPLY
    for earlier in range(REPLY, CARRY):
        move += draw >= urge * (chances[earlier] + replying)
    return draw < total, move


@part
def _write(
    world: World, visit: Visit, count: int, move: int, target: int, against: float, needed: float
) -> int:
    """Returns 1 if they find something to say, and 0 if not."""
    account, crowd = visit.account, world.rules.crowd
    narrative = NOBODY
    if move != REPOST and move != CARRY:
        if move != IDLE:
            needed = 0.0
        elif needed < 1:
            move = POST
        else:
            return 0
        narrative, warmth = argument(world, account, visit.key, against)
        if warmth <= needed:
            return 0
        if not world.accounts.readings[account, narrative]:
            take_in(world, account, narrative, visit.round)

    row = note(world, count, visit, move, target)
    if move == CARRY:
        row.move, row.platform = REPOST, 1 - visit.platform
    if narrative != NOBODY:
        row.narrative = narrative
    row.item = visit.round << ACCOUNT_BITS | account
    if move != REPLY:  # A reply gets its slot when it is published.
        row.slot = row.platform * crowd + account
    return 1


@part
def retie(world: World, visit: Visit, author: int, move: int) -> bool:
    """Follows or mutes the author. Returns whether that changed anything."""
    accounts, crowd, account = world.accounts, world.rules.crowd, visit.account
    person = accounts.people[account]
    if author == NOBODY:
        return False
    if author >= crowd:
        followed = accounts.fan_of[account, author - crowd]
        accounts.fan_of[account, author - crowd] = move == FOLLOW
    else:
        followed = False
        for place in range(c.FOLLOWS):
            if accounts.follows[account, place] == author:
                followed = True
                if move == MUTE:
                    accounts.follows[account, place] = 3 * crowd
        if move == FOLLOW and not followed:
            # Attention is limited: the newest follow takes the place of the oldest.
            accounts.follows[account, c.FOLLOWS - 1 - person.next_follow] = author
            person.next_follow = (person.next_follow + 1) % c.FOLLOWS
            if visit.platform == FORUM:
                person.joined = accounts.people[author].segment
    if move == MUTE:
        accounts.muted[account, person.next_mute] = author
        person.next_mute = (person.next_mute + 1) % c.MUTES
    return move == MUTE or not followed
