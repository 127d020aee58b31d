"""What forecasts and backtests check before the work, so that none is lost."""

from pathlib import Path

from folkmoot.api.arguments import PathLike
from folkmoot.core.errors import InputError
from folkmoot.core.exports import Source
from folkmoot.core.files import is_writable


def check_stdin(cases: Source, history: Source | None) -> None:
    if cases == history == "-":
        raise InputError("The cases and the history cannot both be stdin. Give one as a file.")


def check_out(folder: PathLike | None) -> None:
    """It need not exist yet."""
    if folder is None:
        return
    nearest = next(p for p in (Path(folder), *Path(folder).absolute().parents) if p.exists())
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file. Give --out a place in a folder.")
    if not is_writable(nearest):
        raise InputError(f"Cannot write to {nearest}. Give --out a place in a writable folder.")
