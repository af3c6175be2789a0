"""The time, and the parts of it in which nobody could play."""

import time
from collections.abc import Callable

from ..storage.uptime import Outages

STEP = 5  # seconds. A bigger jump against `time.monotonic` means that the clock was set


class Clock:
    """Notices when it is set: forward counts as an outage, and back makes deadlines too late."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._offset: float | None = None  # from `time.monotonic`, at the last reading
        self.past: Outages = []  # as stored
        self.down_since: float | None = None  # the start of an outage that is not stored yet
        self.set_back = False
        self.on_step: Callable[[], None] | None = None  # steps matter only while timers run

    def now(self) -> float:
        now = self._wall()
        before, self._offset = self._offset, now - time.monotonic()
        step = 0 if before is None else self._offset - before
        if not self.on_step:
            return now
        if step < -STEP:
            self.set_back, self.down_since = True, self.down_since and self.down_since + step
        elif step > STEP:
            self.stopped(now - step)
        if abs(step) > STEP:
            self.on_step()
        return now

    def stopped(self, since: float) -> None:
        """Nobody has been able to play since then."""
        self.down_since = min(since, self.down_since or since)

    def outages(self, now: float) -> Outages:
        if self.down_since is None:
            return self.past
        return [*self.past, (max(self.down_since, *(end for _, end in self.past[-1:]), 0), now)]
