"""Scratch space for a run, and the threads that share a round, each at a desk of its own."""

from concurrent.futures import Executor
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.kernel.feed import PICKS, SEATS
from folkmoot.worlds.platforms.kernel.rounds import Share, play_share
from folkmoot.worlds.platforms.kernel.state import MOVE, READING, SEAT, Board, Desk, Records, World
from folkmoot.worlds.platforms.placement import apart

_MOST_MOVES = c.ATTENTION + 2
"""In one visit: a search, a reaction to each post, and a post."""
_SPARE = 2**14
"""Moves that may pile up before the log takes them. So many are still in the processor's cache."""
_STRETCHES = 4
"""For each thread. Segments keep different hours, so one stretch each would leave threads idle."""
_TALLIED = ("camps", "reached", "visits", "principal_views", "moves")
"""What a visit adds to."""


def empty_desk(board: Board, accounts: int, cues: int) -> Desk:
    # Pages that are never written cost nothing.
    return _desk(board, accounts, np.empty(accounts * _MOST_MOVES + cues + _SPARE, MOVE))


class _Stretch(NamedTuple):
    share: Share
    desk: Desk
    counts: dict[str, NDArray[np.int64]]


class Crew:
    """Plays rounds with the crowd cut into stretches, to the very result that one thread gives.

    A visit changes nobody but the visitor. Its moves wait, and are published in the order of the
    people. The tallies are whole numbers, so their sums depend on no order.
    """

    def __init__(self, world: World, threads: int) -> None:
        bounds = np.linspace(0, world.rules.crowd, _STRETCHES * threads + 1).astype(int).tolist()
        self._stretches = [
            _Stretch(
                Share(False, start, stop, False),
                _desk(world.board, stop - start, world.desk.moves[start * _MOST_MOVES :]),
                {name: apart(getattr(world.tally, name).shape, np.int64) for name in _TALLIED},
            )
            for start, stop in pairwise(bounds)
        ]

    def open(self, world: World, now: int) -> int:
        """Follows the round's cues, and returns the number of moves on the desk."""
        return play_share(world, now, now + 1, True, Share(True, 0, 0, False))[1]

    def finish(self, world: World, now: int, threads: Executor) -> int:
        """The rest of the round. Its moves take the place of the cues on the desk."""

        def visit(stretch: _Stretch) -> int:
            own = world._replace(desk=stretch.desk, tally=world.tally._replace(**stretch.counts))
            return play_share(own, now, now + 1, True, stretch.share)[1]

        gathered, rows = 0, {"camps": now + 1, "reached": now + 1, "visits": now}
        for stretch, count in zip(
            self._stretches, threads.map(visit, self._stretches), strict=True
        ):
            # Its moves slide down over those of the stretches before it, which have finished.
            copy_rows(stretch.desk.moves[:count], world.desk.moves[gathered:])
            gathered += count
            for name, counts in stretch.counts.items():
                row = rows.get(name, slice(None))
                getattr(world.tally, name)[row] += counts[row]
                counts[row] = 0
        principals = Share(False, world.rules.crowd, len(world.accounts.keys), True, gathered)
        return play_share(world, now, now + 1, True, principals)[1]


def copy_rows(source: NDArray[Any], target: NDArray[Any]) -> None:
    """To the start of `target`. NumPy would copy records field by field, and bytes all at once."""
    target[: len(source)].view(np.uint8)[:] = source.view(np.uint8)


def _desk(board: Board, accounts: int, moves: Records) -> Desk:
    shelved = int(board.shelves[-1] - board.shelves[0])
    return Desk(
        active=np.empty(accounts, np.uint32),
        seats=apart((SEATS,), SEAT),
        order=apart((SEATS,), np.uint8),
        picks=apart((SEATS, PICKS), np.uint32),
        marks=apart((SEATS, PICKS), np.uint16),
        scores=apart((SEATS, PICKS), np.int32),
        candidates=apart((SEATS, PICKS + shelved), np.int64),
        feed=apart((SEATS * c.ATTENTION,), READING),
        moves=moves,
        spare=_SPARE,
    )
