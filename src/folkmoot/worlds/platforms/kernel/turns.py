"""The turns of live principals, taken between rounds: they read, and later they move."""

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.compiled import kernel
from folkmoot.core.draws import keyed
from folkmoot.worlds.platforms.kernel.feed import (
    Visit,
    keep_picks,
    offer_shelves,
    read_best,
    score_picks,
    sit,
)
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
    desk = world.desk
    for first in range(0, len(visits), len(desk.seats)):
        seated = min(len(desk.seats), len(visits) - first)
        for at in range(seated):
            wanted = visits[first + at]
            account, now = np.int64(wanted.actor), np.int64(wanted.round)
            key = keyed(keyed(world.accounts.keys[account], now), wanted.platform)
            visit = Visit(account, now, np.int64(wanted.platform), key)  # type: ignore[arg-type]
            sit(world, at, visit, wanted.move == SEARCH, NOBODY)
        score_picks(world, seated)
        keep_picks(world, seated)
        offer_shelves(world, seated)
        for index in range(read_best(world, seated)):
            at = desk.feed[index].seat
            feeds[first + at, index - desk.seats[at].first] = desk.feed[index].slot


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
