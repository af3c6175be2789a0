"""Whether Discord's REST API is answering. It can be down while the gateway is up."""

import math
import time
from collections.abc import Awaitable, Callable

from .failures import FAILURES, classify

_FRESH, _TOO_SLOW = 2, 5  # seconds


class Pulse:
    """It goes by the bot's own requests, and makes one if those do not tell."""

    def __init__(self, probe: Callable[[], Awaitable[object]]) -> None:
        self._probe = probe
        self._well_at = -math.inf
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
        if not self.doubtful and self.silence < _FRESH:
            return True
        began = time.monotonic()
        try:
            await self._probe()
        except FAILURES as error:
            self.felt(well=not classify(error).may_pass)
        else:
            self.felt(well=True)
        return not self.doubtful and time.monotonic() - began < _TOO_SLOW
