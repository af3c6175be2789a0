"""Stores where messages are and how far they have caught up, so that a restart knows."""

import asyncio
import logging
from collections.abc import Callable

from ...model import Addresses
from ...storage.errors import StorageError
from ...tables.housekeeping import Housekeeping

log = logging.getLogger(__name__)

# After a crash, a lost "this version is shown" costs only a repeated edit, so those are saved in
# batches. A lost address would cost a second message, so those are saved within a moment, in which
# a busy bot gathers several into one commit.
_SHOWN_BATCH, _MOMENT = 50, 0.02


class AddressBook:
    """`current` gives a table's addresses as they are when they are written."""

    def __init__(self, housekeeping: Housekeeping, current: Callable[[int], Addresses]) -> None:
        self._housekeeping, self._current = housekeeping, current
        self._background = housekeeping.store.background
        self._moved: set[int] = set()
        self._shown: dict[int, int] = {}
        self._lock = asyncio.Lock()
        self._urgent_at: float | None = None
        self._last_at = 0.0

    def has_unsaved(self, table_id: int) -> bool:
        return table_id in self._moved or self._lock.locked()

    def moved(self, table_id: int, urgent: bool = True) -> None:
        self._moved.add(table_id)
        if urgent and self._urgent_at is None:
            loop = asyncio.get_running_loop()
            self._urgent_at = self._last_at = max(loop.time(), self._last_at + _MOMENT)
            if self._urgent_at > loop.time():
                loop.call_at(self._urgent_at, lambda: self._background.run(self.flush()))
            else:
                self._background.run(self.flush())

    def shown(self, table_id: int, version: int) -> None:
        new = table_id not in self._shown
        self._shown[table_id] = version
        if new and len(self._shown) == _SHOWN_BATCH:
            self._background.run(self.flush())

    async def flush(self) -> None:
        """Write all that is waiting. If the database fails, it waits for the next flush."""
        async with self._lock:
            moved, shown = self._moved, self._shown
            self._moved, self._shown, self._urgent_at = set(), {}, None
            if not moved and not shown:
                return
            try:
                addresses = {table_id: self._current(table_id) for table_id in moved}
                await self._housekeeping.save_addresses(addresses, shown)
            except StorageError as error:
                log.warning("Could not record where messages are: %s.", error)
                self._moved, self._shown = moved | self._moved, shown | self._shown
