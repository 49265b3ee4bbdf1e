"""The controller's framing: "SOF", 1, a big-endian length, then the payload."""

import struct

HOST = "127.0.0.1"
MAGIC = b"SOF\x01"
HEADER = struct.Struct(">4sI")
MAX_PAYLOAD_BYTES = 16_000_000


def framed(payload: bytes) -> bytes:
    return HEADER.pack(MAGIC, len(payload)) + payload


def payload_size(header: bytes) -> int:
    magic, size = HEADER.unpack(header)
    if magic != MAGIC or size > MAX_PAYLOAD_BYTES:
        raise ConnectionError("This is not an ARCS frame.")
    return int(size)
