"""The small fitted heads that ship with the package. `benchmarks/fit_heads.py` writes them."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.core.errors import ModelError
from folkmoot.core.files import whole_file

Head = dict[str, NDArray[Any]]

_FORMAT = 1


def load_head(name: str) -> Head:
    with np.load(_path(name)) as arrays:
        head = dict(arrays)
    if head.pop("format") != _FORMAT:
        raise ModelError(f"{_path(name)} belongs to another version. Install Folkmoot again.")
    return head


def save_head(name: str, head: Head) -> None:
    arrays: dict[str, Any] = {"format": np.array(_FORMAT), **head}
    with whole_file(_path(name)) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, **arrays)


@cache
def head_digest(name: str) -> str:
    """For ledger keys, so that a refit never meets the answers of the fit before."""
    return hashlib.sha256(_path(name).read_bytes()).hexdigest()[:16]


def _path(name: str) -> Path:
    return Path(__file__).with_name("heads") / f"{name}.npz"
