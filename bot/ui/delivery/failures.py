"""What it means when a call to Discord fails."""

from enum import Enum, auto

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Failure(Enum):
    PASSING = auto()  # worth trying again
    CUT_OFF = auto()  # likewise, but it may have been done
    MESSAGE_GONE = auto()
    DMS_CLOSED = auto()
    ARCHIVED = auto()
    CHANNEL_GONE = auto()
    ALREADY_ANSWERED = auto()
    TOO_MANY_THREADS = auto()
    AUTOMOD = auto()
    OTHER = auto()

    @property
    def may_pass(self) -> bool:
        return self in (Failure.PASSING, Failure.CUT_OFF)


_CODES = {
    10003: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    30046: Failure.PASSING,  # too many edits to old messages
    40003: Failure.PASSING,  # DMs are being opened too fast
    40060: Failure.ALREADY_ANSWERED,
    50007: Failure.DMS_CLOSED,
    50083: Failure.ARCHIVED,
    50278: Failure.DMS_CLOSED,  # no server in common
    160006: Failure.TOO_MANY_THREADS,
    200000: Failure.AUTOMOD,
    200001: Failure.AUTOMOD,
}


def classify(error: Exception) -> Failure:
    if isinstance(error, aiohttp.ClientConnectorError):
        return Failure.PASSING
    if isinstance(error, aiohttp.ClientError | OSError):
        return Failure.CUT_OFF
    if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
        return Failure.PASSING
    return _CODES.get(error.code, Failure.OTHER)


def describe(error: Exception) -> str:
    """A failure, for the log. The exception's own text may hold a token's URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
