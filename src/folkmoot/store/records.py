"""Small JSON files, each with a `format` that its model checks."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel

from folkmoot.core.errors import InputError

Record = TypeVar("Record", bound=BaseModel)


def read_record(path: Path, kind: type[Record], mend: str) -> Record | None:
    """`None` if there is no such file. `mend` tells the user what to do about a bad one."""
    if not path.is_file():
        return None
    try:
        return kind.model_validate_json(path.read_bytes().removeprefix(b"\xef\xbb\xbf"))
    except ValueError as error:
        raise InputError(f"{path} is damaged, or from a newer Folkmoot. {mend}") from error
