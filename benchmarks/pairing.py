"""What the comparison of arms is worth: false winners, coverage, power, and the gain of pairing.

    python benchmarks/pairing.py [--trials 200] [--crowd 200] [--rounds 12]

Each trial is a whole study of the hand-written example under its own seed. The equal drafts have
one appraisal and different words, so they are equal in expectation and differ in every run.
Exits with 1 if a false winner is named significantly more often than 5%.
"""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import stats

from folkmoot.study.contrasts import FALSE_ALARM, contrast
from folkmoot.study.estimates import estimate
from folkmoot.study.ranking import rank, rank_by_segment
from folkmoot.study.runs import Runs, Study
from folkmoot.worlds.platforms.arms import BASELINE, arm_scenarios
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario import Arm, Scenario, Size, StatementAppraisal
from folkmoot.worlds.platforms.scenario_file import load_scenario

EXAMPLE = Path(__file__).parents[1] / "examples" / "hand_written" / "scenario.toml"
EQUAL = ("a", "b", "c", "d")
APPEALS = dict.fromkeys(EQUAL, 0.4) | {"better": 0.7}
REPEATS = (5, 10, 30)
PAIRS = {"a draft, silence": ("a", BASELINE), "two drafts": ("better", "a")}


def trial(example: Scenario, size: Size) -> Study:
    arms = tuple(
        Arm(
            name=name,
            text=f"Draft {name}.",
            speaker=example.principals[0].id,
            appraisal=StatementAppraisal(appeal={each.id: appeal for each in example.concerns}),
        )
        for name, appeal in APPEALS.items()
    )
    scenario = example.model_copy(update={"arms": arms, "size": size})
    runs = {
        name: Runs(name, name, "", own, tuple(run_once(own, n) for n in range(size.repeats)), 0)
        for name, own in arm_scenarios(scenario).items()
    }
    return Study(scenario, runs)


def part_of(study: Study, names: Sequence[str], repeats: int) -> Study:
    """The study that fewer arms and repeats would have been."""
    size = study.scenario.size.model_copy(update={"repeats": repeats})
    kept = {name: study.arms[name] for name in (BASELINE, *names)}
    return Study(
        study.scenario.model_copy(update={"size": size}),
        {name: replace(runs, outcomes=runs.outcomes[:repeats]) for name, runs in kept.items()},
    )


def winners(studies: Sequence[Study]) -> bool:
    """Prints how often a winner is named, and returns whether the false ones are few enough."""
    print("Winners named, by repeats:".ljust(48), *(f"{n:>6}" for n in REPEATS))
    holds = True

    def line(label: str, counts: Sequence[int]) -> None:
        print(f"  {label:46}", *(f"{count / len(studies):6.1%}" for count in counts))

    for count in (2, 3, 4):
        parts = [[part_of(each, EQUAL[:count], n) for each in studies] for n in REPEATS]
        overall = [sum(rank(each).winner is not None for each in row) for row in parts]
        in_a_group = [
            sum(any(r.winner in EQUAL for r in rank_by_segment(each).values()) for each in row)
            for row in parts
        ]
        line(f"{count} equal drafts", overall)
        line(f"{count} equal drafts, in any segment", in_a_group)
        worst = max(*overall, *in_a_group)
        holds &= stats.binomtest(worst, len(studies), FALSE_ALARM, "greater").pvalue > 0.01
    parts = [[part_of(each, ("a", "better"), n) for each in studies] for n in REPEATS]
    found = [sum(rank(each).winner == "better" for each in row) for row in parts]
    line("a draft with 0.3 more appeal (a true winner)", found)
    return holds


def intervals(studies: Sequence[Study]) -> None:
    """Unpaired runs take one arm from the next trial, and Welch's interval."""
    print("\nNet support, in points. The true difference is the mean over all the trials.")
    print("  between            repeats   true  coverage  paired ±  unpaired ±  narrower")
    for label, (arm, against) in PAIRS.items():
        truth = np.mean([contrast(each, arm, against, "margin").mean for each in studies])
        for repeats in REPEATS:
            parts = [part_of(each, tuple(APPEALS), repeats) for each in studies]
            paired = [contrast(each, arm, against, "margin") for each in parts]
            ours, theirs = (
                np.array([estimate(each.arms[name], "margin").values for each in parts])
                for name in (arm, against)
            )
            test = stats.ttest_ind(ours, np.roll(theirs, 1, axis=0), axis=1, equal_var=False)
            low, high = test.confidence_interval()
            narrow, wide = np.mean([c.high - c.low for c in paired]), np.mean(high - low)
            covered = np.mean([c.low <= truth <= c.high for c in paired])
            print(
                f"  {label:18} {repeats:7} {100 * truth:+6.1f} {covered:9.1%} {50 * narrow:9.1f}"
                f" {50 * wide:11.1f} {wide / narrow:8.1f}x"
            )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for option, default in {"trials": 200, "crowd": 200, "rounds": 12}.items():
        parser.add_argument(f"--{option}", type=int, default=default)
    given = parser.parse_args()
    example = load_scenario(EXAMPLE)
    studies = [
        trial(example, Size(crowd=given.crowd, rounds=given.rounds, repeats=max(REPEATS), seed=n))
        for n in range(given.trials)
    ]
    print(f"{given.trials} trials of {given.crowd} people over {given.rounds} rounds.\n")
    holds = winners(studies)
    intervals(studies)
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
