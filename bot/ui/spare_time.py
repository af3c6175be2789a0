"""Long computations, done in slices so that no answer waits for them.

A thread would not do: it holds the interpreter for 5 ms each time that an answer lets go of it.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable

from ..tables.refusals import Reason, Refused

_AT_ONCE, _SLICE, _PAUSE = 0.002, 0.0002, 0.001  # seconds
_EACH = 3  # computations for one person at a time


class SpareTime:
    def __init__(self) -> None:
        self._turns = asyncio.Lock()
        self._running: Counter[int] = Counter()  # by user

    async def gather[T](self, user: int, steps: Iterable[T]) -> list[T]:
        """Each step should be short. All computations together take a fraction of the time."""
        if self._running[user] >= _EACH:
            raise Refused(Reason.STILL_READING)
        self._running[user] += 1
        try:
            done, until = [], time.perf_counter() + (_SLICE if self._turns.locked() else _AT_ONCE)
            for step in steps:
                done.append(step)
                if time.perf_counter() > until:
                    async with self._turns:
                        await asyncio.sleep(_PAUSE)
                    until = time.perf_counter() + _SLICE
            return done
        finally:
            self._running -= Counter([user])
