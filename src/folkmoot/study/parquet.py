"""Parquet files of whole numbers and names, written and read a part at a time.

`arro3` does the encoding, and `nanoarrow` reaches the bits that mark an empty cell. Together they
take a fifth of PyArrow's room.
"""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import Any, BinaryIO

import nanoarrow
import numpy as np
from arro3.core import (
    Array,
    DataType,
    RecordBatch,
    RecordBatchReader,
    dictionary_dictionary,
    dictionary_indices,
)
from arro3.io import read_parquet, write_parquet
from numpy.typing import NDArray

NONE = -1
_PART_ROWS = 2**16
_NAMES = DataType.dictionary(DataType.int32(), DataType.string())


class DamagedError(Exception):
    """The bytes are not a Parquet file of this kind."""


@dataclass(frozen=True)
class Column:
    """Numbers, or places in `names`. An empty cell is `NONE`."""

    values: NDArray[Any]
    names: Sequence[str] | None = None

    def __getitem__(self, row: int) -> Any:
        value = int(self.values[row])
        return None if value == NONE else value if self.names is None else self.names[value]

    def used(self) -> list[str]:
        """The names that some cell holds, in the order of their first rows."""
        _, rows = np.unique(self.values, return_index=True)
        return [name for row in sorted(rows) if (name := self[row]) is not None]

    def places(self, names: Sequence[str]) -> NDArray[np.int32]:
        """Where each cell's name stands in `names`, or `NONE`."""
        found = {name: place for place, name in enumerate(names)}
        moved = [found.get(name, NONE) for name in self.names or ()]
        return np.array([*moved, NONE], np.int32).take(self.values)


Part = Mapping[str, Column]


def write_parts(
    file: BinaryIO, parts: Iterator[Part], metadata: dict[str, str], encodings: dict[Any, Any]
) -> None:
    """A column that has no place in `encodings` is stored with a dictionary."""
    # arro3 garbles an exception that passes through it, as from a full disk or Ctrl-C. So it
    # writes only to memory, and what goes wrong between two parts is raised once it has returned.
    encoded, faults = io.BytesIO(), []

    def batches() -> Iterator[RecordBatch]:
        try:
            for part in parts:
                columns: dict[str, Any] = {name: _array(each) for name, each in part.items()}
                yield RecordBatch(columns, metadata=metadata)
                file.write(encoded.getvalue())
                encoded.seek(0)
                encoded.truncate()
        except BaseException as fault:
            faults.append(fault)

    rest = batches()
    if (first := next(rest, None)) is not None:
        write_parquet(
            RecordBatchReader.from_batches(first.schema, chain([first], rest)),
            encoded,
            compression="zstd(1)",
            column_dictionary_enabled=dict.fromkeys(encodings, False),
            column_encoding=encodings,
            key_value_metadata=metadata,
        )
    if faults:
        raise faults[0]
    file.write(_with_sorted_keys(encoded.getvalue(), metadata))


def _with_sorted_keys(ending: bytes, metadata: dict[str, str]) -> bytes:
    """arro3 lists the metadata in a random order, and one run must always give the same bytes."""
    pairs = [(re.escape(k.encode()), re.escape(v.encode())) for k, v in metadata.items()]
    # In the footer, a key and its value each follow a tag and a length, and a zero ends the pair.
    pair = b"|".join(rb"\x18.%b\x18..?%b\x00" % each for each in pairs)
    return re.sub(
        b"(?s)(?:%b)+" % pair,
        lambda listed: b"".join(sorted(re.findall(b"(?s)" + pair, listed[0]))),
        ending,
    )


def _array(column: Column) -> Array:
    values = np.ascontiguousarray(column.values)
    if column.names is not None:
        names = Array([None, *column.names], DataType.string()).cast(_NAMES)
        return names.take(Array(np.subtract(values, NONE, dtype=np.int32)))
    given = np.packbits(values != NONE, bitorder="little")
    kind = Array(values).type
    return Array(nanoarrow.c_array_from_buffers(kind, len(values), [given, values]))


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
