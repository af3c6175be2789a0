"""Whether Discord's REST API is answering. It can be down while the gateway is up."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from .failures import FAILURES, Failure, classify

_FRESH, _PROBE_WAIT = 2, 5  # seconds


class Pulse:
    """It goes by the bot's own requests, and makes one if those do not tell."""

    def __init__(self, probe: Callable[[], Awaitable[object]]) -> None:
        self._probe = probe
        self._probing: asyncio.Task[None] | None = None
        self._well_at = time.monotonic()
        self.doubtful = False  # the last request failed
        self.on_doubt: Callable[[], None] = lambda: None

    @property
    def silence(self) -> float:
        """Seconds since the last good answer."""
        return time.monotonic() - self._well_at

    def felt(self, well: bool) -> None:
        if well:
            self._well_at, self.doubtful = time.monotonic(), False
        elif not self.doubtful:
            self.doubtful = True
            self.on_doubt()

    async def beating(self) -> bool:
        if self.doubtful or self.silence > _FRESH:
            if not self._probing or self._probing.done():
                self._probing = asyncio.create_task(self._feel())
            # Left to end by itself: cancelling it could leave one of discord.py's locks held.
            done, _ = await asyncio.wait([self._probing], timeout=_PROBE_WAIT)
            self.doubtful |= not done
        return not self.doubtful

    async def _feel(self) -> None:
        try:
            await self._probe()
        except FAILURES as error:
            self.felt(well=classify(error) not in (Failure.PASSING, Failure.CUT_OFF))
        else:
            self.felt(well=True)
