"""What every backtest does with its result."""

from pathlib import Path

from folkmoot.api.arguments import PathLike
from folkmoot.backtest.result import Backtest
from folkmoot.core.errors import InputError
from folkmoot.core.language import Language


def check_out(out: PathLike | None) -> None:
    """Before the work, so that none is lost."""
    if out is None:
        return
    nearest = next(path for path in (Path(out), *Path(out).absolute().parents) if path.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file. Give --out a folder.")


def publish(result: Backtest, out: PathLike | None, lang: Language = "en") -> Backtest:
    if out is not None:
        from folkmoot.report.backtest_page import save_backtest

        save_backtest(result, Path(out), lang)
    return result
