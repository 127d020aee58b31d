"""What the study of a world runs, as it is frozen in `study.db`."""

from operator import not_
from typing import Literal

from pydantic import Field, JsonValue

from folkmoot.core.language import Language
from folkmoot.study.decision import Frozen
from folkmoot.worlds.platforms.scenario import Until

BASELINE = "baseline"


class Parameter(Frozen):
    module: str
    name: str
    value: JsonValue
    origin: str
    """default, prefill, config or option."""


class PlannedArm(Frozen):
    name: str
    base: str
    """The named arm that this point of a sweep varies; a named arm is its own base."""
    changes: dict[str, str]
    """What the named arm sets, as the user wrote it."""
    point: dict[str, str]
    """The value of each swept key."""


class Expected(Frozen):
    metric: str
    arm: str
    """Its name, or if no arm fits, what the config asks for."""
    is_run: bool
    low: float | None
    high: float | None
    """The same for a single value; `None` where a range has no end."""
    source: str


class Plan(Frozen):
    format: Literal[1] = 1
    kind: Literal["world"] = "world"
    language: Language
    model: str
    """The back end that was asked for, or `none`."""
    seed: int
    repeats: int
    """Those that were made, or that may be while the study is unfinished."""
    until: Until | None = Field(default=None, exclude_if=not_)
    cap: int | None = Field(default=None, exclude_if=not_)
    """With `until`, the most repeats."""
    steps: int
    worlds: list[str]
    title: str = Field(default="", exclude_if=not_)
    expected: list[Expected] = Field(default_factory=list, exclude_if=not_)
    agents: dict[str, int]
    """How many there are of each type."""
    settings: dict[str, str]
    sweep: dict[str, list[str]]
    arms: list[PlannedArm]
    """The baseline first, then the other named arms, then the points of the sweep."""
    shown: list[str]
    """The metrics that the report was asked to lead with."""
    parameters: list[Parameter]
    """Those of the baseline's worlds."""
    config: dict[str, JsonValue]
    """The baseline as an `init_config.json`, with prefill and settings merged."""
    schedule: dict[str, JsonValue]
    is_self_contained: bool
    """Whether a run needs neither a chat model nor a custom file."""

    @property
    def heading(self) -> str:
        return self.title or " + ".join(self.worlds)

    @property
    def named(self) -> list[str]:
        return [arm.name for arm in self.arms if not arm.point]

    @property
    def points(self) -> list[PlannedArm]:
        return [arm for arm in self.arms if arm.point]
