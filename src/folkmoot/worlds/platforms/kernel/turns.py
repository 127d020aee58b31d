"""The turns of live principals, taken between rounds: they read, and later they move."""

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.compiled import kernel
from folkmoot.core.draws import keyed
from folkmoot.worlds.platforms.kernel.feed import Visit, look_up, read_feed, score, sit
from folkmoot.worlds.platforms.kernel.moves import note, publish
from folkmoot.worlds.platforms.kernel.principals import shelve
from folkmoot.worlds.platforms.kernel.state import (
    FOLLOW,
    MUTE,
    NOBODY,
    QUOTE,
    SEARCH,
    Records,
    World,
)
from folkmoot.worlds.platforms.kernel.visit import retie


@kernel
def read_feeds(world: World, visits: Records, feeds: NDArray[np.int64]) -> None:
    """Fills a row of `feeds` with the slots read in each visit. The move SEARCH reads trends."""
    for index in range(len(visits)):
        wanted = visits[index]
        account, now = np.int64(wanted.actor), np.int64(wanted.round)
        key = keyed(keyed(world.accounts.keys[account], now), wanted.platform)
        visit = Visit(account, now, np.int64(wanted.platform), key)  # type: ignore[arg-type]
        seat = index % len(world.desk.seats)
        sit(world, seat, visit, wanted.move == SEARCH, NOBODY)
        look_up(world, seat)
        score(world, seat)
        for place in range(read_feed(world, seat)):
            feeds[index, place] = world.desk.feed[place]


@kernel
def make_moves(world: World, orders: Records, now: int) -> None:
    """Puts the moves on the desk and publishes them together. Each principal has one at most."""
    for index in range(len(orders)):
        order = orders[index]
        key = keyed(world.accounts.keys[order.actor], now)
        visit = Visit(order.actor, now, order.platform, key)
        row = note(world, index, visit, order.move, order.target_slot)
        if order.narrative != NOBODY:
            row.narrative, row.line = order.narrative, order.line
        if order.move <= QUOTE:
            shelve(world, row, key)
        elif order.move in (FOLLOW, MUTE):
            retie(world, visit, world.board.bodies[order.target_slot].author, order.move)
    publish(world, 0, len(orders), now)
