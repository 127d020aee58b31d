"""What every backtest gives, and `backtest.json` holds."""

from pathlib import PurePath
from typing import Literal, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from folkmoot.backtest.wording import Wording
from folkmoot.study.decision import Frozen

Better = Literal["lower", "higher", "neither"]
Unit = Literal["number", "share"]
Verdict = Literal["better", "worse", "unclear"]


class Range(Frozen):
    """A value with its 95% interval. One group of cases gives no interval."""

    mean: float
    low: float | None = None
    high: float | None = None


class Difference(Range):
    """The product's score less another method's, on the same cases."""

    ratio: float | None = None
    """The product's score over the other's."""
    verdict: Verdict | None = None


class Method(Frozen):
    key: str
    name: Wording
    role: Literal["method", "baseline", "ablation", "observed", "reference"]


class Measure(Frozen):
    key: str
    name: Wording
    better: Better = "neither"
    unit: Unit = "number"
    aim: float | None = None
    """What it should come to, where neither more nor less is better."""
    count: int | None = None
    """The units scored: cases, pairs or segments."""
    scores: dict[str, Range]
    """By method. The first is the product's."""
    differences: dict[str, Difference] = Field(default_factory=dict)


class Split(Frozen):
    by: Wording
    """What stays together. With no folds, nothing was fitted on the cases, and this says why."""
    folds: int
    groups: int
    seed: int = 0


class Axis(Frozen):
    title: Wording
    log: bool = False
    share: bool = False


class Series(Frozen):
    name: Wording
    points: list[tuple[float, float]]
    joined: bool = True


class Plot(Frozen):
    key: str
    title: Wording
    x: Axis
    y: Axis
    series: list[Series]
    diagonal: bool = False
    """Whether to draw the line on which x and y are equal."""
    caption: Wording | None = None


class Listing(Frozen):
    title: Wording
    head: list[Wording]
    rows: list[list[Wording | str]]


class Backtest(Frozen):
    """Scores on cases with known outcomes, beside those of baselines and ablations."""

    format: Literal[1] = 1
    kind: str
    title: Wording
    data: str
    cases: int
    model: str | None = None
    mock: bool = False
    settings: dict[str, JsonValue] = Field(default_factory=dict)
    split: Split
    methods: list[Method]
    measures: list[Measure]
    """The first is the headline."""
    calibration: Plot | None = None
    charts: list[Plot] = Field(default_factory=list)
    tables: list[Listing] = Field(default_factory=list)
    notes: list[Wording] = Field(default_factory=list)

    @field_validator("data")
    @classmethod
    def _without_folder(cls, name: str) -> str:
        """Others read the page, and need not learn where the file lay."""
        return PurePath(name).name

    @model_validator(mode="after")
    def _every_score_has_its_method(self) -> Self:
        scored = {key for each in self.measures for key in (*each.scores, *each.differences)}
        if unknown := scored - {method.key for method in self.methods}:
            raise ValueError(f"no method has the key {', '.join(sorted(unknown))}")
        return self

    def measure(self, key: str) -> Measure:
        return {each.key: each for each in self.measures}[key]

    def method(self, key: str) -> Method:
        return {each.key: each for each in self.methods}[key]
