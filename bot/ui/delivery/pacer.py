"""The queue for calls that count against Discord's global rate limit."""

import asyncio
import heapq
import itertools
import math
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from enum import Enum
from functools import partial
from typing import Any, NamedTuple

from ...background import Background
from ...host.metrics import QUEUE_DELAY

Work = Callable[[], Awaitable[None]]


class Patience(Enum):
    """For how many seconds newer, more urgent work may pass a job."""

    FIRST = -math.inf  # a person is waiting to begin, so it passes work of any age
    NOTICE = 0.0
    TURN = 5.0
    TABLE = 10.0
    HAND = 35.0
    TIDYING = 60.0
    IDLE_NOTICE = 600.0  # these two are for tables where nobody has acted of late
    IDLE = 900.0
    SPARE = math.inf  # it runs only while half the limit is unused


class _Job(NamedTuple):
    when: float
    order: int
    queued: float
    key: Hashable
    lane: Hashable
    work: Work


class Pacer:
    """Each request holds one of `limit` permits from its start until a second after its answer.

    So Discord never sees more than `limit` in any second, however the network bunches them.
    A lane is one of Discord's own limits, such as a channel's. It runs one job at a time, so
    while discord.py waits that limit out, only that lane waits.
    """

    def __init__(self, limit: int, background: Background) -> None:
        self._limit, self._background = limit, background
        self._in_use = 0
        self._cooling: deque[float] = deque()
        self._reserved: set[asyncio.Task[Any] | None] = set()  # jobs yet to use their permit
        self._retries: deque[asyncio.Future[None]] = deque()  # requests that have none
        self._queue: list[_Job] = []
        self._lanes: dict[Hashable, list[_Job]] = {}  # each busy lane, and the jobs behind it
        self._jobs: dict[Hashable, _Job] = {}
        self._order = itertools.count()
        self._timer: asyncio.TimerHandle | None = None

    def submit(self, key: Hashable, lane: Hashable, patience: Patience, work: Work) -> None:
        """Queue a job. If its key is already queued, the earlier of the two places is kept."""
        now = asyncio.get_running_loop().time()
        when, earlier = now + patience.value, self._jobs.get(key)
        if not earlier or when < earlier.when:
            queued = earlier.queued if earlier else now
            self._jobs[key] = _Job(when, next(self._order), queued, key, lane, work)
            heapq.heappush(self._queue, self._jobs[key])
            self._admit()

    async def call[T](
        self, lane: Hashable, patience: Patience, call: Callable[[], Awaitable[T]]
    ) -> T:
        """Make one call when its turn comes, and return its result."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.submit(result, lane, patience, partial(_resolve, result, call))
        return await result

    async def take_permit(self) -> None:
        """Before a request. Retries and discord.py's own calls go ahead of the queue."""
        if (task := asyncio.current_task()) in self._reserved:
            self._reserved.remove(task)
        else:
            self._retries.append(granted := asyncio.get_running_loop().create_future())
            self._admit()
            await granted

    def return_permit(self) -> None:
        self._in_use -= 1
        self._cooling.append(asyncio.get_running_loop().time() + 1)
        self._admit()

    def _admit(self) -> None:
        loop = asyncio.get_running_loop()
        while self._cooling and self._cooling[0] <= loop.time():
            self._cooling.popleft()
        while self._retries and self._has_room(self._limit):
            if not (granted := self._retries.popleft()).cancelled():
                self._in_use += 1
                granted.set_result(None)
        while self._queue:
            job = self._queue[0]
            if not self._has_room(-(-self._limit // 2) if job.when == math.inf else self._limit):
                break
            heapq.heappop(self._queue)
            if job.lane in self._lanes:
                heapq.heappush(self._lanes[job.lane], job)
            elif job is self._jobs.get(job.key):  # else it was moved up
                del self._jobs[job.key]
                QUEUE_DELAY.observe(loop.time() - job.queued)
                self._in_use += 1
                self._background.run(self._run(job, self._lanes.setdefault(job.lane, [])))
        if (self._queue or self._retries) and self._cooling and not self._timer:
            self._timer = loop.call_later(self._cooling[0] - loop.time(), self._wake)

    def _has_room(self, limit: int) -> bool:
        return self._in_use + len(self._cooling) < limit

    def _wake(self) -> None:
        self._timer = None
        self._admit()

    async def _run(self, job: _Job, behind: list[_Job]) -> None:
        self._reserved.add(task := asyncio.current_task())
        try:
            await job.work()
        finally:
            self._in_use -= task in self._reserved
            self._reserved.discard(task)
            del self._lanes[job.lane]
            for waiting in behind:
                heapq.heappush(self._queue, waiting)
            self._admit()


async def _resolve[T](result: asyncio.Future[T], call: Callable[[], Awaitable[T]]) -> None:
    try:
        value = await call()
    except Exception as error:
        if not result.cancelled():
            result.set_exception(error)
    else:
        if not result.cancelled():
            result.set_result(value)
