"""Entries as they lie in streams, travel by pub/sub and go to scripts."""

from collections.abc import Callable

from msgpack import Packer
from msgspec import msgpack

from race_server.store.contract import Entry

SIGNAL = b"\xc0"
"""The first byte of a published signal. A published entry starts as a packed array does."""

_Body = tuple[str, str, bytes]

pack_body: Callable[[_Body], bytes] = msgpack.Encoder().encode
unpack_body = msgpack.Decoder(_Body).decode
_unpack_published = msgpack.Decoder(tuple[str, int, int, str, _Body]).decode


def pack_for_lua(value: object) -> bytes:
    """Redis's unpacker predates msgpack's binary type, so bytes go as strings."""
    packed: bytes = Packer(use_bin_type=False, buf_size=4096).pack(value)
    return packed


def pack_published(entry: Entry) -> bytes:
    body = (entry.id, entry.lane, entry.data)
    return msgpack.encode((entry.id, entry.offset, entry.at, entry.previous, body))


def unpack_published(message: bytes) -> Entry:
    entry_id, offset, at, previous, (_, lane, data) = _unpack_published(message)
    return Entry(offset, entry_id, previous, lane, at, data)
