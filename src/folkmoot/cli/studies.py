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

if TYPE_CHECKING:
    from folkmoot import Results

_NO_ARMS, _USUAL, _UNCAPPED = Comparison(), Simulation(), Spending()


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
    comparison: Comparison = _NO_ARMS,
    simulation: Simulation = _USUAL,
    model: Model = None,
    spending: Spending = _UNCAPPED,
    json: Json = False,
) -> None:
    """Run a scenario.toml. A model is opened only for new words, or for live voices.

    Args:
        config: The scenario. Options left out keep its values.
        out: The study's folder.
    """
    options = comparison.keywords() | simulation.keywords() | spending.keywords()
    if spending.dry_run:
        from folkmoot.api.costs import dry_simulate

        with showing_progress() as progress:
            cost = dry_simulate(config, out=out, model=model, progress=progress, **options)
        show_cost(cost, json)
        return
    with showing_progress() as progress:
        results = folkmoot.simulate(config, out=out, model=model, progress=progress, **options)
    _show_results(results, out, json)


def _show_results(results: "Results", out: Path, json: bool) -> None:
    if results.mock:
        complain(MOCK)
    if json:
        show_json(results.model_dump(mode="json"))
        return
    show(f"\n{results.proposal}\n→ {results.answer}")
    if results.decision:
        show("")
        show_ranking(results)
    show_usage(results.usage)
    show(f"\n{out / 'report.html'}")
