"""One agent-step: a member of the crowd opens a platform, reads, and reacts."""

from typing import Any

import numpy as np

from folkmoot.core.compiled import part
from folkmoot.core.draws import keyed, uniform
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.feed import ANSWER, POSTING, Visit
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


@part
def react(world: World, visit: Visit, searching: bool, told: int, read: int, count: int) -> int:
    """Adds their moves to the `count` on the desk, and returns the new count."""
    rules, board = world.rules, world.board
    account, before = visit.account, count
    if searching:
        note(world, count, visit, SEARCH, NOBODY)
        count += 1

    # They write once at most: an answer to the reply that they were told of, or else the last
    # response that they feel like, or else a post of their own.
    writing, target, against = IDLE, NOBODY, 0.0
    answers = told != NOBODY and _answers(world, visit)
    for place in range(read):
        slot: Any = np.int64(world.desk.feed[place])
        body, narrative = board.bodies[slot], board.cards[slot].narrative
        if body.author >= rules.crowd:
            world.tally.principal_views[body.author - rules.crowd] += 1
        warmth = take_in(world, account, narrative, visit.round)
        move = (
            REPLY
            if answers and slot == told
            else _reaction(world, visit, body, warmth, rules.draws[narrative], slot != told)
        )
        if move == IDLE:
            continue
        if move <= QUOTE or move == CARRY:
            if not answers or slot == told:
                writing, target = move, slot
                against = rules.stances[narrative] * (-1.0 if warmth > 0 else 1.0)
        elif (move != FOLLOW and move != MUTE) or retie(world, visit, body.author, move):
            note(world, count, visit, move, slot)
            count += 1

    count += _write(world, visit, count, writing, target, against, read)
    world.tally.moves[visit.platform, IDLE] += count == before
    return count


@part
def _answers(world: World, visit: Visit) -> bool:
    odds = world.rules.answering[visit.platform] * world.accounts.people[visit.account].zeal
    answers: bool = uniform(keyed(visit.key, ANSWER)) < odds / (1 + odds)
    return answers


@part
def _reaction(
    world: World, visit: Visit, body: Record, warmth: float, wording: float, may_reply: bool
) -> int:
    """What they feel like doing about a post that they have read, or IDLE."""
    rules, mood = world.rules, int(warmth > 0)
    chances = rules.reactions[visit.platform, mood]
    age = max(0, visit.round - int(np.int64(body.opened)))
    replying = rules.replying[visit.platform, mood, age] * may_reply
    urge = abs(warmth) * world.accounts.people[visit.account].zeal * rules.pulls[body.pull]
    urge *= wording
    total = urge * (chances[CARRY] + replying)
    draw = uniform(keyed(visit.key, ~body.item)) * max(1.0, total)
    if draw >= total:
        return IDLE
    move = REPLY
    for earlier in range(REPLY, CARRY):
        move += draw >= urge * (chances[earlier] + replying)
    return move


@part
def _write(
    world: World, visit: Visit, count: int, move: int, target: int, against: float, read: int
) -> int:
    """Returns 1 if they find something to say, and 0 if not."""
    account, crowd = visit.account, world.rules.crowd
    narrative = NOBODY
    if move != REPOST and move != CARRY:
        needed = 0.0
        if move == IDLE:
            urge = world.rules.mechanism.posting * world.accounts.people[account].zeal
            needed = uniform(keyed(visit.key, POSTING)) / (urge * (1.0 if read else c.UNPROMPTED))
            if needed >= 1:
                return 0
            move = POST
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
