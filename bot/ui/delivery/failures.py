"""What it means when a call to Discord fails."""

from enum import Enum, auto

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


class Failure(Enum):
    PASSING = auto()  # worth trying again
    MESSAGE_GONE = auto()
    ARCHIVED = auto()
    CHANNEL_GONE = auto()
    ALREADY_ANSWERED = auto()
    REFUSED = auto()


_CODES = {
    10003: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    30046: Failure.PASSING,  # too many edits to old messages
    40003: Failure.PASSING,  # DMs are being opened too fast
    40060: Failure.ALREADY_ANSWERED,
    50083: Failure.ARCHIVED,
}


def classify(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500:
        return Failure.PASSING
    return _CODES.get(error.code, Failure.REFUSED)


def describe(error: Exception) -> str:
    """A failure, for the log. The exception's own text may hold a token's URL."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
