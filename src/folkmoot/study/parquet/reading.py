"""Reading Parquet. `arro3` decodes it, and `nanoarrow` reaches the bits that mark an empty cell.

Together they take a fifth of PyArrow's room.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import nanoarrow
import numpy as np
from arro3.core import Array, DataType, dictionary_dictionary, dictionary_indices
from arro3.io import read_parquet

from folkmoot.study.parquet.columns import NONE, Column, Part

_PART_ROWS = 2**16


class DamagedError(Exception):
    """The bytes are not a Parquet file of this kind."""


def read_metadata(content: bytes) -> dict[str, str]:
    with _decoding():
        return read_parquet(content).schema.metadata_str


def read_parts(
    content: bytes, names: Sequence[str], start: int = 0
) -> Iterator[tuple[range, Part]]:
    """The rows of each part, and these columns of it, from the part that has the row `start`."""
    with _decoding():
        end = 0
        for batch in read_parquet(content, batch_size=_PART_ROWS):
            first, end = end, end + batch.num_rows
            if end > start:
                yield range(first, end), {name: _column(batch[name]) for name in names}


def _column(array: Array) -> Column:
    names = None
    if DataType.is_dictionary(array.type):
        names, array = list(dictionary_dictionary(array).to_pylist()), dictionary_indices(array)
    view = nanoarrow.c_array(array).view()
    values = np.asarray(view.buffer(1))
    if array.null_count:
        bits = np.frombuffer(view.buffer(0), np.uint8)
        values = np.where(np.unpackbits(bits, count=len(values), bitorder="little"), values, NONE)
    return Column(values, names)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except BaseException as error:
        # arro3 raises plain exceptions, and Rust's panics are of a class that cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise DamagedError from error
        raise
