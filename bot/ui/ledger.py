"""Writes down where messages are and how far they have caught up, so that a restart knows."""

import asyncio
import logging

from ..storage.errors import StorageError
from ..tables.upkeep import Upkeep
from .background import Background
from .screens import Watch

log = logging.getLogger(__name__)

# Losing "this version is shown" costs only a repeated edit after a crash, so those wait for
# company. Losing an address would cost a second message, so those are written at once, but a moment
# apart: a busy bot shares one commit among several, and moves do not queue behind them.
_SHOWN_BATCH, _MOMENT = 50, 0.02


class Ledger:
    def __init__(self, upkeep: Upkeep, background: Background) -> None:
        self._upkeep, self._background = upkeep, background
        self._moved: dict[int, Watch] = {}
        self._tidied: dict[int, Watch] = {}
        self._shown: dict[int, int] = {}
        self._lock = asyncio.Lock()
        self._due = 0.0  # of the latest write of addresses

    def __contains__(self, table_id: int) -> bool:
        return table_id in self._moved or table_id in self._tidied or self._lock.locked()

    def moved(self, watch: Watch) -> None:
        if not self._moved:
            loop = asyncio.get_running_loop()
            now = loop.time()
            self._due = max(now, self._due + _MOMENT)
            if self._due > now:
                loop.call_at(self._due, lambda: self._background.run(self.flush()))
            else:
                self._background.run(self.flush())
        self._moved[watch.id] = watch

    def tidied(self, watch: Watch) -> None:
        self._tidied[watch.id] = watch

    def note_if_shown(self, watch: Watch) -> None:
        if not watch.settled:
            return
        new = watch.id not in self._shown
        self._shown[watch.id] = watch.version
        if new and len(self._shown) == _SHOWN_BATCH:
            self._background.run(self.flush())

    async def flush(self) -> None:
        """Write all that is waiting. If the database fails, it waits for the next sweep."""
        async with self._lock:
            moved, shown = self._tidied | self._moved, self._shown
            self._moved, self._tidied, self._shown = {}, {}, {}
            if not moved and not shown:
                return
            try:
                await self._upkeep.save_delivery({id: w.mail for id, w in moved.items()}, shown)
            except StorageError as error:
                log.warning("Could not record where messages are: %s.", error)
                self._tidied |= moved
                self._shown = shown | self._shown
