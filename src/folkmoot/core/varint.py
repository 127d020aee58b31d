"""The whole numbers of varying length that Protocol Buffers, Thrift and Parquet share."""


def varint(number: int) -> bytes:
    """Seven bits to a byte, lowest first. The eighth says that more follow."""
    rest, low = divmod(number, 128)
    return bytes([low + 128]) + varint(rest) if rest else bytes([low])
