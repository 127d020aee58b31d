"""Measures taken inside Folkmoot, by the processor's clock. Prints a JSON list of the passes.

python probes.py step|full_step|logging PEOPLE PASSES
"""

import json
import sys
import time
from pathlib import Path

import numpy as np

from folkmoot.study.actions import write_log
from folkmoot.worlds.platforms.run import Run, run_once
from folkmoot.worlds.platforms.scenario_file import adjust, load_scenario

SCENARIO = Path(__file__).parents[2] / "examples/hand_written/scenario.toml"
FOLLOWS = 20


def step(scenario, prepare=lambda run: None):
    run = Run(scenario, 0)
    prepare(run)
    started = time.process_time()
    run.play_until(scenario.size.rounds)
    seconds = time.process_time() - started
    accounts, crowd = run.world.accounts, scenario.size.crowd
    steps = run.outcome().agent_steps
    return {
        "seconds": seconds,
        "rate": steps / seconds,
        "follows": np.count_nonzero(accounts.follows[:crowd] < crowd) / crowd,
        "read": int(accounts.readings[:crowd].sum()) / steps,
    }


def full_step(scenario):
    return step(scenario, _as_in_the_reference)


def _as_in_the_reference(run):
    """Twenty follows from anywhere in the crowd, and no other talk to crowd the matter out."""
    crowd, random = run.scenario.size.crowd, np.random.default_rng(0)
    fame = 1 + random.pareto(1.5, crowd)
    followed = random.choice(crowd, (crowd, FOLLOWS), p=fame / fame.sum())
    run.world.accounts.follows[:crowd] = followed
    run.world = run.world._replace(rules=run.world.rules._replace(chatter=-10.0))


def logging(scenario):
    started = time.process_time()
    run_once(scenario, 0)
    plain = time.process_time()
    log = run_once(scenario, 0, log=True).log
    kept = time.process_time()
    run = Run(scenario, 0, log=True)
    write_log(Path("log.parquet"), run, "baseline")
    run.outcome()
    return {
        "plain": plain - started,
        "kept": kept - plain,
        "written": time.process_time() - kept,
        "rows": len(log.move),
    }


if __name__ == "__main__":
    name, people, passes = sys.argv[1:]
    measure = {"step": step, "full_step": full_step, "logging": logging}[name]
    example = load_scenario(SCENARIO)
    measure(adjust(example, {"crowd": 100}, {}))  # Compiles and imports, off the clock.
    sized = adjust(example, {"crowd": int(people)}, {})
    print(json.dumps([measure(sized) for _ in range(int(passes))]))
