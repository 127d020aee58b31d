"""What a command may spend on a model, and what it spent."""

from dataclasses import dataclass, field
from typing import Literal, get_args

Stage = Literal["fitness", "evidence", "casting", "statements", "voices", "report", "other"]
STAGES: tuple[Stage, ...] = get_args(Stage)


@dataclass(frozen=True)
class Prices:
    """For a million tokens, in whatever currency the user thinks in."""

    input: float
    output: float

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return round((self.input * input_tokens + self.output * output_tokens) / 1e6, 6)


@dataclass(frozen=True)
class Budget:
    """For one invocation. `max_tokens` counts input and output together."""

    max_calls: int | None = None
    max_tokens: int | None = None
    replay: bool = False
    prices: Prices | None = None


@dataclass
class Spent:
    """`calls` reached a model; `cached_calls` did not. `money` is `None` without prices."""

    calls: int = 0
    cached_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    money: float | None = None

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass
class Usage(Spent):
    """What this invocation spent, in all and by stage."""

    failed_calls: int = 0
    stages: dict[Stage, Spent] = field(default_factory=dict)
