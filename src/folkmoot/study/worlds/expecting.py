"""The arms in which each of a config's expectations should hold."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from folkmoot.study.worlds.plan import BASELINE, Expected
from folkmoot.study.worlds.sweeps import as_text
from folkmoot.worlds.modules.config.experiment import Experiment, classes_of
from folkmoot.worlds.modules.config.shapes import Expectation

_Values = dict[tuple[str, int | None, str], Any]
"""By the module's type, the agent's id and the parameter's name."""


def expected_in(written: Experiment, arms: Mapping[str, Experiment]) -> list[Expected]:
    """A line for each expectation and each arm that fits it, or one line to say that none does."""
    values_in = cache(lambda arm: _values(arms[arm]))

    def fitting(expectation: Expectation) -> list[str]:
        if not expectation.where:
            return [name for name in arms if _is_named(name, expectation.arm or BASELINE)]
        wanted = _values(written.with_values(expectation.where), "option")
        # A sweep's point may repeat the baseline, and has the more telling name.
        distinct = {
            repr(values_in(name)): name
            for name in arms
            if not expectation.arm or _is_named(name, expectation.arm)
            if all(values_in(name).get(key) == value for key, value in wanted.items())
        }
        return list(distinct.values())

    return [
        Expected(
            metric=each.metric,
            arm=name,
            is_run=bool(found),
            low=each.ends[0],
            high=each.ends[1],
            source=each.source,
        )
        for each in written.expected
        for found in [fitting(each)]
        for name in found or [_asked_for(each)]
    ]


def _values(experiment: Experiment, origin: str | None = None) -> _Values:
    classes = classes_of(modules := (*experiment.envs, *experiment.agents))
    return {
        (module.type, module.agent_id, each.name): each.value
        for module in modules
        for each in module.values(classes[module.entry])
        if origin in (None, each.origin)
    }


def _is_named(arm: str, written: str) -> bool:
    """The parts of a point's name may come in any order, with any spaces."""
    first, second = (set("".join(name.split()).split(",")) for name in (arm, written))
    return first == second


def _asked_for(expectation: Expectation) -> str:
    values = (f"{key}={as_text(value)}" for key, value in expectation.where.items())
    return ", ".join(filter(None, [expectation.arm, *values]))
