"""One run of a scenario: the same scenario and repeat always give the same outcome."""

import time

import numpy as np

from folkmoot.worlds.platforms.kernel.rounds import play_rounds
from folkmoot.worlds.platforms.kernel.state import IDLE, NOBODY, Records
from folkmoot.worlds.platforms.outcome import ActionLog, Outcome
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.staging import Stage, stage

ENGINE_VERSION = 1
"""Raised with any change to the numbers that a seed gives."""

_LOGGED = ("round", "actor", "platform", "move", "item", "target", "narrative", "line")


def run_once(scenario: Scenario, repeat: int, log: bool = False) -> Outcome:
    staged, log = stage(scenario, repeat), bool(log)
    world, rounds = staged.world, scenario.size.rounds
    play_rounds(world, 0, 0, log)  # Compiles, off the clock.

    started = time.perf_counter()
    now, pages = 0, []
    while now < rounds:
        now, count = play_rounds(world, now, rounds, log)
        if log:
            pages.append({name: world.desk.moves[name][:count].copy() for name in _LOGGED})
    seconds = time.perf_counter() - started

    tally, crowd = world.tally, scenario.size.crowd
    sizes = np.diff(world.rules.starts)
    against, _, in_favour = tally.camps[-1].sum(axis=0)
    return Outcome(
        repeat=repeat,
        metrics={
            "reach": float(tally.reached[-1] / crowd),
            "support": float(in_favour / crowd),
            "opposition": float(against / crowd),
            "polarisation": float(world.accounts.people["opinion"][:crowd].std()),
            "actions": float(tally.moves[:, :IDLE].sum()),
        },
        assumptions=staged.assumptions.named(scenario),
        segment_sizes=sizes,
        support=tally.camps[:, :, 2] / sizes,
        opposition=tally.camps[:, :, 0] / sizes,
        reach=tally.reached / crowd,
        narrative_reach=np.count_nonzero(world.accounts.readings[:crowd], axis=0) / crowd,
        narrative_carriers=tally.carriers,
        narrative_crossings=tally.crossings,
        principal_posts=tally.principal_posts,
        principal_views=tally.principal_views,
        moves=tally.moves,
        agent_steps=int(tally.visits.sum()),
        seconds=seconds,
        log=_action_log(staged, pages) if log else None,
    )


def _action_log(staged: Stage, pages: list[dict[str, Records]]) -> ActionLog:
    columns = {name: np.concatenate([page[name] for page in pages]) for name in _LOGGED}
    actors, world = columns["actor"], staged.world
    in_crowd = (actors != NOBODY) & (actors < world.rules.crowd)
    segments = np.where(in_crowd, world.accounts.people["segment"][actors], np.int16(NOBODY))
    return ActionLog(**columns, segment=segments, lines=staged.lines)
