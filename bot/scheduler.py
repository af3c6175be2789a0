"""Wakes for stored deadlines and for other processes' changes, and keeps count of outages.

The deadlines are in the database. This keeps one timer, for the nearest of them.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto

from .refusals import Refused
from .storage.errors import StorageError
from .tables.housekeeping import BATCH, Housekeeping
from .ui.delivery.messages import Delivery
from .ui.delivery.pulse import Pulse

log = logging.getLogger(__name__)

_QUIET, _SHARED_POLL, _RETRY, _PROBE = 600, 0.25, 10, 2  # seconds between rounds
_CHORES, _EXPIRY = 10, 3600  # the fewest seconds between heartbeats, and between erasures
_GATHER = 0.1  # deadlines this close together share a round
_UNNOTICED = 120  # an outage is taken to have begun at most this long before it was noticed
_FROZEN = 30  # a round this late means that the process was frozen


class _Stage(Enum):
    STARTING = auto()  # no shard has connected yet
    RUNNING = auto()
    CLOSED = auto()


class Scheduler:
    def __init__(self, housekeeping: Housekeeping, delivery: Delivery, pulse: Pulse) -> None:
        self._housekeeping, self._delivery = housekeeping, delivery
        self._background = housekeeping.store.background
        self._clock, self._pulse = housekeeping.store.clock, pulse
        self._now = self._clock.now
        self._longest = _SHARED_POLL if housekeeping.store.shards.shared else _QUIET
        self._stage, self._resumed = _Stage.STARTING, False
        self._offline: set[int] = set()  # shards that are disconnected
        self._timer: asyncio.TimerHandle | None = None
        self._slept = self._wake = 0.0
        self._chores_at = self._expiry_at = 0.0  # by `time.monotonic`
        self._lock = asyncio.Lock()
        self._clock.on_step = pulse.on_doubt = self._start

    @property
    def online(self) -> bool:
        return self._stage is _Stage.RUNNING and not self._offline

    async def resume(self) -> None:
        """Before any move is taken: count the time since the last run as an outage."""
        with suppress(StorageError):  # the first round tries again, and reports it
            await self._resume()

    def connected(self, shard: int) -> None:
        self._offline.discard(shard)
        if self._stage is _Stage.STARTING:
            self._stage = _Stage.RUNNING
        self._start()

    def disconnected(self, shard: int) -> None:
        self._offline.add(shard)
        self._clock.stopped(self._now())

    def wake_by(self, when: float) -> None:
        """Make sure of a round no later than this."""
        now = self._now()
        self._notice_freeze(now)
        if not self._timer or when < self._wake:
            if self._timer:
                self._timer.cancel()
            delay = max(0.0, when - now) + 0.001
            self._slept, self._wake = now, now + delay
            self._timer = asyncio.get_running_loop().call_later(delay, self._woken)

    async def close(self) -> None:
        """Stop, and mark the moment from which the bot is down."""
        self._stage, self._clock.on_step = _Stage.CLOSED, None
        if self._timer:
            self._timer.cancel()
        if self._resumed:
            await self._housekeeping.beat()

    def _woken(self) -> None:
        self._notice_freeze(self._now())
        self._start()

    def _notice_freeze(self, now: float) -> None:
        if self._timer and now > self._wake + _FROZEN:
            self._clock.stopped(self._slept)

    def _start(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
        if self.online:
            self._background.run(self._round())

    async def _resume(self) -> None:
        if not self._resumed:
            await self._housekeeping.resume()
            self._resumed = True

    async def _round(self) -> None:
        async with self._lock:
            wake = self._now() + _RETRY
            try:
                await self._resume()
                if (self._pulse.doubtful or self._clock.down_since) and not await self._answers():
                    return
                await self._chores()
                wake = await self._tables()
                await self._expire()
            except StorageError as error:  # nobody can move either, so it counts as an outage
                log.warning("The database failed: %s.", error)
                self._clock.stopped(self._now())
            finally:
                self.wake_by(wake)

    async def _answers(self) -> bool:
        """Whether Discord answers. If not, an outage is counted from its last answer."""
        since = self._now() - min(self._pulse.silence, _UNNOTICED)
        if not (well := await self._pulse.is_answering()):
            if not self._clock.down_since:
                log.warning("Discord is not answering. Timers wait until it does.")
            self._clock.stopped(since)
            self.wake_by(self._now() + _PROBE)
        return well

    async def _chores(self) -> None:
        down = self._clock.down_since
        if self.online and (down or self._clock.set_back or time.monotonic() >= self._chores_at):
            await self._housekeeping.beat()
            self._chores_at = time.monotonic() + _CHORES
            await self._delivery.flush()
            if down:
                self._delivery.retry()

    async def _tables(self) -> float:
        """Meet due deadlines, and show unseen changes. Return when to look again."""
        deadlines, unseen = await self._housekeeping.agenda()
        now = self._now()
        due = [table_id for table_id, when in deadlines if when <= now]
        for table_id in unseen:
            await self._guarded(self._recover, table_id)
        for table_id in due:
            if not self.online or not await self._answers():
                return now + _RETRY
            await self._guarded(self._meet_deadline, table_id)
        if BATCH in (len(due), len(unseen)):
            return now + _GATHER
        nearest = min([now + self._longest, *(when for _, when in deadlines if when > now)])
        return max(nearest, now + _GATHER)

    async def _meet_deadline(self, table_id: int) -> None:
        await self._housekeeping.meet_deadline(table_id, self._delivery.owes_notice(table_id))

    async def _recover(self, table_id: int) -> None:
        if table := await self._housekeeping.claim(table_id):
            self._delivery.publish(table, recovered=True)

    async def _guarded(self, work: Callable[[int], Awaitable[None]], table_id: int) -> None:
        """One game's trouble must not hold up the others."""
        try:
            await work(table_id)
        except Refused:
            pass  # it was unreadable, and has been set aside
        except StorageError:
            raise
        except Exception:
            log.exception("The timer of game %d failed.", table_id)
            await self._housekeeping.postpone(table_id)

    async def _expire(self) -> None:
        if time.monotonic() >= self._expiry_at:
            if await self._housekeeping.expire():
                self.wake_by(self._now() + _GATHER)
            else:
                self._expiry_at = time.monotonic() + _EXPIRY
