"""What live voices need, and what they cost."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from folkmoot.core.errors import InputError
from folkmoot.core.roles.performer import MOST_VOICES
from folkmoot.worlds.platforms.arms import start_of
from folkmoot.worlds.platforms.scenario import Arm, Scenario

_LIVE_SIZE = {"rounds": 24, "repeats": 10}
"""One simulated day, and the fewest runs from which the report names a lead."""

# Tokens, the least and the most (assumed; tests hold real prompts within them).
_CALL_IN = (450, 3500)
_TURN_OUT = (10, 150)
_RATING_CALL_IN = 1900
_RATING_OUT = 8
"""For each post and concern, at most."""
_RATED_TOGETHER = 4
"""Posts that fit in one call, at the least."""
_USUAL_CONCERNS = 12
"""For a scenario not yet cast."""
_FEWEST_VOICED = 0.25
"""Of the turns, those with something new to act on, at the least."""
_SPREAD = 3
"""Standard deviations of the number of turns."""


@dataclass(frozen=True)
class LiveCost:
    """Each is the least and the most, without retries or hidden reasoning."""

    calls: tuple[int, int]
    input_tokens: tuple[int, int]
    output_tokens: tuple[int, int]


def check_voice(voice: str | None, spec: str) -> None:
    """Raise `InputError` unless the model can drive the principals in that way."""
    if voice not in (None, "playbook", "live"):
        raise InputError(f"--voice is {voice!r}. Give playbook or live.")
    if voice == "live" and spec.partition(":")[0] in ("local", "none"):
        raise InputError(
            "Live voices need a chat model, and the local models cannot write. Give --model "
            "openai:NAME, ollama:NAME or anthropic:NAME, or use the playbook voice."
        )


def live_size(size: Mapping[str, int]) -> dict[str, int]:
    """The size that was asked for, with smaller defaults, as every live run costs calls."""
    return _LIVE_SIZE | dict(size)


def live_cost(scenario: Scenario, cast: int | None = None) -> LiveCost:
    """Of all arms and repeats. `cast` stands for the principals of a scenario not yet cast."""
    from folkmoot.worlds.platforms.rules import turn_chances

    if scenario.voice != "live":
        return LiveCost((0, 0), (0, 0), (0, 0))
    principals = len(scenario.principals) if cast is None else cast
    chances = turn_chances(scenario).clip(max=1)
    # Until an arm begins, its calls are the baseline's.
    starts = [0, *(_parting(arm, scenario) for arm in scenario.arms)]
    rounds = [chance for start in starts for chance in chances[start:].tolist()]
    repeats = scenario.size.repeats

    turns = repeats * principals * sum(rounds)
    most = min(turns + _SPREAD * math.sqrt(turns), repeats * principals * len(rounds))
    # Equal arms are run once, so only the baseline is certain.
    fewest = _FEWEST_VOICED * repeats * principals * float(chances.sum())
    shared = fewest / MOST_VOICES
    ratings = min(most, repeats * len(rounds) + most / _RATED_TOGETHER)
    concerns = len(scenario.concerns) or _USUAL_CONCERNS
    return LiveCost(
        calls=_whole(shared, most + ratings),
        input_tokens=_whole(shared * _CALL_IN[0], most * _CALL_IN[1] + ratings * _RATING_CALL_IN),
        output_tokens=_whole(
            fewest * _TURN_OUT[0], most * (_TURN_OUT[1] + _RATING_OUT * (concerns + 1))
        ),
    )


def _parting(arm: Arm, scenario: Scenario) -> int:
    starts = [news.round for news in arm.news]
    return min([*starts, start_of(arm, scenario)])


def _whole(least: float, most: float) -> tuple[int, int]:
    return math.floor(least), math.ceil(most)
