"""The follow graph, beside a real one."""

from pathlib import Path

import folkmoot
from folkmoot.cli.forecasts.app import Cases, Lang, Out, Seed, backtest, show_backtest
from folkmoot.cli.options import Json, Unused


@backtest.command(name="network")
def backtest_network(
    edges: Cases,
    /,
    *,
    groups: Path | None = None,
    repeats: int = 40,
    seed: Seed = 0,
    out: Out = None,
    lang: Lang = "en",
    model: Unused = None,
    json: Json = False,
) -> None:
    """Set the generated follow graph beside a real one, given with two accounts in each row.

    Args:
        groups: A file with an account and its group in each row.
        repeats: Graphs to generate.
    """
    result = folkmoot.backtest_network(
        edges, groups=groups, repeats=repeats, seed=seed, out=out, lang=lang
    )
    show_backtest(result, json=json, lang=lang, out=out)
