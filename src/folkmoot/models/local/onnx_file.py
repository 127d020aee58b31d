"""The few messages of the ONNX format that a converted layer needs, as bytes.

The `onnx` package would add 20 MB to every install for this alone, so only a test uses it.
The numbers are those of the fields in `onnx.proto`.
"""

import struct
from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from folkmoot.core.varint import varint

_IR_VERSION = 9
_ELEMENTS = {"float32": 1, "int8": 3, "int32": 6, "int64": 7}
_ATTRIBUTES: dict[type, tuple[int, int]] = {float: (2, 1), int: (3, 2), list: (8, 7)}
"""The field that holds such a value, and the number of its kind."""

_Value = int | float | str | bytes


def node(
    operator: str, inputs: Sequence[str], output: str, domain: str = "", **attributes: Any
) -> bytes:
    listed = [_attribute(name, value) for name, value in sorted(attributes.items())]
    return _message({1: list(inputs), 2: output, 4: operator, 5: listed, 7: domain or []})


def constant(name: str, values: NDArray[Any]) -> bytes:
    raw = values.astype(values.dtype.newbyteorder("<"), copy=False).tobytes()
    return _message({1: list(values.shape), 2: _ELEMENTS[values.dtype.name], 8: name, 9: raw})


def port(name: str, element: str, shape: Sequence[int | str]) -> bytes:
    """An input or an output. A string in `shape` names a size that varies."""
    sizes = [_message({2 if isinstance(size, str) else 1: size}) for size in shape]
    tensor = _message({1: _ELEMENTS[element], 2: _message({1: sizes})})
    return _message({1: name, 2: _message({1: tensor})})


def model(
    name: str,
    nodes: Sequence[bytes],
    constants: Sequence[bytes],
    inputs: Sequence[bytes],
    output: bytes,
    operator_sets: Mapping[str, int],
) -> bytes:
    graph = _message({1: list(nodes), 2: name, 5: list(constants), 11: list(inputs), 12: output})
    sets = [_message({1: domain, 2: version}) for domain, version in operator_sets.items()]
    return _message({1: _IR_VERSION, 7: graph, 8: sets})


def _attribute(name: str, value: float | list[int]) -> bytes:
    field, kind = _ATTRIBUTES[type(value)]
    return _message({1: name, field: value, 20: kind})


def _message(fields: Mapping[int, _Value | list[Any]]) -> bytes:
    """In the wire format of Protocol Buffers. A list repeats its field."""
    return b"".join(
        _field(number, each)
        for number, value in fields.items()
        for each in (value if isinstance(value, list) else [value])
    )


def _field(number: int, value: _Value) -> bytes:
    if isinstance(value, int):
        return varint(number << 3) + varint(value % 2**64)
    if isinstance(value, float):
        return varint(number << 3 | 5) + struct.pack("<f", value)
    content = value.encode() if isinstance(value, str) else value
    return varint(number << 3 | 2) + varint(len(content)) + content
