"""Why the bot cannot run, and what its host can do about it."""

from typing import NamedTuple

import aiohttp
import discord

from ..storage.errors import StorageError, Unusable
from ..ui.delivery.failures import FAILURES, describe
from .missing import how_to_install
from .settings import BadSetting, Settings

BAD_SETUP, TRY_LATER = 2, 1  # exit codes. A restart can help only after `TRY_LATER`
_GATEWAY_FAILURES = discord.LoginFailure, discord.GatewayNotFound, discord.ConnectionClosed
EXPLAINED = BadSetting, StorageError, ImportError, *_GATEWAY_FAILURES, *FAILURES
SET_UP = """
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page, choose Reset Token and copy the token.
  3. In this folder, save a file named .env with the line: DISCORD_TOKEN=the-token
  4. Run this command again. It prints the link that invites the bot.
To try the bot with no token, install the demo extra and add --demo."""
_CLOSE_CODES = {
    4004: "Discord rejected DISCORD_TOKEN; reset it on the Developer Portal's Bot page.",
    4010: "Discord refused these shards; correct SHARD_COUNT and SHARD_IDS, or leave both empty.",
    4011: "Discord needs more shards for this bot; raise SHARD_COUNT, or leave it empty.",
}
_CERTIFICATE = (
    "Discord's certificate is not trusted here: check the date, install your system's root "
    "certificates (on macOS, run Python's Install Certificates), or set SSL_CERT_FILE to a proxy's."
)


class Remedy(NamedTuple):
    text: str
    code: int = BAD_SETUP


def remedy(error: Exception, settings: Settings | None = None) -> Remedy:
    """For any of `EXPLAINED`."""
    match error:
        case BadSetting():
            return Remedy(str(error))
        case ImportError():
            return Remedy(how_to_install(error))
        case StorageError() if settings:
            code = BAD_SETUP if isinstance(error, Unusable) else TRY_LATER
            return Remedy(f"Cannot use the database {settings.database_name}: {error}.", code)
        case discord.LoginFailure():
            return Remedy(f"Discord rejected DISCORD_TOKEN.{SET_UP}")
        case discord.ConnectionClosed() if error.code in _CLOSE_CODES:
            return Remedy(_CLOSE_CODES[error.code])
        case aiohttp.ClientConnectorCertificateError():
            return Remedy(_CERTIFICATE)
    why = describe(error)
    return Remedy(f"Cannot reach Discord ({why}). Check the network and try again.", TRY_LATER)


def check_token(settings: Settings) -> None:
    if not settings.token:
        raise BadSetting(f"DISCORD_TOKEN is not set.{SET_UP}")
    if not all("!" <= character <= "~" for character in settings.token):
        raise BadSetting(f"DISCORD_TOKEN has spaces or other characters that no token has.{SET_UP}")
