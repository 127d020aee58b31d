"""Where arrays lie in memory, which matters when they are read at random."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_CACHE_LINE = 64
_HUGE_PAGE = 2**21
"""On Linux, NumPy asks for such pages for any array of twice this size."""


def apart(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros on cache lines of their own, and if they are many, on huge pages of their own.

    So a row of 64 bytes is one fetch, its page is soon found, and no two threads share a line.
    """
    size = math.prod(shape) * np.dtype(dtype).itemsize
    unit = _HUGE_PAGE if size >= _HUGE_PAGE // 2 else _CACHE_LINE
    room = np.zeros(size + 2 * unit, np.uint8)
    start = -room.ctypes.data % unit
    return room[start : start + size].view(dtype).reshape(shape)
