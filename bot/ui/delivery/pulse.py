"""Whether Discord's REST API is answering. It can be down while the gateway is up."""

import math
import time
from collections.abc import Awaitable, Callable

from .failures import FAILURES, classify

_FRESH, _TOO_SLOW = 2, 5  # seconds


class Pulse:
    """It judges by how the bot's requests fare. If none has succeeded lately, it sends a probe."""

    def __init__(self, probe: Callable[[], Awaitable[object]]) -> None:
        self._probe = probe
        self._answered_at = -math.inf
        self.doubtful = False  # the last request failed
        self.on_doubt: Callable[[], None] = lambda: None

    @property
    def silence(self) -> float:
        """Seconds since the last good answer."""
        return time.monotonic() - self._answered_at

    def note_request(self, answered: bool) -> None:
        if answered:
            self._answered_at, self.doubtful = time.monotonic(), False
        elif not self.doubtful:
            self.doubtful = True
            self.on_doubt()

    async def is_answering(self) -> bool:
        if not self.doubtful and self.silence < _FRESH:
            return True
        began = time.monotonic()
        try:
            await self._probe()
        except FAILURES as error:
            self.note_request(answered=not classify(error).may_pass)
        else:
            self.note_request(answered=True)
        return not self.doubtful and time.monotonic() - began < _TOO_SLOW
