"""How far an event's first hours narrow a study, on events that the model itself made.

    python benchmarks/first_hours.py [--hours 6] [--rounds 36] [--repeats 40]

The events are two runs of the bundled scenario: one in ten begins as quietly, or as busily.
"""

import argparse
from pathlib import Path

import numpy as np

from folkmoot.backtest.calibration.first_hours import narrowed
from folkmoot.core.progress import Silent
from folkmoot.worlds.platforms.kernel.state import QUOTE
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario import Observed
from folkmoot.worlds.platforms.scenario_file import adjust, load_scenario

EXAMPLE = Path(__file__).parents[1] / "examples" / "hand_written" / "scenario.toml"


def row(name, outcomes, truth=None):
    cells = []
    for metric, spelled in (("actions", "{:,.0f}"), ("support", "{:.0%}")):
        ends = np.quantile([each.metrics[metric] for each in outcomes], [0.05, 0.95])
        cells.append(" to ".join(map(spelled.format, ends)))
        cells.append(spelled.format(truth.metrics[metric]) if truth else "")
    print(f"| {name} | {' | '.join(cells)} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for option, usual in (("--hours", 6), ("--rounds", 36), ("--repeats", 40)):
        parser.add_argument(option, type=int, default=usual)
    options = parser.parse_args()
    scenario = adjust(load_scenario(EXAMPLE), {"rounds": options.rounds}, {})

    def posts(outcome):
        return np.bincount(outcome.log.round[outcome.log.move <= QUOTE])[: options.hours]

    # Beyond the trials' own repeats, so that no event is among them.
    usual = [run_once(scenario, 1000 + repeat, log=True) for repeat in range(options.repeats)]
    usual.sort(key=lambda outcome: posts(outcome).sum())
    print("| Given | `actions` | The event's | `support` | The event's |\n" + "| --- " * 5 + "|")
    row("nothing", usual)
    tenth = options.repeats // 10
    for name, event in (("a quiet start", usual[tenth - 1]), ("a busy start", usual[-tenth])):
        observed = Observed(minutes=60 * options.hours, posts=tuple(posts(event).tolist()))
        given = narrowed(scenario.model_copy(update={"observed": observed}), Silent())
        row(name, [run_once(given, repeat) for repeat in range(options.repeats)], event)


if __name__ == "__main__":
    main()
