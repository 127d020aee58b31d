"""Moves wait on the desk, and reach the board together. So nobody's turn comes first."""

import math

import numpy as np

from folkmoot.core.compiled import part, prefetch
from folkmoot.core.draws import below, keyed, uniform
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.feed import Visit, ignores
from folkmoot.worlds.platforms.kernel.state import (
    DISLIKE,
    LIKE,
    MICROBLOG,
    NO_ITEM,
    NOBODY,
    QUOTE,
    REPLY,
    REPOST,
    Board,
    Record,
    World,
)

ACCOUNT_BITS = 25
"""The id of a crowd member's post is its round, then this many bits for its author."""
NAMED = 1 << 52
"""Set in the hashed id of a principal's post or of news. Ids stay exact as JSON numbers."""
_MOST_REPLIES = 2**16 - 1
_AHEAD = 12
"""Rows by which a post is sent for before it is needed."""
_POPULARITY = np.array([math.log(1 + v) / math.log(1 + c.POPULAR) for v in range(c.POPULAR + 1)])


@part
def note(world: World, count: int, visit: Visit, move: int, target_slot: int) -> Record:
    """Fills in row `count` of the desk, as for a move that writes nothing."""
    row = world.desk.moves[count]
    row.actor, row.platform, row.move = visit.account, visit.platform, move
    row.round = visit.round
    row.item = row.slot = row.line = row.target = row.narrative = NOBODY
    row.target_slot = target_slot
    if target_slot != NOBODY:
        row.target = world.board.bodies[target_slot].item
        row.target_platform = world.board.bodies[target_slot].platform
        row.target_points = world.board.cards[target_slot].points
        row.narrative = world.board.cards[target_slot].narrative
    return row


@part
def publish(world: World, first: int, last: int, now: int) -> None:
    moves, board = world.desk.moves, world.board
    # Reactions come first, while every target is still in its slot.
    for index in range(first, last):
        _expect_post(board, moves[min(index + _AHEAD, last - 1)].target_slot)
        row = moves[index]
        world.tally.moves[row.platform, row.move] += 1
        if row.target_slot != NOBODY and row.move <= DISLIKE:
            _count_reaction(world, row)
    for index in range(first, last):
        ahead = moves[min(index + _AHEAD, last - 1)]
        _expect_post(board, ahead.target_slot * (ahead.move == REPLY))
        row = moves[index]
        if row.move == REPLY:
            _place_reply(world, row)
            _thread(world, row, now)
            _tell(world, row, now)
    for index in range(first, last):
        ahead = moves[min(index + _AHEAD, last - 1)]
        _expect_post(board, ahead.slot)
        prefetch(world.accounts.keys, ahead.actor)
        prefetch(world.accounts.people, ahead.actor + 1)
        row = moves[index]
        if row.move <= QUOTE:
            put_up(world, row, now)


@part
def _expect_post(board: Board, slot: int) -> None:
    prefetch(board.cards, slot)
    prefetch(board.bodies, slot)


@part
def standing(votes: float, trending: int, popularity_weight: float) -> float:
    """What its votes and trending add to a post's score."""
    counted = min(votes, c.POPULAR)
    if counted == int(counted):
        popularity: float = _POPULARITY[int(counted)]
    else:
        popularity = math.log(1 + counted) / math.log(1 + c.POPULAR)
    return popularity_weight * popularity + c.TREND_BONUS * trending


@part
def _count_reaction(world: World, row: Record) -> None:
    rules, board = world.rules, world.board
    body, card = board.bodies[row.target_slot], board.cards[row.target_slot]
    body.reactions += 1
    if row.move == DISLIKE:
        body.votes -= 1
    elif row.move == LIKE or body.platform == MICROBLOG:
        body.votes += 1
    # A principal's audience is a share of the crowd, so its counts are too.
    scale = c.REFERENCE_CROWD / rules.crowd if row.target_slot > 3 * rules.crowd else 1.0
    card.trending |= body.reactions * scale >= rules.viral_threshold
    earned = c.POINTS * standing(max(0, body.votes) * scale, card.trending, rules.popularity_weight)
    card.points = max(int(earned), body.head_start)

    if row.platform != body.platform:
        world.tally.crossings[row.narrative] += 1
    is_reply = 2 * rules.crowd <= row.target_slot < 3 * rules.crowd
    if row.move != DISLIKE and row.actor < rules.crowd and not is_reply:
        bookmark = board.bookmarks[body.platform, row.actor]
        bookmark.slot, bookmark.round = row.target_slot, card.round


@part
def _place_reply(world: World, row: Record) -> None:
    """A reply pushes out the crowd's oldest, so its author's earlier ones stay to be answered."""
    crowd = world.rules.crowd
    if row.actor < crowd:
        row.slot = 2 * crowd + world.board.replied[0] % crowd
        world.board.replied[0] += 1


@part
def _tell(world: World, row: Record, now: int) -> None:
    """An author heeds the first reply to a post, the second half the time, and so on."""
    board, body = world.board, world.board.bodies[row.target_slot]
    author = body.author
    if not 0 <= author < world.rules.crowd or ignores(world.accounts, author, row.actor):
        return
    body.replies = min(body.replies + 1, _MOST_REPLIES)
    key = keyed(world.accounts.keys[author], ~row.item)
    if uniform(key) * body.replies < 1:
        board.notices[author].slot, board.notices[author].round = row.slot, now
        delay = world.rules.delays[row.platform, below(keyed(key, 0), c.QUANTILES)]
        board.recalls[author] = now + delay


@part
def _thread(world: World, row: Record, now: int) -> None:
    """A reply takes the place under its target, unless the one there is well liked.

    A principal's reply always takes it.
    """
    bodies = world.board.bodies
    body = bodies[row.target_slot]
    holder = bodies[body.reply]
    if row.item >= NAMED:
        wins = True
    elif holder.item == body.reply_item:
        wins = holder.votes < c.THREAD_HOLD
    elif body.reply_item >> ACCOUNT_BITS == now:
        # Among the replies of one round a hash decides, and not the order of the segments.
        wins = keyed(np.uint64(0), row.item) > keyed(np.uint64(0), body.reply_item)
    else:
        wins = True
    if wins:
        body.reply, body.reply_item = row.slot, row.item


@part
def put_up(world: World, row: Record, now: int) -> None:
    board, crowd = world.board, world.rules.crowd
    body, card = board.bodies[row.slot], board.cards[row.slot]
    body.head_start = row.target_points if row.move == REPOST else 0
    body.original, body.original_item = 0, NO_ITEM
    if row.move == REPOST and row.platform == MICROBLOG and row.target_platform == MICROBLOG:
        body.original, body.original_item = row.target_slot, row.target
    body.item, body.author, body.platform = row.item, row.actor, row.platform
    body.reply, body.reply_item, body.votes, body.reactions = 0, NO_ITEM, 0, 0
    body.opened, body.pull, body.replies = now + 1, c.QUANTILES, 0
    card.round, card.narrative, card.points = now, row.narrative, body.head_start
    card.salt, card.trending = below(keyed(np.uint64(1), row.item), 256), row.actor == NOBODY

    if row.actor >= crowd:
        world.tally.principal_posts[row.actor - crowd, row.narrative] += 1
    elif row.actor != NOBODY:
        body.pull = below(keyed(world.accounts.keys[row.actor], row.item), c.QUANTILES)
        world.tally.carriers[row.narrative, world.accounts.people[row.actor].segment] += 1
        if row.move != REPOST:
            world.accounts.people[row.actor].has_posted = True
        if row.move != REPLY and body.original_item == NO_ITEM:
            bookmark = board.bookmarks[row.platform, row.actor]
            bookmark.slot, bookmark.round = row.slot, now
