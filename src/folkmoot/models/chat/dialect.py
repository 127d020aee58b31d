"""Which optional parameters a server takes, learnt from its refusals."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from folkmoot.models.chat.schemas import BOUNDS

Format = Literal["bounded_schema", "schema", "json", "text"]

_ABOUT_BOUNDS = re.compile("|".join(BOUNDS).lower())


@dataclass(frozen=True)
class Dialect:
    format: Format = "bounded_schema"
    # Several servers ignore the newer name in silence, while those that need it say so.
    cap: Literal["max_tokens", "max_completion_tokens", ""] = "max_tokens"
    temperature: bool = True
    seed: bool = True
    thinking: bool = True

    def step_down(self, complaint: str) -> "Dialect | None":
        """The next dialect to try, or `None` if nothing is left to give up."""
        if self.thinking and "enable_thinking" in complaint:
            return replace(self, thinking=False)
        if self.cap and self.cap in complaint:
            return replace(self, cap="max_completion_tokens" if self.cap == "max_tokens" else "")
        if self.temperature and "temperature" in complaint:
            return replace(self, temperature=False)
        if self.seed and re.search(r"\bseed\b", complaint):
            return replace(self, seed=False)
        if self.format == "bounded_schema" and _ABOUT_BOUNDS.search(complaint):
            return replace(self, format="schema")
        if self.format != "text":
            # Also when the complaint names nothing: the format is what servers most often lack.
            return replace(self, format="text" if self.format == "json" else "json")
        return None
