"""New words become narratives in a run that is under way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.keys import content_key
from folkmoot.core.roles.performer import Rating
from folkmoot.worlds.platforms.assumptions import Assumptions
from folkmoot.worlds.platforms.kernel.state import CARD, NOBODY, Rules, World
from folkmoot.worlds.platforms.scenario import Narrative

MOST_NARRATIVES = int(np.iinfo(CARD["narrative"]).max)
_SPARE = 256
"""Columns added to the large tables at a time, so that they are seldom copied."""


def narrative_of(text: str, rating: Rating) -> Narrative:
    """Nobody knows it before they read it. Its id comes from its words, as its draws do."""
    return Narrative(
        id=f"live-{content_key(text)[:12]}",
        name=text,
        text=text,
        stance=rating.stance,
        appeal=dict(rating.appeal),
        familiar=0,
    )


def joined(drawn: Assumptions, added: Assumptions) -> Assumptions:
    return replace(
        drawn,
        appeals=np.hstack([drawn.appeals, added.appeals]),
        relevance=np.hstack([drawn.relevance, added.relevance]),
    )


def grown(world: World, added: Rules) -> World:
    """The world with the narratives of `added` after its own."""
    rules, tally, board = world.rules, world.tally, world.board
    count = len(rules.stances) + len(added.stances)
    board.cards["narrative"][board.bodies["item"] == NOBODY] = count
    rules = rules._replace(
        fit=_beside([rules.fit[..., :-1], added.fit]),
        narrative_keys=_beside([rules.narrative_keys, added.narrative_keys]),
        stances=_beside([rules.stances, added.stances]),
        familiar=_beside([rules.familiar, added.familiar]),
        prompts=_beside([rules.prompts, added.prompts]),
        appeals=_beside([rules.appeals, added.appeals]),
        draws=_beside([rules.draws, added.draws]),
    )
    return world._replace(
        rules=rules,
        accounts=world.accounts._replace(readings=_widened(world.accounts.readings, 1, count)),
        tally=tally._replace(
            carriers=_widened(tally.carriers, 0, count),
            crossings=_widened(tally.crossings, 0, count),
            principal_posts=_widened(tally.principal_posts, 1, count),
        ),
    )


def _beside(tables: Sequence[NDArray[Any]]) -> NDArray[Any]:
    return np.ascontiguousarray(np.concatenate(tables, axis=-1))


def _widened(table: NDArray[Any], axis: int, count: int) -> NDArray[Any]:
    if table.shape[axis] >= count:
        return table
    padding = [(0, 0)] * table.ndim
    padding[axis] = (0, count + _SPARE - table.shape[axis])
    return np.pad(table, padding)
