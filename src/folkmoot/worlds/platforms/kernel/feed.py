"""What an account reads in one visit: sample candidates, score them, and take the best few.

Visits take seats, and all of them go through one stage before any begins the next. Seats that a
stage concerns are noted as bits. Both spare the processor branches that it could not predict.
"""

import math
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

SEATS = 63
"""Each is one bit of a signed word, so there can be no more."""
_MICROBLOG_PICKS = c.TRENDS + c.FOLLOWS + c.STRANGERS
_FORUM_PICKS = c.TRENDS + c.HOME_THREADS + c.JOINED_THREADS
PICKS = max(c.SEARCHED, _MICROBLOG_PICKS, _FORUM_PICKS)
"""These too are bits of a word."""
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
    rules, seat, person = world.rules, world.desk.seats[at], world.accounts.people[visit.account]
    seat.account, seat.round, seat.platform, seat.key = visit
    seat.searching, seat.told, seat.jitter = searching, told, keyed(visit.key, JITTER)
    seat.segment = person.segment
    seat.leaning = int((person.opinion + 1) / 2 * c.OPINION_STEPS + 0.5)
    seat.kept = seat.read = seat.stirred = 0
    # A principal, or someone who searches, is looking for this matter and nothing else.
    looking = searching or visit.account >= rules.crowd
    seat.bar = 0 if looking else _bar(rules, person.interest, visit.key)


@part
def visit_of(seat: Record) -> Visit:
    return Visit(np.int64(seat.account), np.int64(seat.round), np.int64(seat.platform), seat.key)  # type: ignore[arg-type]


@part
def score_picks(world: World, seated: int) -> None:
    """This waits mostly for memory, so each step sends for what the next will need of a seat."""
    order, front, back = world.desk.order, 0, seated - 1
    for at in range(seated):
        order[np.uint64(front)] = order[np.uint64(back)] = at
        on_microblog = world.desk.seats[at].platform == MICROBLOG
        front, back = front + on_microblog, back - (not on_microblog)
    for place in range(seated + 2):
        if place < seated:
            _pick(world, order[place])
        if 1 <= place <= seated:
            _look_up(world, order[place - 1])
        if place >= 2:
            _score(world, order[place - 2])


@part
def keep_picks(world: World, seated: int) -> None:
    """Those that clear the bar become candidates, unless they are gone or fail to trend."""
    desk, board = world.desk, world.board
    waiting = np.int64(0)
    for at in range(seated):
        seat, scores = desk.seats[at], desk.scores[at]
        bar, passed = np.int32(seat.bar), np.int64(0)
        for place in range(len(scores)):  # The whole row, which vector instructions take at once.
            passed |= np.int64(scores[place] >= bar) << place
        seat.passed = passed & ((1 << seat.picked) - 1)
        waiting |= np.int64(seat.passed != 0) << at
    while waiting:
        at = trailing_zeros(waiting)
        waiting &= waiting - 1
        seat, picks, marks = desk.seats[at], desk.picks[at], desk.marks[at]
        scores, candidates = desk.scores[at], desk.candidates[at]
        passed, marked, kept = seat.passed, np.int64(seat.marked), 0
        trends = c.SEARCHED if seat.searching else c.TRENDS
        while passed:
            place = trailing_zeros(passed)
            passed &= passed - 1
            slot, card = np.int64(picks[place]), board.cards[picks[place]]
            current = (card.round == marks[place]) | (place >= marked)
            eligible = current & (card.trending >= (place < trends))
            candidates[np.uint64(kept)] = np.int64(scores[place]) << _SLOT_BITS | slot
            kept += eligible
            prefetch(board.bodies, slot & -np.int64(eligible))
        seat.kept = kept


@part
def offer_shelves(world: World, seated: int) -> None:
    """The posts of principals whom they follow or chance upon, and the replies to their own."""
    accounts, bodies, shelves = world.accounts, world.board.bodies, world.board.shelves
    for principal in range(accounts.fan_of.shape[1]):
        owner = world.rules.crowd + principal
        odd, waiting = accounts.keys[owner] | np.uint64(1), np.int64(0)
        for at in range(seated):
            seat = world.desk.seats[at]
            follows = accounts.fan_of[seat.account, principal] | (seat.account == owner)
            offered = follows | _happens(seat.key * odd, c.DISCOVERY)
            waiting |= np.int64(offered & (not seat.searching)) << at
        while waiting:
            at = trailing_zeros(waiting)
            waiting &= waiting - 1
            seat, candidates = world.desk.seats[at], world.desk.candidates[at]
            ranker, kept, bar = _ranker(world, seat), np.int64(seat.kept), seat.bar
            shelf, own = 2 * principal + seat.platform, seat.account == owner
            for shelved in range(shelves[shelf], shelves[shelf + 1]):
                slot = shelved
                if own:
                    slot = bodies[shelved].reply
                    if bodies[slot].item != bodies[shelved].reply_item:
                        continue
                points = _points(ranker, ranker.cards[np.uint64(slot)])
                candidates[np.uint64(kept)] = points << _SLOT_BITS | slot
                kept += points >= bar
            seat.kept = kept


@part
def read_best(world: World, seated: int) -> int:
    """Puts the posts that are read into `desk.feed`, and returns how many there are."""
    seats, waiting, readings = world.desk.seats, np.int64(0), 0
    for at in range(seated):
        waiting |= np.int64((seats[at].kept > 0) | (seats[at].told != NOBODY)) << at
    while waiting:
        at = trailing_zeros(waiting)
        waiting &= waiting - 1
        read = _read(world, at, readings)
        seats[at].first, seats[at].read = readings, read
        readings += read
    return readings


@part
def _pick(world: World, at: int) -> None:
    """Samples people, and not posts, which shows a post as often as it is backed, in any crowd."""
    rules, seat, picks = world.rules, world.desk.seats[at], world.desk.picks[at]
    account, key, crowd = seat.account, seat.key, rules.crowd
    cards, bookmarks = world.board.cards, world.board.bookmarks[seat.platform]
    _sample(picks, 0, c.TRENDS, keyed(key, TRENDS), 0, crowd, bookmarks)
    if seat.searching:
        _sample(picks, 0, c.SEARCHED, keyed(key, TRENDS), 0, crowd, bookmarks)
        seat.marked = seat.picked = c.SEARCHED
    elif seat.platform == MICROBLOG:
        _sample(picks, c.TRENDS, c.STRANGERS, keyed(key, STRANGERS), 0, crowd, cards)
        picked = c.TRENDS + c.STRANGERS
        for place in range(c.FOLLOWS):
            followed = world.accounts.follows[account, place]
            prefetch(cards, followed)
            picks[picked] = followed
            picked += followed < crowd
        seat.marked, seat.picked = c.TRENDS, picked
    else:
        start, stop = _community(rules.starts, seat.segment, account >= crowd)
        _sample(picks, c.TRENDS, c.HOME_THREADS, keyed(key, HOME), start, stop, bookmarks)
        joined = world.accounts.people[account].joined
        start, stop = _community(rules.starts, joined, account >= crowd)
        first = c.TRENDS + c.HOME_THREADS
        _sample(picks, first, c.JOINED_THREADS, keyed(key, JOINED), start, stop, bookmarks)
        seat.marked = seat.picked = _FORUM_PICKS


@part
def _look_up(world: World, at: int) -> None:
    """Puts each sampled person's bookmark in their place."""
    seat, picks, marks = world.desk.seats[at], world.desk.picks[at], world.desk.marks[at]
    bookmarks = world.board.bookmarks[seat.platform]
    for place in range(np.int64(seat.marked)):
        bookmark = bookmarks[picks[place]]
        prefetch(world.board.cards, bookmark.slot)
        picks[place], marks[place] = bookmark.slot, bookmark.round


@part
def _score(world: World, at: int) -> None:
    seat, picks, scores = world.desk.seats[at], world.desk.picks[at], world.desk.scores[at]
    ranker = _ranker(world, seat)
    for place in range(np.int64(seat.picked)):
        scores[place] = _points(ranker, ranker.cards[picks[place]])
    accounts, account = world.accounts, np.int64(seat.account)
    prefetch(accounts.muted, account)
    prefetch(accounts.seen, account)
    prefetch(accounts.readings, account)


@part
def _read(world: World, at: int, first: int) -> int:
    """Fills `desk.feed` from `first` on, and returns how many posts they read."""
    accounts, bodies, feed = world.accounts, world.board.bodies, world.desk.feed
    seat, candidates = world.desk.seats[at], world.desk.candidates[at]
    account: Any = np.int64(seat.account)
    count: Any = np.int64(seat.kept)
    bar = np.int64(seat.bar)
    step = int(c.CHATTER_STEP * c.POINTS) if bar else 0
    jitter, digging = seat.jitter, world.rules.digging[seat.platform]

    read = 0
    if seat.told != NOBODY:
        _notice(accounts, account, bodies[seat.told])
        feed[first].slot, feed[first].seat, read = seat.told, at, 1
    while count and read < c.ATTENTION:
        best = _take_best(candidates, count)
        count -= 1
        # Each post read has passed one more piece of chatter than the last.
        if best >> _SLOT_BITS < bar + read * step:
            break
        slot = best & _SLOT
        body = bodies[slot]
        if bodies[body.original].item == body.original_item:
            slot = body.original
        while read < c.ATTENTION and _notice(accounts, account, bodies[slot]):
            reading = feed[np.uint64(first + read)]
            reading.slot, reading.seat = slot, at
            read += 1
            body = bodies[slot]
            if (
                body.reply_item == NO_ITEM
                or not _happens(keyed(jitter, body.item), digging)
                or bodies[body.reply].item != body.reply_item
            ):
                break
            slot = body.reply
    return read


@part
def _ranker(world: World, seat: Record) -> _Ranker:
    fit = world.rules.fit[seat.segment, seat.leaning]
    return _Ranker(world.board.cards, world.rules.recency, fit, seat.round, seat.jitter)


@part
def _happens(key: Key, chance: float) -> bool:
    """Exactly `uniform(key) < chance`, with no wait for the key to become a float."""
    return bool(np.int64(key >> np.uint64(12)) < math.ceil(chance * 2.0**52 - 0.5))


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
