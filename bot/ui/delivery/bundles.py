"""The tables whose messages this process is looking after, and the saving of their addresses."""

import asyncio
import logging
import time
from collections import OrderedDict

import discord

from ...model import Person, Table
from ...storage.errors import StorageError
from ...tables.housekeeping import Housekeeping
from .answer import TOKEN_LIFE
from .bundle import Bundle, stored_bundle

log = logging.getLogger(__name__)

# After a crash, a lost "this version is shown" costs only a repeated edit, so those are saved in
# batches. A lost address would cost a second message, so those are saved within a moment, in which
# a busy bot gathers several into one commit.
_SHOWN_BATCH, _MOMENT = 50, 0.02
_RECENT = 256  # tables kept in memory; any other is read again when it is to be drawn
_ENDED_LIFE = 60  # seconds for which an ended table's tokens are kept


class Bundles(dict[int, Bundle]):
    """By their tables' ids."""

    def __init__(self, housekeeping: Housekeeping) -> None:
        self.housekeeping = housekeeping
        self._background = housekeeping.store.background
        self._moved: set[int] = set()
        self._shown: dict[int, int] = {}
        self._lock = asyncio.Lock()
        self._save_at, self._save_is_set = 0.0, False  # by the loop's clock
        self._started = discord.utils.time_snowflake(discord.utils.utcnow())
        self._recent: OrderedDict[int, Table] = OrderedDict()

    def of(self, table: Table) -> Bundle:
        """A table's bundle. From now on, no older version of the table is drawn."""
        if not (bundle := self.get(table.id)):
            bundle = self[table.id] = stored_bundle(table, self._started)
        bundle.used = time.monotonic()
        if table.version >= bundle.known:
            bundle.known, bundle.ended = table.version, bool(table.ending)
            bundle.users = frozenset(person.user for person in table.people)
            bundle.mover = table.mover.user if isinstance(table.mover, Person) else None
            self._recent[table.id] = table
            self._recent.move_to_end(table.id)
            if len(self._recent) > _RECENT:
                self._recent.popitem(last=False)
        return bundle

    async def latest(self, bundle: Bundle) -> Table | None:
        table = self._recent.get(bundle.id) or await self.housekeeping.load(bundle.id)
        return self._recent.get(bundle.id, table)

    async def flush(self) -> None:
        """Store all that is waiting, and let go of the tables whose tokens have run out."""
        await self._save()
        now = time.monotonic()
        for bundle in list(self.values()):
            unused = now - bundle.used > (_ENDED_LIFE if bundle.ended else TOKEN_LIFE)
            if unused and bundle.settled and not (bundle.id in self._moved or self._lock.locked()):
                del self[bundle.id]
                self._recent.pop(bundle.id, None)

    def moved(self, table_id: int, urgent: bool = True) -> None:
        self._moved.add(table_id)
        if urgent and not self._save_is_set:
            loop, self._save_is_set = asyncio.get_running_loop(), True
            self._save_at = max(loop.time(), self._save_at + _MOMENT)
            if self._save_at > loop.time():
                loop.call_at(self._save_at, lambda: self._background.run(self._save()))
            else:
                self._background.run(self._save())

    def shown(self, table_id: int, version: int) -> None:
        new = table_id not in self._shown
        self._shown[table_id] = version
        if new and len(self._shown) == _SHOWN_BATCH:
            self._background.run(self._save())

    async def _save(self) -> None:
        """Write all that is waiting. If the database fails, it waits for the next time."""
        async with self._lock:
            moved, shown = self._moved, self._shown
            self._moved, self._shown, self._save_is_set = set(), {}, False
            if not moved and not shown:
                return
            try:
                addresses = {table_id: self[table_id].addresses for table_id in moved}
                await self.housekeeping.save_addresses(addresses, shown)
            except StorageError as error:
                log.warning("Could not record where messages are: %s.", error)
                self._moved, self._shown = moved | self._moved, shown | self._shown
