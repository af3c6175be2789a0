"""The one gate for calls that count against Discord's global rate limit."""

import asyncio
import heapq
import itertools
import math
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

from .background import Background

T = TypeVar("T")
Args = TypeVarTuple("Args")
_Entry = tuple[Any, ...]  # when, order, key, job, then its arguments: flat, as thousands wait

# Patience: for how many seconds newer, more urgent work may pass a job. As it is finite, no job
# starves. SPARE work runs only while the bot has room to spare.
FIRST, TURN, TABLE, REST, TIDY, SPARE = 0.0, 5.0, 10.0, 35.0, 60.0, math.inf


class Pacer:
    """Each call holds one of `limit` places from its start until a second after its answer.

    So Discord never sees more than `limit` in any second, however the network bunches them.
    """

    def __init__(self, limit: int, background: Background, already_made: int = 0) -> None:
        self._limit, self._background = limit, background
        self._loop = asyncio.get_running_loop()
        self._running = 0
        self._cooling = deque([self._loop.time() + 1] * already_made)
        self._queue: list[_Entry] = []
        self._jobs: dict[Hashable, _Entry] = {}
        self._order = itertools.count()
        self._timer: asyncio.TimerHandle | None = None

    def submit(
        self, key: Hashable, patience: float, job: Callable[[*Args], Awaitable[bool]], *args: *Args
    ) -> None:
        """Queue a job, which makes at most one call and says whether it did.

        A key holds one place in the queue, the earliest it has been given.
        """
        when = self._loop.time() + patience
        if key not in self._jobs or when < self._jobs[key][0]:
            self._jobs[key] = when, next(self._order), key, job, *args
            heapq.heappush(self._queue, self._jobs[key])
            self._admit()

    async def call(self, patience: float, call: Callable[[], Awaitable[T]]) -> T:
        """Make one call when its turn comes, and return its result."""
        result: asyncio.Future[T] = self._loop.create_future()

        async def job() -> bool:
            made = asyncio.ensure_future(call())
            await asyncio.wait([made])
            error = made.exception()
            if not result.done():
                result.set_exception(error) if error else result.set_result(made.result())
            return True

        self.submit(result, patience, job)
        return await result

    def _admit(self) -> None:
        now = self._loop.time()
        while self._cooling and self._cooling[0] <= now:
            self._cooling.popleft()
        while self._queue:
            when, _, key, job, *args = self._queue[0]
            room = max(1, self._limit // 2) if when == SPARE else self._limit
            if self._running + len(self._cooling) >= room:
                break
            if heapq.heappop(self._queue) is self._jobs.get(key):  # else it was moved up
                del self._jobs[key]
                self._running += 1
                self._background.run(self._run(job, args))
        if self._queue and self._cooling and not self._timer:
            self._timer = self._loop.call_later(self._cooling[0] - now, self._wake)

    def _wake(self) -> None:
        self._timer = None
        self._admit()

    async def _run(self, job: Callable[..., Awaitable[bool]], args: list[Any]) -> None:
        made = True
        try:
            made = await job(*args)
        finally:
            self._running -= 1
            if made:
                self._cooling.append(self._loop.time() + 1)
        self._admit()
