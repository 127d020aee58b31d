"""What live voices need."""

from collections.abc import Mapping
from typing import Any

from folkmoot.core.errors import InputError

_LIVE_SIZE = {"rounds": 24, "repeats": 10}
"""One simulated day, and the fewest runs from which the report names a lead."""


def check_voice(voice: str | None, spec: str) -> None:
    """Raise `InputError` unless the model can drive the principals in that way."""
    if voice not in (None, "playbook", "live"):
        raise InputError(f"--voice is {voice!r}. Give playbook or live.")
    if voice == "live" and spec.partition(":")[0] in ("local", "none"):
        raise InputError(
            "Live voices need a chat model, and the local models cannot write. Give --model "
            "openai:NAME, ollama:NAME or anthropic:NAME, or use the playbook voice."
        )


def live_size(size: Mapping[str, Any]) -> dict[str, Any]:
    """The size that was asked for, with smaller defaults, as every live run costs calls."""
    return _LIVE_SIZE | dict(size)
