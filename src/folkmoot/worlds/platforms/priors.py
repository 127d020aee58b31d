"""Sets of plausible constants: the one that ships, and the file in which a user keeps another."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

from pydantic import ValidationError

from folkmoot.core.errors import InputError, UnreadableError
from folkmoot.core.opening import read_text
from folkmoot.core.pasted import straightened, unfenced
from folkmoot.core.sizes import is_too_deep
from folkmoot.worlds.platforms.scenario import Constant, Priors, Scenario

FORMAT = 1
ASSUMED = Priors()
"""Nothing fitted: every constant is drawn around its median in `Mechanism`."""

_MEND = "Give a file that `folkmoot calibrate` wrote."


def priors_of(scenario: Scenario) -> Priors:
    return shipped_priors() if scenario.priors is None else scenario.priors


@cache
def shipped_priors() -> Priors:
    return _parsed((files(__package__) / "priors.json").read_text("utf-8"), "priors.json")


def pinned(values: Mapping[str, float]) -> Priors:
    """A set with one draw, so that every repeat has these very constants."""
    return Priors(constants=tuple(Constant(name=k, draws=(v,)) for k, v in values.items()))


def load_priors(path: Path) -> Priors:
    try:
        text = straightened(unfenced(read_text(path, "JSON")))
    except UnreadableError as error:
        raise InputError(f"{path} {error}") from None
    priors = _parsed(text, str(path))
    return priors if priors.source else priors.model_copy(update={"source": path.name})


def dump_priors(priors: Priors) -> str:
    """JSON with a line for each constant."""
    head = {"format": FORMAT, **priors.model_dump(exclude={"constants"})}
    lines = [f'  "{key}": {json.dumps(value, ensure_ascii=False)},' for key, value in head.items()]
    constants = ",\n".join(f"    {json.dumps(each.model_dump())}" for each in priors.constants)
    return "\n".join(["{", *lines, '  "constants": [', constants, "  ]", "}", ""])


def _parsed(text: str, name: str) -> Priors:
    try:
        tables = json.loads(text)
    except (ValueError, RecursionError):
        tables = None
    if (
        is_too_deep(tables)
        or not isinstance(tables, dict)
        or not {"format", "constants"} <= tables.keys()
    ):
        raise InputError(f"{name} is not a file of priors. {_MEND}")
    if (version := tables.pop("format")) != FORMAT:
        raise InputError(
            f"{name} has format {json.dumps(version)}, and this Folkmoot reads format {FORMAT}. "
            "Upgrade Folkmoot to open it."
        )
    try:
        return Priors.model_validate(tables)
    except ValidationError as error:
        fault = error.errors()[0]
        place = "".join(f"[{s + 1}]" if isinstance(s, int) else f".{s}" for s in fault["loc"])
        cause = fault["msg"].removeprefix("Input ").removeprefix("Value error, ")
        raise InputError(f"Cannot use {name}: {place[1:]}: {cause}. {_MEND}") from None
