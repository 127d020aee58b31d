"""What an account reads in one visit: gather candidates, score them, and take the best few."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.compiled import part, prefetch
from folkmoot.core.draws import Key, below, keyed, uniform
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.state import (
    MICROBLOG,
    NO_ITEM,
    NOBODY,
    Accounts,
    Board,
    Rules,
    World,
)

# The purposes of a visit's draws.
PLATFORM, SEARCHING, CHATTER, JITTER, STRANGERS, TRENDS, HOME, JOINED, POSTING, ANSWER = range(10)

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
"""Steps of this size sample a range evenly, for one addition each."""
_SLOT_BITS = 32
_SLOT = 2**_SLOT_BITS - 1
"""A candidate is its score and its slot in one integer, so that ranking is a plain maximum."""


class Visit(NamedTuple):
    account: int
    round: int
    platform: int
    key: Key


class _Ranker(NamedTuple):
    board: Board
    recency: NDArray[np.int32]
    fit: NDArray[np.int32]
    candidates: NDArray[np.int64]
    round: int
    jitter: Key
    bar: int


@part
def read_feed(world: World, visit: Visit, searching: bool, told: int) -> int:
    """Puts the slots of the posts read into `desk.feed`, and returns how many there are.

    `told` is the slot of a reply to them, which they read first, or NOBODY.
    """
    accounts, board, rules = world.accounts, world.board, world.rules
    person = accounts.people[visit.account]
    # A principal, or someone who searches, is looking for this matter and nothing else.
    bar = 0 if searching or visit.account >= rules.crowd else _bar(rules, person.interest, visit)
    step = int(c.CHATTER_STEP * c.POINTS) if bar else 0
    fit = rules.fit[person.segment, int((person.opinion + 1) / 2 * c.OPINION_STEPS + 0.5)]
    candidates = world.desk.candidates
    jitter = keyed(visit.key, JITTER)
    ranker = _Ranker(board, rules.recency, fit, candidates, visit.round, jitter, bar)
    count = _gather(ranker, accounts, rules, visit, searching)
    for place in range(count):
        prefetch(board.bodies, candidates[place] & _SLOT)

    read = 0
    if told != NOBODY:
        _notice(accounts, visit.account, board.bodies[told])
        world.desk.feed[0], read = told, 1
    while count and read < c.ATTENTION:
        best = _take_best(candidates, count)
        count -= 1
        # Each post read has passed one more piece of chatter than the last.
        if best >> _SLOT_BITS < bar + read * step:
            break
        slot = best & _SLOT
        body = board.bodies[slot]
        if body.original_item != NO_ITEM and board.bodies[body.original].item == body.original_item:
            slot = body.original
        while read < c.ATTENTION and _notice(accounts, visit.account, board.bodies[slot]):
            world.desk.feed[read] = slot
            read += 1
            body = board.bodies[slot]
            if board.bodies[body.reply].item != body.reply_item:
                break
            if uniform(keyed(jitter, body.item)) >= rules.digging[visit.platform]:
                break
            slot = body.reply
    return read


@part
def _bar(rules: Rules, interest: float, visit: Visit) -> int:
    """The points with which a post beats the talk about other matters."""
    luck = c.CHATTER_LUCK * (2 * uniform(keyed(visit.key, CHATTER)) - 1)
    return max(1, int(c.POINTS * (rules.chatter + c.DISTRACTION * (c.GRIPPED - interest) + luck)))


@part
def _gather(
    ranker: _Ranker, accounts: Accounts, rules: Rules, visit: Visit, searching: bool
) -> int:
    account, platform, crowd = visit.account, visit.platform, rules.crowd
    trends = c.SEARCHED if searching else c.TRENDS
    count = _offer_bookmarks(ranker, 0, platform, keyed(visit.key, TRENDS), 0, crowd, trends, 1)
    if searching:
        return count

    if platform == MICROBLOG:
        for place in range(c.FOLLOWS):
            count = _offer(ranker, count, accounts.follows[account, place], True)
        draw = keyed(visit.key, STRANGERS)
        for _ in range(c.STRANGERS):
            count = _offer(ranker, count, below(draw, crowd), True)
            draw += _GOLDEN
    else:
        person = accounts.people[account]
        for purpose, segment, threads in (
            (HOME, person.segment, c.HOME_THREADS),
            (JOINED, person.joined, c.JOINED_THREADS),
        ):
            # A principal has no community, and reads across them all.
            start = rules.starts[segment] if account < crowd else 0
            size = rules.starts[segment + 1] - start if account < crowd else crowd
            draw = keyed(visit.key, purpose)
            count = _offer_bookmarks(ranker, count, platform, draw, start, size, threads, 0)

    shelves = ranker.board.shelves
    for principal in range(accounts.fan_of.shape[1]):
        shelf = 2 * principal + platform
        if crowd + principal == account:
            for slot in range(shelves[shelf], shelves[shelf + 1]):
                body = ranker.board.bodies[slot]
                answered = ranker.board.bodies[body.reply].item == body.reply_item
                count = _offer(ranker, count, body.reply, answered)
        elif accounts.fan_of[account, principal] | (
            uniform(visit.key * (accounts.keys[crowd + principal] | np.uint64(1))) < c.DISCOVERY
        ):
            for slot in range(shelves[shelf], shelves[shelf + 1]):
                count = _offer(ranker, count, slot, True)
    return count


@part
def _offer_bookmarks(
    ranker: _Ranker,
    count: int,
    platform: int,
    draw: Key,
    start: int,
    size: int,
    samples: int,
    trending: int,
) -> int:
    """Sampling people, and not posts, shows a post as often as it is backed, in any crowd."""
    for _ in range(samples):
        bookmark = ranker.board.bookmarks[np.uint64(platform), np.uint64(start + below(draw, size))]
        card = ranker.board.cards[bookmark.slot]
        eligible = (card.round == bookmark.round) & (card.trending >= trending)
        count = _offer(ranker, count, bookmark.slot, eligible)
        draw += _GOLDEN
    return count


@part
def _offer(ranker: _Ranker, count: int, slot: Any, eligible: bool) -> int:
    """Keeps the post if it clears the bar. There is no branch, for none could be predicted."""
    card = ranker.board.cards[np.uint64(slot)]
    luck = (ranker.jitter * np.uint64(card.salt + 1)) >> np.uint64(64 - c.JITTER_BITS)
    score: int = (
        np.int64(card.points)
        + ranker.recency[np.uint64(ranker.round - np.int64(card.round))]
        + ranker.fit[card.narrative]
        + np.int64(luck)
    )
    ranker.candidates[np.uint64(count)] = score << _SLOT_BITS | np.int64(slot)
    return count + (eligible & (score >= ranker.bar))


@part
def _take_best(candidates: NDArray[np.int64], count: int) -> int:
    """One pass of a bubble sort, which leaves the others in the first `count` - 1 places."""
    best: int = candidates[0]
    for place in range(1, count):
        other = candidates[np.uint64(place)]
        candidates[np.uint64(place - 1)] = min(best, other)
        best = max(best, other)
    return best


@part
def ignores(accounts: Accounts, account: int, author: int) -> bool:
    ignored = author == account
    for place in range(c.MUTES):
        ignored |= accounts.muted[account, place] == author
    return ignored


@part
def _notice(accounts: Accounts, account: int, body: Any) -> bool:
    """Whether the post is new to them and from someone they listen to. Marks it as seen."""
    skip = ignores(accounts, account, body.author)
    hashed = np.uint64(body.item) * _GOLDEN
    place, mark = below(hashed, c.MEMORY), np.uint16(hashed >> np.uint64(32)) | np.uint16(1)
    if skip | (accounts.seen[account, place] == mark):
        return False
    accounts.seen[account, place] = mark
    return True
