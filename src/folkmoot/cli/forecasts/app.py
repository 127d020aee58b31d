"""The groups of `forecast` and `backtest` commands, with the options and the output they share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from cyclopts import App, Parameter

from folkmoot.cli.app import app
from folkmoot.cli.terminal import complain, show, show_json, show_table

if TYPE_CHECKING:
    from folkmoot import Backtest

forecast = App(
    name="forecast",
    help="Forecast a post's spread, the response to messages, or a survey's answers.",
    sort_key=17,
)
backtest = App(
    name="backtest",
    help="Score forecasts against what really happened, beside plain baselines.",
    sort_key=18,
)
app.command(forecast)
app.command(backtest)

Cases = Annotated[
    str,
    Parameter(
        name="FILE", allow_leading_hyphen=True, help="JSON Lines, JSON, CSV or TSV; - for stdin."
    ),
]
History = Annotated[
    str | None,
    Parameter(allow_leading_hyphen=True, help="A file of past cases with outcomes, to fit on."),
]
Folds = Annotated[int, Parameter(help="Parts of the cases. Each is scored by a fit on the rest.")]
Seed = Annotated[int, Parameter(help="The same seed gives the same numbers.")]
Out = Annotated[
    Path | None, Parameter(help="A folder for backtest.html, backtest.json and the plots.")
]
Lang = Annotated[Literal["en", "zh"], Parameter(help="The language of the table and the page.")]


def show_backtest(result: "Backtest", *, json: bool, lang: Lang, out: Path | None) -> None:
    from folkmoot.backtest.summary import summarise

    summary = summarise(result, lang)
    if summary.warning:
        complain(summary.warning)
    if json:
        show_json(result.model_dump(mode="json"))
    else:
        show("\n".join(filter(None, (summary.title, summary.byline, summary.verdict))))
        for table in summary.tables:
            show(f"\n{table.title}")
            show_table(table.head, table.rows)
        show("\n".join(["", *summary.notes]))
    if out is not None:
        complain(f"Wrote {out / 'backtest.html'}")
