"""The order of a round."""

from typing import Any

import numpy as np

from folkmoot.core.compiled import kernel, part, prefetch
from folkmoot.core.draws import keyed, uniform
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.feed import PLATFORM, SEARCHING, Visit, read_feed
from folkmoot.worlds.platforms.kernel.minds import take_in
from folkmoot.worlds.platforms.kernel.moves import note, publish, put_up
from folkmoot.worlds.platforms.kernel.principals import play
from folkmoot.worlds.platforms.kernel.state import MICROBLOG, NOBODY, POST, Accounts, Record, World
from folkmoot.worlds.platforms.kernel.visit import react


@kernel
def play_rounds(world: World, first: int, last: int, keep: bool) -> tuple[int, int]:
    """Returns the next round to play, and the number of moves on the desk.

    With `keep`, moves pile up there, and play stops early when another round might not fit.
    """
    accounts, rules, tally = world.accounts, world.rules, world.tally
    count = 0
    for now in range(first, last):
        if not keep:
            count = 0
        elif 2 * count > len(world.desk.moves):
            return now, count
        tally.reached[now + 1] = tally.reached[now]
        for segment in range(tally.camps.shape[1]):
            for side in range(3):
                tally.camps[now + 1, segment, side] = tally.camps[now, segment, side]

        count = cued = _follow_cues(world, now, count)
        online = _wake(world, now)
        for place in range(online):
            _expect(accounts, world.desk.active[min(place + 1, online - 1)])
            account: Any = np.int64(world.desk.active[place])
            person = accounts.people[account]
            key = keyed(accounts.keys[account], now)
            platform = int(uniform(keyed(key, PLATFORM)) < rules.forum_shares[person.segment])
            searching = uniform(keyed(key, SEARCHING)) < c.SEARCHING * person.interest
            told = _open_notice(world, account)
            if told != NOBODY:
                platform, searching = int(world.board.bodies[told].platform), False
            visit = Visit(account, now, platform, key)
            read = read_feed(world, visit, searching, told)
            if account == world.diary.account:
                for seen in range(read):
                    _remember(world, world.board.bodies[world.desk.feed[seen]].item, now, platform)
            if account < rules.crowd:
                count = react(world, visit, searching, told, read, count)
            else:
                count = play(world, visit, read, count)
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
def _open_notice(world: World, account: int) -> int:
    """The slot of a reply that waits for them and is still up, or NOBODY."""
    board = world.board
    if account >= world.rules.crowd or not board.recalls[account]:
        return NOBODY
    board.recalls[account] = 0
    notice = board.notices[account]
    return int(notice.slot) if board.cards[notice.slot].round == notice.round else NOBODY


@part
def _remember(world: World, item: int, now: int, platform: int) -> None:
    sighting = world.diary.sightings[world.diary.filled[0]]
    sighting.item, sighting.round, sighting.platform = item, now, platform
    world.diary.filled[0] += 1


@part
def _expect(accounts: Accounts, account: int) -> None:
    """A step waits mostly for memory, so the next reader's rows are sent for early."""
    prefetch(accounts.people, account)
    prefetch(accounts.follows, account)
    prefetch(accounts.follows[:, c.FOLLOWS - 1], account)
    prefetch(accounts.muted, account)
    prefetch(accounts.seen, account)
    prefetch(accounts.seen[:, c.MEMORY - 1], account)
    prefetch(accounts.readings, account)
    prefetch(accounts.fan_of, account)


@part
def _wake(world: World, now: int) -> int:
    """Lists who is online in `desk.active`: some of the crowd, then the principals."""
    accounts, rules, active = world.accounts, world.rules, world.desk.active
    # No reply is due in round 0, where a recall of 0 means none.
    recalls, due = world.board.recalls, max(now, 1)
    count = 0
    for segment in range(len(rules.starts) - 1):
        pulse = rules.pulse[now, segment]
        for account in range(
            np.uint64(rules.starts[segment]), np.uint64(rules.starts[segment + 1])
        ):
            active[np.uint64(count)] = account
            wakes = uniform(keyed(accounts.keys[account], now)) < pulse * accounts.habits[account]
            count += wakes | (recalls[account] == due)
    for principal in range(rules.crowd, rules.crowd if world.cast.live else len(accounts.keys)):
        active[count] = principal
        count += 1
    world.tally.visits[now] = count
    return count
