"""What every backtest does with its result."""

from pathlib import Path

from folkmoot.api.arguments import PathLike
from folkmoot.backtest.result import Backtest
from folkmoot.core.language import Language


def publish(result: Backtest, out: PathLike | None, lang: Language = "en") -> Backtest:
    if out is not None:
        from folkmoot.report.backtest_page import save_backtest

        save_backtest(result, Path(out), lang)
    return result
