"""As much of Thrift's compact protocol as Parquet's headers and footer need."""

from typing import TypeAlias

from folkmoot.core.varint import varint

Value: TypeAlias = "int | str | list[Value] | Struct"
Struct: TypeAlias = dict[int, Value]
"""Fields by their numbers, in rising order and less than 16 apart."""


class Long(int):
    """A field of 64 bits. A plain `int` has 32."""


_KINDS = {int: 5, Long: 6, str: 8, list: 9, dict: 12}
_LONG_LIST = 15


def encode(value: Value) -> bytes:
    """No number may be negative."""
    if isinstance(value, int):
        return varint(2 * value)
    if isinstance(value, str):
        text = value.encode()
        return varint(len(text)) + text
    if isinstance(value, list):
        kind = _KINDS[type(value[0]) if value else dict]
        head = bytes([min(len(value), _LONG_LIST) << 4 | kind])
        size = varint(len(value)) if len(value) >= _LONG_LIST else b""
        return head + size + b"".join(map(encode, value))
    fields = (
        bytes([(number - before) << 4 | _KINDS[type(field)]]) + encode(field)
        for before, (number, field) in zip([0, *value], value.items(), strict=False)
    )
    return b"".join(fields) + b"\0"
