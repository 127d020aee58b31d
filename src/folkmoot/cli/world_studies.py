"""The options of `simulate` for an init_config.json, and how its results are shown."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

from folkmoot.cli.comparison import Comparison, Repeated, named_value
from folkmoot.cli.options import Simulation
from folkmoot.cli.spending import Spending
from folkmoot.cli.terminal import show, show_table
from folkmoot.cli.wording import arm_name, own_words
from folkmoot.core.errors import InputError

if TYPE_CHECKING:
    from folkmoot import WorldResults
    from folkmoot.study.worlds.agreement import Agreement

_MOST_COLUMNS = 4
_SET = (
    "KEY=VALUE, as often as needed: any parameter of a world or an agent; for a scenario, the "
    "keys of `run --set`."
)


@Parameter(name="*")
@dataclass(frozen=True)
class AnySimulation(Simulation):
    rounds: int | None = None
    """Rounds in each run of a scenario."""
    repeats: int | None = None
    """Runs of each arm. For a world usually 20, 200 with --until, or 1 with a chat model."""
    set: Annotated[list[str], Parameter(show_default=False, help=_SET)] = field(
        default_factory=list
    )


@Parameter(name="*")
@dataclass(frozen=True)
class World:
    steps: str | None = None
    """Steps in each run, or a steps file. Usually the steps.yaml beside the config."""
    steps_file: Path | None = None
    """A steps file, whose runs --steps N then scales."""
    workspace: Path | None = None
    """The folder that holds custom/ and .agentsociety/. Usually found above the config."""
    sweep: Repeated = field(default_factory=list)
    """KEY=1,2,5 or KEY=0:1:0.25 or KEY=1..5: the values of a parameter. One key, or two."""
    metric: Repeated = field(default_factory=list)
    """A metric to lead with and to chart. Usually the world's first eight."""
    lang: Literal["en", "zh"] | None = None
    """The language of a world's report. Usually that of the questions in its steps."""
    resume: bool = False
    """Go on from saved state, which the same command does anyway."""

    @property
    def length(self) -> int | Path | None:
        if self.steps is None:
            return None
        if re.fullmatch(r"[+-]?\d{1,12}", self.steps):
            return int(self.steps)
        if not Path(self.steps).is_file():
            raise InputError(f"--steps is {self.steps}. Give a whole number, or a steps file.")
        return Path(self.steps)

    def scenario_rounds(self) -> int | None:
        """Refuses what only a world takes."""
        own = {key: value for key, value in vars(self).items() if key not in _SHARED}
        _refuse(own, "an init_config.json, not a scenario")
        if isinstance(length := self.length, Path):
            raise InputError("A scenario takes no steps file. Give --steps a number of rounds.")
        return length


# Scripts give --workspace to every command.
_SHARED = ("steps", "resume", "workspace")


def world_keywords(
    world: World, comparison: Comparison, simulation: Simulation, spending: Spending
) -> dict[str, Any]:
    options = simulation.keywords()
    of_scenarios = ("crowd", "segments", "voice", "priors", "observed", "audience", "past_tests")
    others = {key: options.pop(key) for key in (*of_scenarios, "follows", "groups", "direction")}
    others |= {key: getattr(comparison, key) for key in ("variant", "speaker", "drop")}
    _refuse(others | {"dry_run": spending.dry_run}, "a scenario, not an init_config.json")
    rounds = options.pop("rounds")
    arms: dict[str, dict[str, str]] = {}
    for option in comparison.arm:
        target, value = named_value("arm", option, "costly.COST=3")
        name, _, key = target.partition(".")
        if not key:
            raise InputError(f"--arm {option} names no arm. Write it as --arm NAME.{option}")
        arms.setdefault(name, {})[key] = value
    sweep = dict(named_value("sweep", option, "COST=1,2,3") for option in world.sweep)
    if len(sweep) < len(world.sweep):
        raise InputError("One key is swept twice. Give all its values in one --sweep.")
    return (
        options
        | spending.keywords()
        | {"steps": rounds if world.steps is None else world.length, "steps_file": world.steps_file}
        | {"workspace": world.workspace, "arms": arms, "sweep": sweep}
        | {"metrics": world.metric, "lang": world.lang}
    )


def _refuse(options: dict[str, Any], whose: str) -> None:
    for key, value in options.items():
        if value is not None and value is not False and value != []:
            raise InputError(f"--{key.replace('_', '-')} is for {whose}. Leave it out.")


def show_world(results: "WorldResults", leading: list[str]) -> None:
    from folkmoot.report.figures import FORMATS

    def ranged(metric: str, arm: str) -> str:
        if (found := results.metrics[metric].get(arm)) is None:
            return ""
        return _ranged(*map(FORMATS["number"], (found.mean, found.low, found.high)))

    words = own_words()
    arm_head, metric_head = words["ranking.arm"], words["world.metric"]
    show(f"\n{results.question}\n→ {results.answer}\n")
    if len(results.arms) > 1 and results.metrics:
        shown = leading or list(results.metrics)[:_MOST_COLUMNS]
        rows = [[arm_name(arm), *(ranged(each, arm) for each in shown)] for arm in results.arms]
        show_table((arm_head, *shown), rows)
    elif results.metrics:
        rows = [[metric, ranged(metric, "baseline")] for metric in results.metrics]
        show_table((metric_head, words["world.mean"]), rows)
    if results.expected:
        show("")
        interval = words["world.interval"].format(confidence=results.expected[0].confidence)
        heads = (metric_head, arm_head, words["world.expected"], interval, "")
        show_table(heads, [*map(_beside, results.expected)])
    for answer in results.answers:
        if answer.kind != "questionnaire":
            show(f"\n{answer.prompt}\n→ {answer.text}")
    if surveyed := sum(answer.kind == "questionnaire" for answer in results.answers):
        show("\n" + words["world.surveyed"].format(n=surveyed))


def _ranged(mean: str, low: str, high: str) -> str:
    ranged = own_words()["world.ranged"].format(mean=mean, low=low, high=high)
    return mean if low == high else ranged


def _beside(line: "Agreement") -> list[str]:
    from folkmoot.report.figures import FORMATS

    def written(format: str, *values: float | None) -> list[str]:
        return ["" if value is None else FORMATS[format](value) for value in values]

    words = own_words()
    low, high = written("given", line.expected_low, line.expected_high)
    form = "ranking.span" if low and high else "world.at-least" if low else "world.at-most"
    wanted = low if low == high else words[form].format(low=low, high=high)
    verdict = {True: "agrees", False: "differs", None: "untested"}[line.agrees]
    found = _ranged(*written("fine", line.mean, line.low, line.high))
    return [line.metric, arm_name(line.arm), wanted, found, words[f"world.{verdict}"]]
