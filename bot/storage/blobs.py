"""Small stored values, such as a tally or a server's defaults, under a format number."""

import logging

import msgspec
from msgspec import Raw, Struct

from .errors import NewerSave

log = logging.getLogger(__name__)

FORMAT = 2  # format 1 was the bare value
_PAIR = 0x92  # how MessagePack begins an array of two
_ENVELOPE = msgspec.msgpack.Decoder(tuple[int, Raw])


def dump(value: Struct) -> bytes:
    return msgspec.msgpack.encode((FORMAT, value))


def load[S: Struct](kind: type[S], blob: bytes | None) -> S:
    """A missing or damaged value starts afresh. One from a later version raises `NewerSave`."""
    try:
        if blob and blob[0] == _PAIR:
            format, value = _ENVELOPE.decode(blob)
            if format > FORMAT:
                raise NewerSave
            return msgspec.msgpack.decode(value, type=kind)
        return msgspec.msgpack.decode(blob, type=kind) if blob else kind()
    except msgspec.DecodeError, ValueError:
        log.warning("A stored %s is damaged, and starts afresh.", kind.__name__)
        return kind()
