"""The order of a round."""

from typing import Any, NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from folkmoot.core.compiled import kernel, part, prefetch
from folkmoot.core.draws import keyed, uniform
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.feed import (
    PLATFORM,
    SEARCHING,
    Visit,
    keep_picks,
    offer_shelves,
    read_best,
    score_picks,
    sit,
)
from folkmoot.worlds.platforms.kernel.minds import take_in
from folkmoot.worlds.platforms.kernel.moves import note, publish, put_up
from folkmoot.worlds.platforms.kernel.principals import play
from folkmoot.worlds.platforms.kernel.state import MICROBLOG, NOBODY, POST, Accounts, Record, World
from folkmoot.worlds.platforms.kernel.visit import react, take_in_feeds

_BLOCK = 63
"""People whose waking is noted in the bits of one signed word."""


class Share(NamedTuple):
    """The part of each round that one call plays."""

    opens: bool
    start: int
    stop: int
    """The accounts from `start` to `stop` have their turn."""
    closes: bool
    gathered: int = 0
    """Moves of this round that lie on the desk already."""


def play_rounds(world: World, first: int, last: int, keep: bool) -> tuple[int, int]:
    """Whole rounds, as `play_share` plays them."""
    return play_share(world, first, last, keep, Share(True, 0, len(world.accounts.keys), True))


@kernel
def play_share(world: World, first: int, last: int, keep: bool, share: Share) -> tuple[int, int]:
    """Returns the next round to play, and the number of moves on the desk.

    With `keep`, moves pile up there, and play stops early when another round might not fit.
    """
    tally, desk, count = world.tally, world.desk, 0
    for now in range(first, last):
        if not keep:
            count = 0
        elif count > desk.spare:
            return now, count
        if share.opens:
            tally.reached[now + 1] = tally.reached[now]
            for segment in range(tally.camps.shape[1]):
                for side in range(3):
                    tally.camps[now + 1, segment, side] = tally.camps[now, segment, side]
            count = _follow_cues(world, now, count)
        cued = count
        count += share.gathered

        # Nobody's visit depends on another's, so as many as find a seat are made together.
        members, online = _wake(world, now, share.start, share.stop)
        served = 0
        while served < online:
            of_crowd = served < members
            seated = min(len(desk.seats), (members if of_crowd else online) - served)
            for at in range(seated):
                account = np.int64(desk.active[np.uint64(served + at)])
                later = np.int64(desk.active[np.uint64(min(served + at + seated, online - 1))])
                _expect(world.accounts, account, later)
                _arrive(world, at, account, now)
            score_picks(world, seated)
            keep_picks(world, seated)
            offer_shelves(world, seated)
            readings = read_best(world, seated)
            if world.diary.account != NOBODY:
                _keep_diary(world, readings, now)
            if of_crowd:
                take_in_feeds(world, readings)
                count = react(world, seated, count)
            else:
                for at in range(seated):
                    count = play(world, desk.seats[at], count)
            served += seated
        if share.closes:
            publish(world, cued, count, now)
    return last, count


@part
def _follow_cues(world: World, now: int, count: int) -> int:
    """Scheduled posts and news go up at once, so that this round's readers see them."""
    for index in range(len(world.cast.cues)):
        cue = world.cast.cues[index]
        if cue.round != now:
            continue
        row = note(world, count, Visit(cue.actor, now, cue.platform, 0), POST, NOBODY)
        row.item, row.slot, row.narrative, row.line = cue.item, cue.slot, cue.narrative, cue.line
        put_up(world, row, now)
        world.board.bodies[row.slot].opened = now
        world.tally.moves[cue.platform, POST] += 1
        count += 1
        if cue.actor == NOBODY:
            _break_news(world, cue, now)
    return count


@part
def _break_news(world: World, cue: Record, now: int) -> None:
    for account in range(world.rules.crowd):
        if uniform(keyed(world.accounts.keys[account], cue.item)) < cue.reach:
            take_in(world, account, cue.narrative, now)
            bookmark = world.board.bookmarks[MICROBLOG, account]
            bookmark.slot, bookmark.round = cue.slot, now
            if account == world.diary.account:
                _remember(world, cue.item, now, NOBODY)


@part
def _arrive(world: World, at: int, account: Any, now: int) -> None:
    """They pick a platform, unless a reply waits for them on one and is still up."""
    board, person = world.board, world.accounts.people[account]
    key = keyed(world.accounts.keys[account], now)
    platform = int(uniform(keyed(key, PLATFORM)) < world.rules.forum_shares[person.segment])
    searching = uniform(keyed(key, SEARCHING)) < c.SEARCHING * person.interest
    told = NOBODY
    if account < world.rules.crowd and board.recalls[account]:
        board.recalls[account] = 0
        notice = board.notices[account]
        if board.cards[notice.slot].round == notice.round:
            told, searching = int(notice.slot), False
            platform = int(board.bodies[notice.slot].platform)
    sit(world, at, Visit(account, now, platform, key), searching, told)


@part
def _keep_diary(world: World, readings: int, now: int) -> None:
    for index in range(readings):
        reading = world.desk.feed[index]
        seat = world.desk.seats[reading.seat]
        if seat.account == world.diary.account:
            _remember(world, world.board.bodies[reading.slot].item, now, seat.platform)


@part
def _remember(world: World, item: int, now: int, platform: int) -> None:
    sighting = world.diary.sightings[world.diary.filled[0]]
    sighting.item, sighting.round, sighting.platform = item, now, platform
    world.diary.filled[0] += 1


@part
def _expect(accounts: Accounts, account: Any, later: Any) -> None:
    """Sends for what the feed of one account will need, and the arrival of a later one."""
    prefetch(accounts.follows, account)
    prefetch(accounts.follows, account + 1)
    prefetch(accounts.fan_of, account)
    prefetch(accounts.keys, later)
    prefetch(accounts.people, later)
    prefetch(accounts.people, later + 1)


@part
def _wake(world: World, now: int, start: int, stop: int) -> tuple[int, int]:
    """Lists who is online in `desk.active`: some of the crowd, then the principals.

    Returns the number of the former, and of all.
    """
    accounts, rules, active = world.accounts, world.rules, world.desk.active
    # No reply is due in round 0, where a recall of 0 means none.
    recalls, due = world.board.recalls, max(now, 1)
    count = 0
    for segment in range(len(rules.starts) - 1):
        pulse, end = rules.pulse[now, segment], min(stop, rules.starts[segment + 1])
        for block in range(max(start, rules.starts[segment]), end, _BLOCK):
            awake = np.int64(0)
            for place in range(min(_BLOCK, end - block)):
                account = np.uint64(block + place)
                wakes = (
                    uniform(keyed(accounts.keys[account], now)) < pulse * accounts.habits[account]
                )
                awake |= np.int64(wakes | (recalls[account] == due)) << place
            while awake:
                active[np.uint64(count)] = block + trailing_zeros(awake)
                awake &= awake - 1
                count += 1
    members = count
    for principal in range(max(start, rules.crowd), rules.crowd if world.cast.live else stop):
        active[count] = principal
        count += 1
    world.tally.visits[now] += count
    return members, count
