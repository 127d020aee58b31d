"""Options that several commands share."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from folkmoot.core.errors import InputError

_SETTINGS = (
    "KEY=VALUE, as often as needed. From 0 to 1: activity, recency_weight, popularity_weight, "
    "relevance_weight, echo_chamber, cross_posting. A count: viral_threshold."
)
Json = Annotated[bool, Parameter(help="Print one JSON document.")]
Model = Annotated[
    str | None,
    Parameter(
        help="local (the default), local:DIR, openai:NAME, ollama:NAME, anthropic:NAME or mock. "
        "FOLKMOOT_MODEL sets it too."
    ),
]
# Scripts pass --model to every command, also to those that ask no model anything.
Unused = Annotated[str | None, Parameter(show=False)]
Study = Annotated[Path, Parameter(name="DIR", help="The study's folder.")]


@Parameter(name="*")
@dataclass(frozen=True)
class Simulation:
    crowd: int | None = None
    """People in the crowd. Usually 10000."""
    rounds: Annotated[int | None, Parameter(alias="--steps")] = None
    """Rounds in each run. Usually 72."""
    repeats: int | None = None
    """Runs, each with its own draw of the assumptions. Usually 100."""
    until: str | None = None
    """Stop before --repeats: `decided`, or once the interval is within a margin such as 0.01."""
    seed: int | None = None
    """The same seed gives the same numbers. Usually 0."""
    set: Annotated[list[str], Parameter(show_default=False, help=_SETTINGS)] = field(
        default_factory=list
    )
    segments: Path | None = None
    """A CSV file of the crowd's segments, with the columns name, share and leaning."""
    follows: Path | None = None
    """Your own follow graph, with two accounts in each row. Its accounts become the crowd."""
    groups: Path | None = None
    """With --follows: a file with an account and its segment in each row."""
    direction: Literal["forward", "backward", "mutual"] | None = None
    """With --follows. Usually forward: the first account of a row follows the second."""
    priors: Path | None = None
    """The platforms' constants: a file from calibrate, or assumed. Usually those that ship."""
    observed: Path | None = None
    """The times of the real event's posts so far. The runs keep to draws that reproduce them."""
    audience: int | None = None
    """With --observed: the real people for whom the crowd stands. Usually the crowd's size."""
    past_tests: Path | None = None
    """Your tests of headlines. They set how much response each narrative and draft draws."""
    voice: Literal["playbook", "live"] | None = None
    """With live, a chat model drives the principals; then usually 24 rounds and 10 repeats."""
    workers: int | None = None
    """Cores for the runs; the numbers do not depend on it. Usually all of them."""
    ray: str | None = None
    """The HOST:PORT of a Ray cluster that you have started, to make the runs there."""
    replace: bool = False
    """If the folder holds a study with other inputs, move it to earlier/ and go on."""

    def keywords(self) -> dict[str, Any]:
        for pair in self.set:
            if "=" not in pair:
                raise InputError(f"--set {pair} has no value. Write it as --set activity=0.7.")
        options = dict(vars(self))
        options["settings"] = dict(pair.split("=", 1) for pair in options.pop("set"))
        return options
