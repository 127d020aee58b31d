"""Read a safetensors file piece by piece."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_TYPES: dict[str, np.dtype[np.floating]] = {"F16": np.dtype("<f2"), "F32": np.dtype("<f4")}


class Tensors:
    """Plain reads, not a memory map: the word tables are most of each file, and stay on disk."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with path.open("rb") as file:
            length = int.from_bytes(file.read(8), "little")
            self._header = json.loads(file.read(min(length, 1 << 20)))
        self._origin = 8 + length

    def __getitem__(self, name: str) -> Floats:
        start, dtype, shape = self._place(name)
        values = np.fromfile(self._path, dtype, math.prod(shape), offset=start)
        return values.reshape(shape).astype(np.float32)

    def rows(self, name: str, numbers: Sequence[int]) -> Floats:
        start, dtype, (_, width) = self._place(name)
        size = width * dtype.itemsize
        rows = []
        with self._path.open("rb", buffering=0) as file:
            for number in numbers:
                file.seek(start + number * size)
                rows.append(file.read(size))
        return np.frombuffer(b"".join(rows), dtype).reshape(-1, width).astype(np.float32)

    def _place(self, name: str) -> tuple[int, np.dtype[np.floating], list[int]]:
        entry = self._header[name]
        return self._origin + entry["data_offsets"][0], _TYPES[entry["dtype"]], entry["shape"]


def project(rows: Floats, weight: Floats, bias: Floats) -> Floats:
    """A dense layer that avoids BLAS, whose sums depend on its number of threads."""
    result: Floats = np.einsum("...i,oi->...o", rows, weight) + bias
    return result


def normalize_layer(rows: Floats, weight: Floats, bias: Floats, epsilon: float) -> Floats:
    centred = rows - rows.mean(axis=-1, keepdims=True)
    result: Floats = centred / np.sqrt(centred.var(axis=-1, keepdims=True) + epsilon)
    return result * weight + bias
