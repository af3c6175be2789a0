"""Answering one interaction in time, however long the work behind it takes."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple

import discord

from ...background import Background
from ...host.metrics import ANSWER_TIME
from .failures import FAILURES, Failure, classify
from .slots import Drawing

DEFER_AFTER = 1.5  # of Discord's 3 seconds; the rest is for the network
TOKEN_LIFE = 14 * 60  # Discord gives 15 minutes
_TRIES = 4


class Token(NamedTuple):
    """Lets the bot edit or add to an answer, outside the rate limit. Secret: never store it."""

    webhook: discord.Webhook
    expires: float

    @property
    def live(self) -> bool:
        return time.monotonic() < self.expires


class Picture(NamedTuple):
    filename: str
    png: bytes


class _Stage(Enum):
    SILENT = auto()
    THINKING = auto()  # a private placeholder is showing
    ANSWERED = auto()


class Answer:
    """If nothing has been said after `DEFER_AFTER`, it defers, and the answer follows."""

    def __init__(self, interaction: discord.Interaction[Any], background: Background) -> None:
        self._interaction, self._response = interaction, interaction.response
        self._stage, self._lock = _Stage.SILENT, asyncio.Lock()
        self._began = time.monotonic()
        self.token = Token(interaction.followup, self._began + TOKEN_LIFE)
        self.user, self.channel = interaction.user.id, interaction.channel_id
        self.tapped = interaction.message.id if interaction.message else None
        self.forced_private = False  # Discord has made private what was to be public
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(DEFER_AFTER, lambda: background.run(self.defer()))

    def can_post_in(self, channel: int) -> bool:
        """Whether what its token sends would be in this channel, for everyone there to see."""
        interaction, may = self._interaction, self._interaction.permissions
        server = interaction.guild_id
        if not server or interaction.client.get_guild(server) or interaction.is_guild_integration():
            return self.channel == channel
        in_thread = isinstance(interaction.channel, discord.Thread)
        speaks = may.send_messages_in_threads if in_thread else may.send_messages
        return self.channel == channel and speaks and may.use_external_apps

    async def defer(self) -> None:
        """Say that an answer is coming. Privately, since it may turn out to be a refusal."""
        async with self._lock:
            if self._stage is _Stage.SILENT:
                with suppress(*FAILURES):
                    await self._respond(partial(self._response.defer, ephemeral=not self.tapped))
                self._stage = _Stage.ANSWERED if self.tapped else _Stage.THINKING

    async def edit(self, drawing: Drawing) -> bool:
        """Replace the tapped message, or the answer already given. Return False if it is gone."""
        async with self._lock:
            edit = partial(self._response.edit_message, **drawing.arguments)
            try:
                if self._stage is not _Stage.SILENT or not await self._respond(edit):
                    await self._interaction.edit_original_response(**drawing.arguments)
            except discord.NotFound as error:
                if classify(error) is not Failure.MESSAGE_GONE:
                    raise
                if not self._response.is_done():  # the tap still needs a response
                    await self._respond(self._response.defer)
                return False
            return True

    async def send(self, drawing: Drawing, private: bool, picture: Picture | None = None) -> int:
        """Answer with a new message. Return its id."""
        interaction, arguments = self._interaction, drawing.arguments

        def files() -> list[discord.File]:  # each try needs its own
            return [discord.File(io.BytesIO(picture.png), picture.filename)] if picture else []

        def send[T](method: Callable[..., Awaitable[T]], **more: Any) -> Awaitable[T]:
            attached: dict[str, Any] = {"files": files()} if picture else {}
            return method(**arguments, **attached, **more, ephemeral=private)

        async with self._lock:
            stage = self._stage
            if stage is _Stage.SILENT:
                response = await self._respond(partial(send, self._response.send_message))
                if response and response.message_id:
                    self.forced_private = not private and response.is_ephemeral()
                    return response.message_id
            self._stage = _Stage.ANSWERED
            # A response whose result was lost is edited too, to learn its id.
            if stage is _Stage.SILENT or (stage is _Stage.THINKING and private):
                edited = await interaction.edit_original_response(**arguments, attachments=files())
                return edited.id
            if stage is _Stage.THINKING:  # the placeholder is private, so it is replaced
                await interaction.edit_original_response(content="…")
            followed = await send(interaction.followup.send, wait=True)
            if stage is _Stage.THINKING:
                with suppress(*FAILURES):
                    await interaction.delete_original_response()
            self.forced_private = not private and followed.flags.ephemeral
            return followed.id

    async def _respond[T](self, respond: Callable[[], Awaitable[T]]) -> T | None:
        """Give the first response. Return None if it landed but its result was lost."""
        self._timer.cancel()
        # It counts as given even if it fails. Otherwise a later response could be mistaken for
        # this one, and a hand could be edited into the public table.
        self._stage = _Stage.ANSWERED
        for tries_left in reversed(range(_TRIES)):
            try:
                response = await respond()
                ANSWER_TIME.observe(time.monotonic() - self._began)
                return response
            except FAILURES as error:
                if classify(error) is Failure.ALREADY_ANSWERED:
                    break
                # discord.py retries bad statuses itself, but not a broken connection.
                if not tries_left or isinstance(error, discord.HTTPException):
                    raise
        return None
