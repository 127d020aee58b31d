"""Encoders that can show how a text is worded, and not only what it means."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Styles:
    """Each array has a row for each text."""

    meanings: NDArray[np.float32]
    """What `embed` would give, which comes of the same reading."""
    states: tuple[NDArray[np.float32], ...]
    """For each encoder, its inner layers side by side."""


class Stylist(Protocol):
    def read_styles(self, texts: Sequence[str]) -> Styles: ...
