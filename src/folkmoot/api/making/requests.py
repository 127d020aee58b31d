"""The options that change a study where it lies. The others would make it another study."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pydantic import BaseModel

from folkmoot.api.making.variants import Fields, with_arms
from folkmoot.casting.response.history import History
from folkmoot.casting.revision.segment_table import Row
from folkmoot.casting.revision.segments import with_rows
from folkmoot.core.errors import InputError
from folkmoot.study.folder import SCENARIO
from folkmoot.worlds.platforms.scenario import Network, Observed, PastTests, Priors, Scenario, Until
from folkmoot.worlds.platforms.scenario_file import adjust


class Request(BaseModel, frozen=True):
    arms: dict[str, Fields] = {}
    drop: tuple[str, ...] = ()
    repeats: int | None = None
    until: Until | Literal["cap"] | None = None
    """`cap` asks for every repeat, whatever was asked before."""
    segments: tuple[Row, ...] = ()
    network: Network | None = None
    priors: Priors | None = None
    observed: Observed | None = None
    past_tests: History | None = None

    def beyond(self, done: "Request", scenario: Scenario) -> "Request":
        """What is left to do to the scenario, once all that was asked before is taken away."""
        present, arms = {arm.name for arm in scenario.arms}, {}
        for name, fields in self.arms.items():
            before = done.arms.get(name, {})
            if new := {key: value for key, value in fields.items() if value != before.get(key)}:
                arms[name] = new if name in present else before | fields
        gone = {*done.drop, *done.arms.keys() - present}
        return Request(
            arms=arms,
            drop=tuple(name for name in self.drop if name not in gone),
            repeats=None if self.repeats == done.repeats else self.repeats,
            until=None if self.until == (done.until or "cap") else self.until,
            segments=() if self.segments == done.segments else self.segments,
            network=None if self.network == done.network else self.network,
            priors=None if self.priors == done.priors else self.priors,
            observed=None if self.observed == done.observed else self.observed,
            past_tests=None if self.past_tests == done.past_tests else self.past_tests,
        )

    def speakers(self, new: "Request", scenario: Scenario) -> dict[str, str]:
        """By arm, the speakers that it names anew, or for an arm that has none."""
        return {
            arm.name: self.arms[arm.name]["speaker"]
            for arm in scenario.arms
            if "speaker" in (new if arm.speaker else self).arms.get(arm.name, {})
        }

    def after(self, done: "Request") -> "Request":
        """The sum of both: what is not named again stays."""
        kept = {name: fields for name, fields in done.arms.items() if name not in self.drop}
        return Request(
            arms=kept | {name: kept.get(name, {}) | new for name, new in self.arms.items()},
            drop=tuple(n for n in dict.fromkeys(done.drop + self.drop) if n not in self.arms),
            repeats=self.repeats or done.repeats,
            until=None if self.until == "cap" else self.until or done.until,
            segments=self.segments or done.segments,
            network=self.network or done.network,
            priors=self.priors or done.priors,
            observed=self.observed or done.observed,
            past_tests=self.past_tests or done.past_tests,
        )


def carry_out(request: Request, edited: Scenario, last: Scenario | None) -> Scenario:
    """The scenario with these options in it, unless they would undo an edit made since `last`."""
    scenario = with_arms(edited, request.arms, request.drop)
    if request.repeats:
        scenario = adjust(scenario, {"repeats": request.repeats}, {})
    if request.until:
        until = None if request.until == "cap" else request.until
        scenario = adjust(scenario, {"until": until}, {})
    if request.segments:
        scenario = with_rows(scenario, request.segments)
    if request.network:
        scenario = scenario.model_copy(update={"network": request.network})
    if request.priors:
        scenario = scenario.model_copy(update={"priors": request.priors})
    if request.observed:
        scenario = scenario.model_copy(update={"observed": request.observed})
    if request.past_tests:
        scenario = scenario.model_copy(update={"past_tests": record_of(request.past_tests)})
    if last is not None:
        before, now, after = (dict(_values(each.model_dump())) for each in (last, edited, scenario))
        dropped = tuple(f'arms["{name}"]' for name in request.drop)
        for place, value in now.items():
            if before.get(place) != value != after.get(place) and not place.startswith(dropped):
                raise InputError(
                    f"These options would overwrite your edit to {place} in {SCENARIO}, which "
                    "has not been run. Run it without them first, or undo the edit."
                )
    return scenario


def record_of(past: History) -> PastTests:
    return PastTests(name=past.name, tests=len(past.tests), digest=past.digest)


def _values(table: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _values(value, f"{path}{key}.")
        elif key in ("arms", "segments"):
            for entry in value:
                yield from _values(entry, f'{key}["{entry.get("id", entry["name"])}"].')
        else:
            yield f"{path}{key}", value
