"""Small stored values, such as a tally or a server's defaults, under a format number."""

import logging

import msgspec
from msgspec import Raw, Struct

from .errors import NewerSave
from .upgrades import with_family

log = logging.getLogger(__name__)

FORMAT = 3  # format 1 was the bare value
_PAIR = 0x92  # how MessagePack begins an array of two
_ENVELOPE = msgspec.msgpack.Decoder(tuple[int, Raw])


def dump(value: Struct) -> bytes:
    return msgspec.msgpack.encode((FORMAT, value))


def load[S: Struct](kind: type[S], blob: bytes | None) -> S:
    """A missing or damaged value starts afresh. One from a later version raises `NewerSave`."""
    try:
        if not blob:
            return kind()
        format, value = _ENVELOPE.decode(blob) if blob[0] == _PAIR else (1, blob)
        if format > FORMAT:
            raise NewerSave
        fields = msgspec.msgpack.decode(value, type=dict)
        return msgspec.convert(with_family(fields) if format < 3 else fields, kind)
    except msgspec.DecodeError, ValueError, TypeError:
        log.warning("A stored %s is damaged, and starts afresh.", kind.__name__)
        return kind()
