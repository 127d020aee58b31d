"""The commands that make a study. Their docstrings are the help."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import Parameter

import folkmoot
from folkmoot.cli.app import app
from folkmoot.cli.comparison import Comparison, show_ranking
from folkmoot.cli.options import Json, Model, Simulation
from folkmoot.cli.spending import Spending, show_cost, show_usage
from folkmoot.cli.terminal import MOCK, complain, show, show_json, showing_progress
from folkmoot.cli.wording import Words, own_words, speak_as, speak_as_study
from folkmoot.cli.world_studies import AnySimulation, World, show_world, world_keywords

if TYPE_CHECKING:
    from folkmoot import Results, WorldResults

_NO_ARMS, _USUAL, _UNCAPPED = Comparison(), Simulation(), Spending()
_AS_WRITTEN, _AS_USUAL = World(), AnySimulation()


@app.command(sort_key=0)
def run(
    files: list[Path],
    /,
    *,
    ask: Annotated[str, Parameter(allow_leading_hyphen=True)],
    out: Path,
    lang: Literal["en", "zh"] | None = None,
    cast: int = 12,
    comparison: Comparison = _NO_ARMS,
    simulation: Simulation = _USUAL,
    model: Model = None,
    spending: Spending = _UNCAPPED,
    json: Json = False,
) -> None:
    """Make a study from documents and a question. The same command again resumes it, and
    retests what you changed: a variant, or the folder's scenario.toml.

    Args:
        files: PDF, DOCX, Markdown, HTML or text files.
        ask: The question. Name the decision in it.
        out: The study's folder.
        lang: The report's language. Usually the question's.
        cast: The most principals to cast.
    """
    speak_as(ask, lang)
    options: dict[str, Any] = {"ask": ask, "out": out, "lang": lang, "cast": cast, "model": model}
    options |= comparison.keywords() | simulation.keywords() | spending.keywords()
    if spending.dry_run:
        with showing_progress() as progress:
            cost = folkmoot.dry_run(files, progress=progress, **options)
        show_cost(cost, json)
        return
    with showing_progress() as progress:
        results = folkmoot.run(files, progress=progress, **options)
    _show_results(results, out, json)


@app.command(sort_key=1)
def simulate(
    config: Path,
    /,
    *,
    out: Path,
    world: World = _AS_WRITTEN,
    comparison: Comparison = _NO_ARMS,
    simulation: AnySimulation = _AS_USUAL,
    model: Model = None,
    spending: Spending = _UNCAPPED,
    json: Json = False,
) -> None:
    """Run a scenario.toml, or the worlds and agents of an init_config.json. The same command
    again resumes it.

    For a world, --arm NAME.KEY=VALUE makes an arm that changes any parameter. A scenario opens a
    model only for new words or live voices, and a world only for agents that use a chat model.

    Args:
        config: The scenario or the config. Options left out keep its values.
        out: The study's folder.
    """
    from folkmoot.api.arguments import is_world_config

    if is_world_config(config):
        speak_as(language=world.lang)
        options = world_keywords(world, comparison, simulation, spending)
        with showing_progress() as progress:
            ended = folkmoot.simulate_world(
                config, out=out, model=model, progress=progress, **options
            )
        _show_world(ended, world.metric, out, json)
        return
    speak_as_study(config)
    options = comparison.keywords() | simulation.keywords() | spending.keywords()
    if (rounds := world.scenario_rounds()) is not None:
        options["rounds"] = rounds
    if spending.dry_run:
        from folkmoot.api.making.costs import dry_simulate

        with showing_progress() as progress:
            cost = dry_simulate(config, out=out, model=model, progress=progress, **options)
        show_cost(cost, json)
        return
    with showing_progress() as progress:
        results = folkmoot.simulate(config, out=out, model=model, progress=progress, **options)
    assert isinstance(results, folkmoot.Results)
    _show_results(results, out, json)


def _show_world(results: "WorldResults", leading: list[str], out: Path, json: bool) -> None:
    if results.mock:
        complain("MOCK: the mock back end cannot act for agents, so no model took part.")
    for note in results.notes:
        complain(note)
    if json:
        show_json(results.model_dump(mode="json"))
        return
    show_world(results, leading)
    words = own_words()
    _show_stopping(results, words)
    if results.usage.calls:
        show_usage(results.usage, words)
    show(f"\n{out / 'report.html'}")


def _show_stopping(results: "Results | WorldResults", words: Words) -> None:
    if stop := results.stopping:
        unmet = "undecided" if stop.until == "decided" else "wide"
        reason = words[f"stopping.{unmet if stop.reason == 'cap' else stop.reason}"]
        show(
            "\n" + words["stopping.after"].format(repeats=stop.repeats, cap=stop.cap, reason=reason)
        )


def _show_results(results: "Results", out: Path, json: bool) -> None:
    if results.mock:
        complain(MOCK)
    if json:
        show_json(results.model_dump(mode="json"))
        return
    show(f"\n{results.proposal}\n→ {results.answer}")
    speak_as(results.question, results.language)
    words = own_words()
    if results.decision:
        show("")
        show_ranking(results, words)
    _show_stopping(results, words)
    show_usage(results.usage, words)
    show(f"\n{out / 'report.html'}")
