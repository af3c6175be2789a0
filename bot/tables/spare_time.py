"""Long computations, done in slices so that no answer waits for them.

A thread would be worse: each time that an answer paused, it would take the interpreter for 5 ms.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Iterable

from ..refusals import Refusal, Refused

_AT_ONCE, _SLICE, _PAUSE = 0.002, 0.0002, 0.001  # seconds
_EACH = 3  # computations for one person at a time


class SpareTime:
    def __init__(self) -> None:
        self._turns = asyncio.Lock()
        self._running: Counter[int] = Counter()  # by user

    async def gather[T](self, steps: Iterable[T], at_once: float = _AT_ONCE) -> list[T]:
        """Each step should be short. After `at_once` seconds, all computations take turns."""
        done, until = [], time.perf_counter() + at_once
        for step in steps:
            done.append(step)
            if time.perf_counter() > until:
                async with self._turns:
                    await asyncio.sleep(_PAUSE)
                until = time.perf_counter() + _SLICE
        return done

    async def gather_for[T](self, user: int, steps: Iterable[T]) -> list[T]:
        """For work that a person can ask for as often as they like."""
        if self._running[user] >= _EACH:
            raise Refused(Refusal.STILL_READING)
        self._running[user] += 1
        try:
            return await self.gather(steps, _SLICE if self._turns.locked() else _AT_ONCE)
        finally:
            self._running -= Counter([user])
