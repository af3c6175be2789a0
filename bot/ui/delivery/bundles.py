"""The tables whose messages this process is looking after."""

import time
from collections import OrderedDict

import discord

from ...model import Person, Table
from ...tables.housekeeping import Housekeeping
from .addresses import AddressBook
from .answer import TOKEN_LIFE
from .bundle import Bundle, stored_bundle

_RECENT = 256  # tables kept whole; any other is read again when its write goes
_ENDED_LIFE = 60  # seconds for which an ended table's tokens are kept


class Bundles(dict[int, Bundle]):
    """By their tables' ids."""

    def __init__(self, housekeeping: Housekeeping) -> None:
        self.housekeeping = housekeeping
        self.book = AddressBook(housekeeping, lambda id: self[id].addresses)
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
        await self.book.flush()
        now = time.monotonic()
        for bundle in list(self.values()):
            unused = now - bundle.used > (_ENDED_LIFE if bundle.ended else TOKEN_LIFE)
            if unused and bundle.settled and not self.book.has_unsaved(bundle.id):
                del self[bundle.id]
                self._recent.pop(bundle.id, None)
