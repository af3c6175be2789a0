"""Watches each HTTP request that discord.py makes, through its `http_trace` option.

discord.py sleeps and retries inside a call, so only here is it known when a request is really on
the wire. That is what the pacer must count, and what an answer must not race.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from typing import Any

import aiohttp

from ...host.metrics import DISCORD_ERRORS
from .pacer import Pacer
from .pulse import Pulse

_GRACE = 0.15  # seconds for which an answer waits for an earlier write to land


class Overtaken(Exception):
    """A write was dropped before its next request, because a newer one took its place."""


class Write:
    """One attempt to change a message."""

    def __init__(self) -> None:
        self.overtaken = False
        self.landed = asyncio.Event()  # clear while a request of it is on the wire
        self.landed.set()

    async def overtake(self) -> bool:
        """Stop it from making more requests. Return whether none of them is still on the wire."""
        self.overtaken = True
        with suppress(TimeoutError):
            async with asyncio.timeout(_GRACE):
                await self.landed.wait()
        return self.landed.is_set()


class HttpTrace:
    def __init__(self, pacer: Pacer, pulse: Pulse) -> None:
        self._pacer, self._pulse = pacer, pulse
        self._writes: dict[asyncio.Task[Any] | None, Write] = {}
        self.config = aiohttp.TraceConfig()
        self.config.on_request_start.append(self._starting)
        self.config.on_request_end.append(self._answered)
        self.config.on_request_exception.append(self._broke)

    @contextmanager
    def making(self, write: Write) -> Iterator[None]:
        """Count this task's requests as the write's. Once it is overtaken they raise.

        Cancelling the task instead could leave one of discord.py's locks held for good.
        """
        self._writes[task := asyncio.current_task()] = write
        try:
            yield
        finally:
            del self._writes[task]

    async def _starting(
        self, _: object, request: SimpleNamespace, params: aiohttp.TraceRequestStartParams
    ) -> None:
        request.counted = "Authorization" in params.headers  # a token's calls are exempt
        request.write = self._writes.get(asyncio.current_task())
        if request.counted:
            await self._pacer.take_permit()
        if request.write and request.write.overtaken:
            self._ended(request)
            raise Overtaken
        if request.write:
            request.write.landed.clear()

    async def _answered(
        self, _: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams
    ) -> None:
        self._ended(request)
        if (status := params.response.status) >= 400:
            DISCORD_ERRORS.labels(status).inc()
        self._pulse.note_request(answered=status < 500)

    async def _broke(
        self, _: object, request: SimpleNamespace, params: aiohttp.TraceRequestExceptionParams
    ) -> None:
        self._ended(request)
        if isinstance(params.exception, Exception):  # rather than cancelled
            DISCORD_ERRORS.labels("none").inc()
            self._pulse.note_request(answered=False)

    def _ended(self, request: SimpleNamespace) -> None:
        if request.counted:
            self._pacer.return_permit()
        if request.write:
            request.write.landed.set()
