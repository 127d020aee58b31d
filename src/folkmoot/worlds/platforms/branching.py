"""The arms of one repeat, with their people, their network and their common rounds made once."""

from collections.abc import Sequence

from folkmoot.worlds.platforms.minds.standard import Setting
from folkmoot.worlds.platforms.outcome import Outcome
from folkmoot.worlds.platforms.run import Run
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.staging import restage, stage

_TABLES = ("narratives", "posts", "events", "changes")
_OF_AN_ARM = {*_TABLES, "secrets", "promises"}


def run_arms(
    baseline: Scenario, arms: Sequence[Scenario], repeat: int, threads: int = 1
) -> list[Outcome]:
    """What `run_once` gives for each of these, which come from `arm_scenarios`.

    The baseline is played, and each arm branches from a copy of it, so two runs are in memory.
    """
    staged = stage(baseline, repeat, threads=threads, arms=arms)
    trunk, rounds = Run(baseline, repeat, threads=threads, staged=staged), baseline.size.rounds

    def branch(arm: Scenario) -> Outcome:
        staged = restage(arm, repeat, trunk.world, trunk.now)
        run = Run(arm, repeat, threads=threads, staged=staged)
        run.play_until(rounds)
        return run.outcome()

    branches = [(parting(baseline, arm), at) for at, arm in enumerate(arms) if arm != baseline]
    outcomes = {}
    for now, at in sorted(branches):
        trunk.play_until(now)
        outcomes[at] = branch(arms[at])
    if len(outcomes) < len(arms):
        trunk.play_until(rounds)
    return [outcomes.get(at) or trunk.outcome() for at in range(len(arms))]


def parting(baseline: Scenario, arm: Scenario) -> int:
    """A round before which the arm's run is surely the baseline's."""
    for name, value in baseline:
        if name not in _OF_AN_ARM and getattr(arm, name) != value:
            raise ValueError(f"an arm cannot have {name} of its own")
    # What is known of secrets and promises lies outside the world, and is not copied.
    if arm.secrets or arm.promises or Setting.of(arm) != Setting.of(baseline):
        return 0
    added = {}
    for name in _TABLES:
        common, rows = getattr(baseline, name), getattr(arm, name)
        if rows[: len(common)] != common:
            return 0
        added[name] = rows[len(common) :]
    narratives = added.pop("narratives")
    new = {narrative.id for narrative in narratives}
    if any(each.familiar and each.prompted_by not in new for each in narratives):
        return 0  # Someone may think of it unprompted.
    return min([baseline.size.rounds, *(row.round for rows in added.values() for row in rows)])
