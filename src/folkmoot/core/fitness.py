"""Whether a model is fit to judge and to speak for people."""

from typing import Literal

from pydantic import BaseModel

from folkmoot.core.language import Language

CheckName = Literal["parse_rate", "accuracy", "order_bias", "niceness", "repetition", "language"]
Status = Literal["pass", "fail", "unmeasured", "not_applicable"]


class Check(BaseModel, frozen=True):
    name: CheckName
    status: Status
    """`unmeasured` if too few answers could be read."""
    measure: float | None
    """`count` as a share of `of`."""
    count: int
    of: int
    bound: Literal["at_least", "at_most"]
    threshold: float
    counts: str
    """What is counted, in words."""
    mend: str
    """What to do; empty unless the check fails."""


class Fitness(BaseModel, frozen=True):
    format: Literal[1] = 1
    model: str
    verdict: Literal["fit", "unfit", "mock"]
    languages: list[Language]
    checks: list[Check]

    @property
    def faults(self) -> list[Check]:
        return [check for check in self.checks if check.status == "fail"]
