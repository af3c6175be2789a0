"""Wakes for deadlines, for changes made by other processes, and to erase what has expired.

The deadlines are in the database. This keeps one timer, for the nearest of them.
"""

import asyncio
import logging
from collections.abc import Callable

from ..storage.errors import StorageError
from ..storage.shards import Shards
from ..tables.refusals import Refused
from ..tables.upkeep import BATCH, Upkeep
from .background import Background
from .delivery import Delivery

log = logging.getLogger(__name__)

_QUIET, _SHARED_POLL, _RETRY = 600, 0.25, 10  # seconds between sweeps
_CHORES, _EXPIRY = 10, 3600  # the least between heartbeats, and between rounds of erasing
_GATHER = 0.1  # deadlines this close together share a sweep
_STALLED = 30  # a sweep this late means that the process was frozen


class Sweeper:
    def __init__(
        self,
        upkeep: Upkeep,
        delivery: Delivery,
        shards: Shards,
        background: Background,
        now: Callable[[], float],
    ) -> None:
        self._upkeep, self._delivery, self._background = upkeep, delivery, background
        self._now, self._longest = now, _SHARED_POLL if shards.shared else _QUIET
        self._offline = {-1}  # shards that are disconnected; -1 until one has connected
        self._down_since: float | None = now()
        self._timer: asyncio.TimerHandle | None = None
        self._wake = self._chores_at = self._expiry_at = 0.0
        self._resumed = False
        self._lock = asyncio.Lock()

    async def resume(self) -> None:
        """Before any move is taken: count the time since the last run as an outage."""
        try:
            await self._upkeep.resume()
            self._resumed, self._down_since = True, self._now()
        except StorageError as error:
            log.warning("The database failed: %s.", error)

    def connected(self, shard: int) -> None:
        self._offline -= {shard, -1}
        self._start()

    def disconnected(self, shard: int) -> None:
        self._offline.add(shard)
        self._down_since = self._down_since or self._now()

    def wake_by(self, when: float) -> None:
        """Make sure of a sweep no later than this."""
        if not self._timer or when < self._wake:
            if self._timer:
                self._timer.cancel()
            delay = max(0.0, when - self._now()) + 0.001
            self._wake = self._now() + delay
            self._timer = asyncio.get_running_loop().call_later(delay, self._ring)

    async def close(self) -> None:
        """Stop sweeping, and mark the moment from which the bot is down."""
        self._offline.add(-2)
        if self._timer:
            self._timer.cancel()
        if self._resumed:
            await self._upkeep.beat(self._down_since)

    def _ring(self) -> None:
        if self._now() > self._wake + _STALLED:
            self._down_since = self._down_since or self._wake
        self._timer = None
        self._start()

    def _start(self) -> None:
        if not self._offline:
            self._background.run(self._sweep())

    async def _sweep(self) -> None:
        async with self._lock:
            wake = self._now() + _RETRY
            try:
                await self._chores()
                wake = await self._tables()
                await self._expire()
            except StorageError as error:  # nobody can move either, so it counts as an outage
                log.warning("The database failed: %s.", error)
                self._down_since = self._down_since or self._now()
            finally:
                self.wake_by(wake)

    async def _chores(self) -> None:
        if not self._resumed:
            await self._upkeep.resume()
            self._resumed = True
        if self._down_since or self._now() >= self._chores_at:
            await self._upkeep.beat(self._down_since)
            self._down_since, self._chores_at = None, self._now() + _CHORES
            await self._delivery.ledger.flush()
            self._delivery.sweep()

    async def _tables(self) -> float:
        """See to the tables that are due or unseen. Return when to look again."""
        deadlines, unseen = await self._upkeep.pending()
        now = self._now()
        due = [table_id for table_id, when in deadlines if when <= now]
        for table_id in unseen:
            await self._guarded(table_id, ring=False)
        for table_id in due:
            await self._guarded(table_id, ring=True)
        if BATCH in (len(due), len(unseen)):
            return now
        nearest = min([now + self._longest, *(when for _, when in deadlines if when > now)])
        return max(nearest, now + _GATHER)

    async def _guarded(self, table_id: int, ring: bool) -> None:
        """One game's trouble must not hold up the others."""
        try:
            if not ring:
                if table := await self._upkeep.claim(table_id):
                    self._delivery.publish(table, recovered=True)
            elif not self._offline:
                table, late = await self._upkeep.ring(table_id)
                if table:
                    self._delivery.publish(table)
                if table and late:
                    watch = self._delivery.watch(table)
                    self._background.run(self._delivery.errands.ping(watch, table))
        except Refused:
            pass  # it was unreadable, and has been set aside
        except StorageError:
            raise
        except Exception:
            log.exception("The timer of game %d failed.", table_id)
            await self._upkeep.postpone(table_id, _EXPIRY)

    async def _expire(self) -> None:
        if self._now() >= self._expiry_at:
            if await self._upkeep.expire():
                self.wake_by(self._now())
            else:
                self._expiry_at = self._now() + _EXPIRY
