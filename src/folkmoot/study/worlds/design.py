"""From a checked config and what is to vary, to the arms of a study."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, product
from math import prod

from folkmoot.core.errors import InputError
from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases
from folkmoot.study.stopping import check_until
from folkmoot.study.worlds.expecting import expected_in
from folkmoot.study.worlds.plan import BASELINE, Parameter, Plan, PlannedArm
from folkmoot.study.worlds.sweeps import MOST_POINTS
from folkmoot.worlds.modules.config.credentials import refuse_secrets, without_secrets
from folkmoot.worlds.modules.config.experiment import Experiment
from folkmoot.worlds.modules.config.rehearsal import starting_faults
from folkmoot.worlds.modules.config.steps import RunStep, Step, StepsConfig
from folkmoot.worlds.modules.registry.entries import CustomFile, Entry
from folkmoot.worlds.platforms.scenario import Until

_ARM_NAME = re.compile(r"\w[\w-]{0,79}")
_MOST_TOLD = 8


@dataclass(frozen=True)
class Design:
    plan: Plan
    experiments: dict[str, Experiment]
    """By arm."""


@dataclass(frozen=True)
class Changes:
    """Keys and values as they are typed."""

    settings: Mapping[str, str]
    arms: Mapping[str, Mapping[str, str]]
    sweep: Mapping[str, Sequence[str]]


def stretched(schedule: StepsConfig, steps: int) -> StepsConfig:
    """With this many steps in all, shared in proportion, so that each question keeps its place."""
    runs = [step for step in schedule.steps if isinstance(step, RunStep)]
    if not runs:
        kept = [*StepsConfig.plain(steps).steps, *schedule.steps]
        return schedule.model_copy(update={"steps": kept})
    ends = [round(steps * end / schedule.length) for end in accumulate(r.num_steps for r in runs)]
    lengths = (end - start for start, end in zip([0, *ends], ends, strict=False))
    scaled: list[Step] = []
    for step in schedule.steps:
        if not isinstance(step, RunStep):
            scaled.append(step)
        elif length := next(lengths):
            scaled.append(step.model_copy(update={"num_steps": length}))
    return schedule.model_copy(update={"steps": scaled})


def design(
    written: Experiment,
    changes: Changes,
    *,
    seed: int,
    repeats: int,
    until: Until | None = None,
    model: str,
    language: Language,
    shown: Sequence[str],
) -> Design:
    """Every value is checked here, before anything runs."""
    assert written.steps is not None
    _check(written, changes)
    check_until(until, repeats, compares=bool(changes.arms or changes.sweep))
    baseline = written.with_values(changes.settings)
    named = {BASELINE: {}, **{name: dict(values) for name, values in changes.arms.items()}}
    arms = [PlannedArm(name=name, base=name, changes=own, point={}) for name, own in named.items()]
    for base, *values in product(named, *changes.sweep.values()) if changes.sweep else ():
        point = dict(zip(changes.sweep, values, strict=True))
        words = [*([base] if base != BASELINE else []), *(f"{k}={v}" for k, v in point.items())]
        arms.append(PlannedArm(name=", ".join(words), base=base, changes=named[base], point=point))
    experiments = {arm.name: baseline.with_values(arm.changes | arm.point) for arm in arms}
    for experiment in experiments.values():
        for module in (*experiment.envs, *experiment.agents):
            refuse_secrets(module.type, module.kwargs)
    plan = Plan(
        language=language,
        model=model,
        seed=seed,
        repeats=repeats,
        until=until,
        cap=repeats if until else None,
        steps=written.steps.length,
        worlds=[env.class_name for env in baseline.envs],
        title=written.title or _title(baseline, language),
        expected=expected_in(written, experiments),
        agents=Counter(agent.type for agent in baseline.agents),
        settings=dict(changes.settings),
        sweep={key: list(values) for key, values in changes.sweep.items()},
        arms=arms,
        shown=list(shown),
        parameters=[
            Parameter(
                module=env.type,
                name=each.name,
                value=without_secrets(each.value, each.name),  # A default may be one.
                origin=each.origin,
            )
            for env in baseline.envs
            for each in env.values()
        ],
        is_self_contained=model in ("none", "mock")
        and not any(isinstance(m.entry.home, CustomFile) for m in (*written.envs, *written.agents)),
        config=baseline.as_file(),
        schedule=written.steps.model_dump(mode="json"),
    )
    return Design(plan, experiments)


def _title(experiment: Experiment, language: Language) -> str:
    """The worlds' names, in plain words: `FleaMarketEnv` is "Flea market"."""
    names = load_phrases(__package__, language)

    def name_of(entry: Entry) -> str:
        words = re.sub(r"_env(ironment)?$", "", entry.type).replace("_", " ")
        return names.get(f"world.{entry.type}") or words.capitalize()

    return " + ".join(name_of(env.entry) for env in experiment.envs)


def check_arms(planned: Design) -> None:
    """Makes and starts the modules of each arm, so that one that refuses a value stops no run."""
    changed = {
        arm.name: planned.experiments[arm.name]
        for arm in planned.plan.arms
        if planned.plan.settings or arm.changes or arm.point
    }
    refusing: dict[str, list[str]] = {}
    for name, causes in zip(changed, starting_faults(list(changed.values())), strict=False):
        for cause in causes:
            refusing.setdefault(cause, []).append(name)
    told = [f"{_arms(names)}: {cause}" for cause, names in refusing.items()]
    if told:
        raise InputError("\n".join([*told[:_MOST_TOLD], "Nothing was run."]))


def _arms(names: Sequence[str]) -> str:
    if names[0] == BASELINE:
        return "With the values that you set"
    return f"In the arm {names[0]}" + (f" (and {len(names) - 1} more)" if names[1:] else "")


def _check(written: Experiment, changes: Changes) -> None:
    if len(changes.sweep) > 2:
        raise InputError(
            f"{len(changes.sweep)} keys are swept, and a chart can show two. Sweep two, and vary "
            "the other in arms."
        )
    points = prod(map(len, changes.sweep.values())) * (len(changes.arms) + 1)
    if points > MOST_POINTS:
        raise InputError(f"The sweep has {points} points. Keep it to {MOST_POINTS}.")
    for name, own in changes.arms.items():
        if name.casefold() == BASELINE:
            raise InputError("The baseline is the config itself. Give this arm another name.")
        if not _ARM_NAME.fullmatch(name):
            raise InputError(f"{name!r} cannot name an arm. Use letters, digits, _ and -.")
        if not own:
            raise InputError(f"The arm {name} changes nothing. Give it a KEY=VALUE.")
    for keys in (
        changes.settings,
        *([*own, *changes.sweep] for own in [{}, *changes.arms.values()]),
    ):
        for key, times in Counter(map(written.full_name, keys)).items():
            if times > 1:
                raise InputError(f"{key} is given two values for the same runs. Leave out one.")
