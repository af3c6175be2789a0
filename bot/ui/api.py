"""Every call the bot makes to Discord, through discord.py's transports, and what failures mean.

Messages go as plain data. Views would cost more time than the move itself, and hold state.
"""

import base64
import hashlib
import io
import time
from enum import Enum, auto
from typing import Any, NamedTuple

import aiohttp
import discord
import orjson
from discord.http import Route
from discord.webhook.async_ import async_context

from .components import Component

Body = dict[str, Any]

PRIVATE, _COMPONENTS_V2 = 1 << 6, 1 << 15
TOKEN_LIFE = 14 * 60  # Discord gives 15 minutes
FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
_BUCKETS = 200
_NO_PINGS: Body = {"parse": []}


class Token(NamedTuple):
    """The right to edit one message outside the rate limit. It is a credential: never store it."""

    secret: str
    expires: float
    message: str = "@original"

    def __repr__(self) -> str:
        return "<Token>"

    @property
    def live(self) -> bool:
        return time.monotonic() < self.expires


class Failure(Enum):
    PASSING = auto()  # worth trying again
    TOKEN = auto()
    MESSAGE_GONE = auto()
    ARCHIVED = auto()
    CHANNEL_GONE = auto()
    DMS_CLOSED = auto()
    ALREADY_ANSWERED = auto()
    REFUSED = auto()


_CODES = {
    10003: Failure.CHANNEL_GONE,
    10008: Failure.MESSAGE_GONE,
    10015: Failure.TOKEN,
    40003: Failure.PASSING,  # DMs are being opened too fast
    40060: Failure.ALREADY_ANSWERED,
    50007: Failure.DMS_CLOSED,
    50027: Failure.TOKEN,
    50083: Failure.ARCHIVED,
    50278: Failure.DMS_CLOSED,
    30046: Failure.PASSING,  # too many edits to old messages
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


def body(content: list[Component] | str, ping: int | None = None, private: bool = False) -> Body:
    """A message of components or of plain text. It pings nobody but `ping`."""
    mentions = {"users": [str(ping)], **_NO_PINGS} if ping else _NO_PINGS
    flags = PRIVATE if private else 0
    if isinstance(content, str):
        return {"content": content, "flags": flags, "allowed_mentions": mentions}
    return {"components": content, "flags": flags | _COMPONENTS_V2, "allowed_mentions": mentions}


class Api:
    def __init__(self, client: discord.Client) -> None:
        assert client.application_id
        self._http, self._application = client.http, client.application_id
        self._session = discord.Webhook.partial(self._application, "", client=client).session

    # Exempt from the rate limit

    async def answer(
        self, interaction: int, token: Token, payload: Body, png: tuple[str, bytes] | None = None
    ) -> int:
        """Give an interaction its first response. Return the id of the message, if it made one."""
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction, webhook_token=token.secret)
        result = await self._exempt(route, payload, png, {"with_response": "1"})
        return int(result["interaction"].get("response_message_id") or 0)

    async def follow_up(
        self, token: Token, message: Body, png: tuple[str, bytes] | None = None
    ) -> int:
        result = await self._exempt(self._hook("POST", token, ""), message, png, {"wait": "1"})
        return int(result["id"])

    async def edit_by(
        self, token: Token, message: Body, png: tuple[str, bytes] | None = None
    ) -> int:
        route = self._hook("PATCH", token, f"/messages/{token.message}")
        return int((await self._exempt(route, message, png))["id"])

    async def delete_by(self, token: Token) -> None:
        await self._exempt(self._hook("DELETE", token, f"/messages/{token.message}"))

    def _hook(self, method: str, token: Token, tail: str) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + tail
        return Route(method, path, webhook_id=self._application, webhook_token=token.secret)

    async def _exempt(
        self,
        route: Route,
        payload: Body | None = None,
        png: tuple[str, bytes] | None = None,
        params: Body | None = None,
    ) -> Any:
        adapter = async_context.get()
        if not png:
            return await adapter.request(route, self._session, payload=payload, params=params)
        file = discord.File(io.BytesIO(png[1]), png[0])
        form: list[Body] = [
            {"name": "payload_json", "value": orjson.dumps(payload).decode()},
            {"name": "files[0]", "value": png[1], "filename": png[0], "content_type": "image/png"},
        ]
        return await adapter.request(
            route, self._session, multipart=form, files=[file], params=params
        )

    # Counted: call these through the pacer only

    async def send(self, channel: int, message: Body, key: tuple[int, ...]) -> int:
        """Post a message. If its key was used lately, Discord returns that one instead."""
        self._drop_idle_buckets()
        nonce = hashlib.blake2s(repr(key).encode(), digest_size=12).hexdigest()
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel)
        result = await self._http.request(
            route, json=message | {"nonce": nonce, "enforce_nonce": True}
        )
        return int(result["id"])

    async def edit(self, channel: int, message_id: int, message: Body) -> None:
        self._drop_idle_buckets()
        path = "/channels/{channel_id}/messages/{message_id}"
        route = Route("PATCH", path, channel_id=channel, message_id=message_id)
        await self._http.request(route, json=message)

    async def delete(self, channel: int, message_id: int) -> None:
        self._drop_idle_buckets()
        await self._http.delete_message(channel, message_id)

    async def open_dm(self, user: int) -> int:
        return int((await self._http.start_private_message(user))["id"])

    async def open_thread(self, channel: int, name: str) -> int:
        thread = await self._http.start_thread_without_message(
            channel, name=name, auto_archive_duration=1440, type=11
        )
        return int(thread["id"])

    async def emojis(self) -> dict[str, int]:
        listed = await self._http.get_application_emojis(self._application)
        return {emoji["name"] or "": int(emoji["id"] or 0) for emoji in listed["items"]}

    async def add_emoji(self, name: str, png: bytes) -> int:
        image = f"data:image/png;base64,{base64.b64encode(png).decode()}"
        made = await self._http.create_application_emoji(self._application, name, image)
        return int(made["id"] or 0)

    def _drop_idle_buckets(self) -> None:
        """Forget per-channel limits that have run out.

        discord.py keeps each for five minutes, and scans them all for every new channel. With
        thousands of games that took more time than the games did.
        """
        buckets = self._http._buckets
        if len(buckets) >= _BUCKETS:
            for key, bucket in list(buckets.items()):
                busy = bucket.outgoing or bucket._pending_requests or bucket._sleeping.locked()
                if not busy and (bucket.expires is None or bucket.is_expired()):
                    del buckets[key]
