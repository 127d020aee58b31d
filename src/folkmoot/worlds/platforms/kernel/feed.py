"""What an account reads in one visit: sample candidates, score them, and take the best few.

A visit waits mostly for memory. So it takes a seat and goes through four stages, `sit`, `look_up`,
`score` and `read_feed`, and each stage sends for what the next will need.
"""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from folkmoot.core.compiled import part, prefetch
from folkmoot.core.draws import Key, below, keyed, uniform
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.state import (
    MICROBLOG,
    NO_ITEM,
    NOBODY,
    Accounts,
    Record,
    Records,
    Rules,
    World,
)

# The purposes of a visit's draws.
PLATFORM, SEARCHING, CHATTER, JITTER, STRANGERS, TRENDS, HOME, JOINED, POSTING, ANSWER = range(10)

_MICROBLOG_PICKS = c.TRENDS + c.FOLLOWS + c.STRANGERS
_FORUM_PICKS = c.TRENDS + c.HOME_THREADS + c.JOINED_THREADS
PICKS = max(c.SEARCHED, _MICROBLOG_PICKS, _FORUM_PICKS)
"""Each is one bit of a signed word, so there can be 63 at most."""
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
    cards: Records
    recency: NDArray[np.int32]
    fit: NDArray[np.int32]
    round: int
    jitter: Key


@part
def sit(world: World, at: int, visit: Visit, searching: bool, told: int) -> None:
    """Samples people, and not posts, which shows a post as often as it is backed, in any crowd."""
    rules, seat, picks = world.rules, world.desk.seats[at], world.desk.picks[at]
    account, crowd, person = visit.account, rules.crowd, world.accounts.people[visit.account]
    seat.account, seat.round, seat.platform, seat.key = visit
    seat.searching, seat.told = searching, told
    # A principal, or someone who searches, is looking for this matter and nothing else.
    seat.bar = 0 if searching or account >= crowd else _bar(rules, person.interest, visit.key)
    cards, bookmarks = world.board.cards, world.board.bookmarks[visit.platform]
    _sample(picks, 0, c.TRENDS, keyed(visit.key, TRENDS), 0, crowd, bookmarks)
    if searching:
        _sample(picks, 0, c.SEARCHED, keyed(visit.key, TRENDS), 0, crowd, bookmarks)
        seat.marked = seat.picked = c.SEARCHED
    elif visit.platform == MICROBLOG:
        _sample(picks, c.TRENDS, c.STRANGERS, keyed(visit.key, STRANGERS), 0, crowd, cards)
        picked = c.TRENDS + c.STRANGERS
        for place in range(c.FOLLOWS):
            followed = world.accounts.follows[account, place]
            prefetch(cards, followed)
            picks[picked] = followed
            picked += followed < crowd
        seat.marked, seat.picked = c.TRENDS, picked
    else:
        start, stop = _community(rules.starts, person.segment, account >= crowd)
        _sample(picks, c.TRENDS, c.HOME_THREADS, keyed(visit.key, HOME), start, stop, bookmarks)
        start, stop = _community(rules.starts, person.joined, account >= crowd)
        first = c.TRENDS + c.HOME_THREADS
        _sample(picks, first, c.JOINED_THREADS, keyed(visit.key, JOINED), start, stop, bookmarks)
        seat.marked = seat.picked = _FORUM_PICKS


@part
def visit_of(seat: Record) -> Visit:
    return Visit(np.int64(seat.account), np.int64(seat.round), np.int64(seat.platform), seat.key)  # type: ignore[arg-type]


@part
def look_up(world: World, at: int) -> None:
    """Puts each sampled person's bookmark in their place."""
    seat, picks, marks = world.desk.seats[at], world.desk.picks[at], world.desk.marks[at]
    bookmarks = world.board.bookmarks[seat.platform]
    for place in range(np.int64(seat.marked)):
        bookmark = bookmarks[picks[place]]
        prefetch(world.board.cards, bookmark.slot)
        picks[place], marks[place] = bookmark.slot, bookmark.round


@part
def score(world: World, at: int) -> None:
    """Keeps the posts that clear the bar as the seat's candidates."""
    desk, board, rules = world.desk, world.board, world.rules
    seat, picks, marks, scores = desk.seats[at], desk.picks[at], desk.marks[at], desk.scores
    person, bar, marked = world.accounts.people[seat.account], seat.bar, np.int64(seat.marked)
    fit = rules.fit[person.segment, int((person.opinion + 1) / 2 * c.OPINION_STEPS + 0.5)]
    ranker = _Ranker(board.cards, rules.recency, fit, seat.round, keyed(seat.key, JITTER))

    # Those that clear it are noted as bits, for no branch here could be predicted.
    passed = np.int64(0)
    for place in range(np.int64(seat.picked) - 1, -1, -1):
        points = _points(ranker, board.cards[picks[np.uint64(place)]])
        scores[np.uint64(place)] = points
        passed = 2 * passed + (points >= bar)

    candidates, kept = desk.candidates[at], 0
    trends = c.SEARCHED if seat.searching else c.TRENDS
    while passed:
        place = trailing_zeros(passed)
        passed &= passed - 1
        slot, card = np.int64(picks[place]), board.cards[picks[place]]
        current = (card.round == marks[place]) | (place >= marked)
        eligible = current & (card.trending >= (place < trends))
        candidates[np.uint64(kept)] = np.int64(scores[place]) << _SLOT_BITS | slot
        kept += eligible
        prefetch(board.bodies, slot * eligible)
        prefetch(board.bodies, slot * eligible + 1)  # Most bodies end in the next cache line.
    seat.kept = kept if seat.searching else _offer_shelves(world, seat, ranker, candidates, kept)


@part
def read_feed(world: World, at: int) -> int:
    """Puts the slots of the posts read into `desk.feed`, and returns how many there are."""
    accounts, bodies, feed = world.accounts, world.board.bodies, world.desk.feed
    seat, candidates = world.desk.seats[at], world.desk.candidates[at]
    account: Any = np.int64(seat.account)
    count: Any = np.int64(seat.kept)
    bar = np.int64(seat.bar)
    step = int(c.CHATTER_STEP * c.POINTS) if bar else 0
    jitter, digging = keyed(seat.key, JITTER), world.rules.digging[seat.platform]

    read = 0
    if seat.told != NOBODY:
        _notice(accounts, account, bodies[seat.told])
        feed[0], read = seat.told, 1
    while count and read < c.ATTENTION:
        best = _take_best(candidates, count)
        count -= 1
        # Each post read has passed one more piece of chatter than the last.
        if best >> _SLOT_BITS < bar + read * step:
            break
        slot = best & _SLOT
        body = bodies[slot]
        if body.original_item != NO_ITEM and bodies[body.original].item == body.original_item:
            slot = body.original
        while read < c.ATTENTION and _notice(accounts, account, bodies[slot]):
            feed[read] = slot
            read += 1
            body = bodies[slot]
            if (
                body.reply_item == NO_ITEM
                or uniform(keyed(jitter, body.item)) >= digging
                or bodies[body.reply].item != body.reply_item
            ):
                break
            slot = body.reply
    return read


@part
def _bar(rules: Rules, interest: float, key: Key) -> int:
    luck = c.CHATTER_LUCK * (2 * uniform(keyed(key, CHATTER)) - 1)
    return max(1, int(c.POINTS * (rules.chatter + c.DISTRACTION * (c.GRIPPED - interest) + luck)))


@part
def _community(starts: NDArray[np.int64], segment: int, is_principal: bool) -> tuple[int, int]:
    """A principal has none, and reads across them all."""
    if is_principal:
        return starts[0], starts[-1]
    return starts[segment], starts[segment + 1]


@part
def _sample(
    picks: NDArray[np.uint32],
    first: int,
    samples: int,
    draw: Key,
    start: int,
    stop: int,
    needed: Records,
) -> None:
    """People from `start` to `stop`. Their rows of `needed` are sent for."""
    for place in range(first, first + samples):
        person = start + below(draw, stop - start)
        prefetch(needed, person)
        picks[place] = person
        draw += _GOLDEN


@part
def _points(ranker: _Ranker, card: Record) -> int:
    luck = (ranker.jitter * np.uint64(card.salt + 1)) >> np.uint64(64 - c.JITTER_BITS)
    points: int = (
        np.int64(card.points)
        + ranker.recency[np.uint64(np.int64(ranker.round) - np.int64(card.round))]
        + ranker.fit[card.narrative]
        + np.int64(luck)
    )
    return points


@part
def _offer_shelves(
    world: World, seat: Record, ranker: _Ranker, candidates: NDArray[np.int64], kept: int
) -> int:
    """The posts of principals whom they follow or chance upon, and the replies to their own."""
    accounts, bodies, shelves = world.accounts, world.board.bodies, world.board.shelves
    crowd, account, key = world.rules.crowd, seat.account, seat.key
    for principal in range(accounts.fan_of.shape[1]):
        own = crowd + principal == account
        draw = key * (accounts.keys[np.uint64(crowd + principal)] | np.uint64(1))
        if not (own | accounts.fan_of[account, principal] | (uniform(draw) < c.DISCOVERY)):
            continue
        shelf = 2 * principal + seat.platform
        for shelved in range(shelves[shelf], shelves[shelf + 1]):
            slot = shelved
            if own:
                slot = bodies[shelved].reply
                if bodies[slot].item != bodies[shelved].reply_item:
                    continue
            points = _points(ranker, ranker.cards[np.uint64(slot)])
            candidates[np.uint64(kept)] = points << _SLOT_BITS | slot
            kept += points >= seat.bar
    return kept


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
