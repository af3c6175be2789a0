"""Answering one interaction in time, however long the work behind it takes."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

import discord

from .api import FAILURES, PRIVATE, TOKEN_LIFE, Api, Body, Failure, Token, body, classify
from .background import Background
from .components import Component

_MESSAGE, _THINKING, _ACKNOWLEDGED, _UPDATE = 4, 5, 6, 7
_UNCONFIRMED = -1  # a message was made, but its id is not known
_TRIES = 4
PATIENCE = 1.5  # of Discord's 3 seconds; the rest is for the network


class Sent(NamedTuple):
    message: int
    token: Token


class Reply:
    """If nothing has been said after `PATIENCE`, it acknowledges, and the answer follows."""

    def __init__(self, api: Api, background: Background, interaction: discord.Interaction) -> None:
        self._api, self._id = api, interaction.id
        self.token = Token(interaction.token, time.monotonic() + TOKEN_LIFE)
        self.clicked = interaction.message.id if interaction.message else 0
        self.channel = interaction.channel_id or 0
        self._state = 0  # the type of the first response, once there is one
        self._lock = asyncio.Lock()
        self._timer = asyncio.get_running_loop().call_later(
            PATIENCE, lambda: background.run(self.acknowledge())
        )

    async def acknowledge(self) -> None:
        """Say that an answer is coming. Privately, since it may turn out to be a refusal."""
        async with self._lock:
            if not self._state:
                with suppress(*FAILURES):
                    if self.clicked:
                        await self._first(_ACKNOWLEDGED, None)
                    else:
                        await self._first(_THINKING, {"flags": PRIVATE})

    async def private(
        self, content: list[Component] | str, png: tuple[str, bytes] | None = None
    ) -> Sent:
        return await self._send(body(content), PRIVATE, png)

    async def public(self, content: list[Component]) -> Sent:
        return await self._send(body(content), 0, None)

    async def update(self, content: list[Component]) -> Sent:
        """Replace the message that was clicked, or the answer already given."""
        async with self._lock:
            if self._state or await self._first(_UPDATE, body(content)) is None:
                await self._api.edit_by(self.token, body(content))
            return Sent(self.clicked, self.token)

    async def _send(self, message: Body, flags: int, png: tuple[str, bytes] | None) -> Sent:
        if png:
            message["attachments"] = [{"id": "0", "filename": png[0]}]
        new = message | {"flags": message["flags"] | flags}
        async with self._lock:
            thinking = self._state == _THINKING
            if not self._state and (made := await self._first(_MESSAGE, new, png)):
                return Sent(made, self.token)
            if self._state == _UNCONFIRMED or (thinking and flags):
                self._state = _MESSAGE
                return Sent(await self._api.edit_by(self.token, message, png), self.token)
            if thinking:  # a private message cannot become public, so it makes way for one
                self._state = _MESSAGE
                await self._api.edit_by(self.token, body("…"))
            made = await self._api.follow_up(self.token, new, png)
            if thinking:
                with suppress(*FAILURES):
                    await self._api.delete_by(self.token)
            return Sent(made, self.token._replace(message=str(made)))

    async def _first(
        self, kind: int, data: Body | None, png: tuple[str, bytes] | None = None
    ) -> int | None:
        """Give the first response. Return None if it landed but its result was lost."""
        self._timer.cancel()
        payload = {"type": kind, "data": data} if data else {"type": kind}
        tries = _TRIES
        while True:
            try:
                made = await self._api.answer(self._id, self.token, payload, png)
            except FAILURES as error:
                if classify(error) is Failure.ALREADY_ANSWERED:
                    self._state = _UNCONFIRMED if kind == _MESSAGE else kind
                    return None
                tries -= 1
                # discord.py retries bad statuses itself, but not a broken connection.
                if not tries or isinstance(error, discord.HTTPException):
                    raise
            else:
                self._state = kind
                return made
