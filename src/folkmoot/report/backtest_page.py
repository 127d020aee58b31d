"""A backtest's folder: its result, its page, and each of its plots as a picture."""

from pathlib import Path

from folkmoot.backtest.result import Backtest, Plot
from folkmoot.backtest.summary import summarise
from folkmoot.backtest.wording import say
from folkmoot.core.files import write_whole
from folkmoot.core.language import Language
from folkmoot.report.backtest_chart import plot_svg
from folkmoot.report.page import fill_template

RESULT, PAGE = "backtest.json", "backtest.html"


def save_backtest(result: Backtest, folder: Path, language: Language) -> None:
    write_whole(folder / RESULT, result.model_dump_json(indent=2) + "\n")
    plots = _drawn(result, language)
    for plot, svg in plots:
        write_whole(folder / f"{plot.key}.svg", svg)
    write_whole(folder / PAGE, _page(result, plots, language))


def backtest_page(result: Backtest, language: Language) -> str:
    return _page(result, _drawn(result, language), language)


def _drawn(result: Backtest, language: Language) -> list[tuple[Plot, str]]:
    return [(p, plot_svg(p, language)) for p in (result.calibration, *result.charts) if p]


def _page(result: Backtest, plots: list[tuple[Plot, str]], language: Language) -> str:
    return fill_template(
        "backtest.html",
        summary=summarise(result, language),
        plots=plots,
        language=language,
        text=lambda key: say(f"frame.{key}").text(language),
    )
