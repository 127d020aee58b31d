"""A request and its reply, in no protocol's words."""

from dataclasses import dataclass
from typing import Any, Literal

Schema = dict[str, Any]
Ending = Literal["complete", "cut", "broken", "filtered", "overflow"]


@dataclass(frozen=True)
class Request:
    task: str
    instructions: str
    data: str
    schema: Schema
    temperature: float
    sample: int
    """Tells apart the attempts at one prompt. It is also the seed."""


@dataclass(frozen=True)
class Reply:
    ending: Ending
    text: str = ""
    """The answer alone, without the model's reasoning."""
    input_tokens: int = 0
    output_tokens: int = 0
