"""The follow graph, beside a real one."""

from pathlib import Path

from folkmoot.api.arguments import PathLike, at_least
from folkmoot.api.forecasts.checks import check_out
from folkmoot.api.forecasts.publishing import publish
from folkmoot.backtest.network.comparison import compare
from folkmoot.backtest.result import Backtest
from folkmoot.core.language import Language
from folkmoot.crowd.follows.edge_list import read_edge_list


def backtest_network(
    edges: PathLike,
    *,
    groups: PathLike | None = None,
    repeats: int = 40,
    seed: int = 0,
    out: PathLike | None = None,
    lang: Language = "en",
) -> Backtest:
    """Measure a real graph, and `repeats` graphs generated at its size and its groups' sizes."""
    check_out(out)
    at_least("repeats", repeats, 1)
    result = compare(read_edge_list(edges, groups), Path(edges).name, repeats=repeats, seed=seed)
    return publish(result, out, lang)
