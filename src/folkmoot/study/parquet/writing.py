"""Writing Parquet straight from arrays, with one row group for each part.

The kernel's codes are already the indices of a dictionary. A general writer hashes every cell to
find them again, which takes half as long as the run itself. The numbers of the fields below are
those of the format's `parquet.thrift`.
"""

import base64
import io
from collections.abc import Iterable, Sequence
from typing import BinaryIO

import cramjam
import numpy as np
from arro3.core import DataType, Field, RecordBatchReader, Schema
from arro3.io import write_ipc_stream

from folkmoot.core.varint import varint
from folkmoot.study.parquet.columns import NONE, Column, Part
from folkmoot.study.parquet.thrift import Long, Struct, Value, encode

_MAGIC = b"PAR1"
_INT32, _INT64, _BYTE_ARRAY = 1, 2, 6
_PLAIN, _RLE, _RLE_DICTIONARY = 0, 3, 8
_DATA_PAGE, _DICTIONARY_PAGE = 0, 2
_OPTIONAL, _UTF8, _ZSTD = 1, 0, 6


def write_parts(file: BinaryIO, parts: Iterable[Part], metadata: dict[str, str]) -> None:
    """Every part has the same columns, and its numbers have 32 or 64 bits."""
    file.write(_MAGIC)
    types: dict[str, int] = {}
    groups: list[Value] = []
    all_rows = 0
    for part in parts:
        types = {name: _type(column) for name, column in part.items()}
        if rows := len(next(iter(part.values())).values):
            chunks, sizes = zip(*(_write_chunk(file, *each) for each in part.items()), strict=True)
            groups.append({1: list(chunks), 2: Long(sum(sizes)), 3: Long(rows)})
            all_rows += rows
    pairs = metadata | {"ARROW:schema": _arrow_schema(types, metadata)}
    keys: list[Value] = [{1: key, 2: value} for key, value in pairs.items()]
    footer = encode({1: 1, 2: _schema(types), 3: Long(all_rows), 4: groups, 5: keys, 6: "folkmoot"})
    file.write(footer + _length(footer) + _MAGIC)


def _type(column: Column) -> int:
    return {4: _INT32, 8: _INT64}[column.values.itemsize] if column.names is None else _BYTE_ARRAY


def _write_chunk(file: BinaryIO, name: str, column: Column) -> tuple[Struct, int]:
    """Gives its entry in the footer, and its size before compression."""
    start, size, rows = file.tell(), 0, len(column.values)
    is_given = column.values != NONE
    given = column.values if is_given.all() else column.values.compress(is_given)
    if column.names is None:
        encoding, values = _PLAIN, given.astype(f"<i{given.itemsize}", copy=False).tobytes()
    else:
        names = list(dict.fromkeys(column.names))  # Readers take a dictionary to have no repeats.
        if len(names) < len(column.names):
            given = Column(given, column.names).places(names)
        size += _write_page(file, _DICTIONARY_PAGE, {7: {1: len(names), 2: _PLAIN}}, _texts(names))
        width = np.min_scalar_type(len(names)).itemsize
        indices = _packed(given.astype(f"<u{width}").tobytes(), 8 * width)
        encoding, values = _RLE_DICTIONARY, bytes([8 * width]) + indices
    data_start, marks = file.tell(), _packed(np.packbits(is_given, bitorder="little").tobytes(), 1)
    header: Struct = {5: {1: rows, 2: encoding, 3: _RLE, 4: _RLE}}
    size += _write_page(file, _DATA_PAGE, header, _length(marks) + marks + values)
    entry: Struct = {
        1: _type(column),
        2: [*sorted({_PLAIN, _RLE, encoding})],
        3: [name],
        4: _ZSTD,
        5: Long(rows),
        6: Long(size),
        7: Long(file.tell() - start),
        9: Long(data_start),
    }
    if column.names is not None:
        entry[11] = Long(start)
    return {2: Long(0), 3: entry}, size


def _write_page(file: BinaryIO, kind: int, details: Struct, content: bytes) -> int:
    compressed = bytes(cramjam.zstd.compress(content, level=1))
    header = encode({1: kind, 2: len(content), 3: len(compressed), **details})
    file.write(header + compressed)
    return len(header) + len(content)


def _packed(content: bytes, bits: int) -> bytes:
    """One bit-packed run, in groups of eight values."""
    groups = -(-len(content) // bits)
    return varint(2 * groups + 1) + content.ljust(groups * bits, b"\0") if groups else b""


def _texts(names: Sequence[str]) -> bytes:
    return b"".join(_length(text) + text for text in map(str.encode, names))


def _length(content: bytes) -> bytes:
    return len(content).to_bytes(4, "little")


def _schema(types: dict[str, int]) -> list[Value]:
    found: list[Value] = [{4: "schema", 5: len(types)}]
    for name, kind in types.items():
        as_text: Struct = {6: _UTF8, 10: {1: {}}} if kind == _BYTE_ARRAY else {}
        found.append({1: kind, 3: _OPTIONAL, 4: name, **as_text})
    return found


def _arrow_schema(types: dict[str, int], metadata: dict[str, str]) -> str:
    """With it, Arrow's readers keep the names as categories, and do not spell out each cell."""
    in_arrow = {
        _INT32: DataType.int32(),
        _INT64: DataType.int64(),
        _BYTE_ARRAY: DataType.dictionary(DataType.int32(), DataType.string()),
    }
    fields = [Field(name, in_arrow[kind], nullable=True) for name, kind in types.items()]
    stream = io.BytesIO()
    no_rows = RecordBatchReader.from_batches(Schema(fields, metadata=metadata), [])
    write_ipc_stream(no_rows, stream, compression=None)
    return base64.b64encode(stream.getvalue()).decode()
