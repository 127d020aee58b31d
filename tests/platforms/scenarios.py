"""Small variations on the bundled example."""

import dataclasses
from functools import cache
from pathlib import Path

import numpy as np

from folkmoot.worlds.platforms.outcome import MOVES
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_file import adjust, load_scenario

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "hand_written" / "scenario.toml"


@cache
def town(crowd=1500, rounds=48, **settings):
    return adjust(load_scenario(EXAMPLE), {"crowd": crowd, "rounds": rounds}, settings)


def replaced(scenario, **tables):
    return Scenario.model_validate(scenario.model_dump() | tables)


def edited(scenario, section, position, **fields):
    tables = list(scenario.model_dump()[section])
    tables[position] |= fields
    return replaced(scenario, **{section: tables})


def extended(scenario, **additions):
    tables = scenario.model_dump()
    return replaced(scenario, **{name: [*tables[name], new] for name, new in additions.items()})


def runs(scenario, repeats=5, log=False):
    return [run_once(scenario, repeat, log) for repeat in range(repeats)]


def gains(before, after, measure, repeats=5):
    """The paired differences in a metric, or in any function of an outcome."""
    take = measure if callable(measure) else lambda outcome: outcome.metrics[measure]
    pairs = zip(runs(before, repeats), runs(after, repeats), strict=True)
    return np.array([take(second) - take(first) for first, second in pairs])


def numbers(outcome):
    """All that a seed fixes, in a form that compares with ==."""
    return {
        field.name: np.asarray(getattr(outcome, field.name)).tolist()
        for field in dataclasses.fields(outcome)
        if field.name not in ("seconds", "log")
    }


def rows(log):
    """Each move as (round, actor, platform, move, item, target, narrative)."""
    moves = np.array(MOVES)[log.move]
    columns = (log.round, log.actor, log.platform, moves, log.item, log.target, log.narrative)
    return list(zip(*(column.tolist() for column in columns), strict=True))
