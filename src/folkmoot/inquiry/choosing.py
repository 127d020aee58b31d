"""The arm, run and round that a question is about."""

from folkmoot.core.errors import InputError
from folkmoot.core.text import fold
from folkmoot.inquiry.naming import SILENCE
from folkmoot.study.runs import Runs, Study
from folkmoot.study.sensitivity import notable_runs
from folkmoot.worlds.platforms.arms import BASELINE


def choose_arm(study: Study, arm: str | None) -> Runs:
    """By its name in any case, or else the baseline, which also goes by the report's words."""
    wanted = BASELINE if arm is None else arm
    folded = {name.casefold(): runs for name, runs in study.arms.items()}
    runs = study.arms.get(wanted) or folded.get(wanted.casefold())
    if runs is None and fold(wanted) in SILENCE.split("|"):
        runs = study.arms[BASELINE]
    if runs is None:
        raise InputError(f"This study has no arm {arm!r}. Give one of: {', '.join(study.arms)}.")
    return runs


def choose_repeat(runs: Runs, run: int | None) -> int:
    """The run asked for, or else the typical one."""
    if run is None:
        return notable_runs(runs)["typical"]
    return _within("run", run, len(runs.outcomes) - 1)


def choose_rounds(runs: Runs, rounds: int | None) -> int:
    """How many have been played: by default, all."""
    last = runs.scenario.size.rounds
    return last if rounds is None else _within("round", rounds, last)


def _within(what: str, value: int, most: int) -> int:
    if not 0 <= value <= most:
        raise InputError(f"This study has no {what} {value}. Give 0 to {most}.")
    return value
