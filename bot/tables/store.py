"""Runs each use case as one transaction, and then lets the computers reply in another."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Concatenate

from sqlalchemy import Connection

from gofish_core.computer import Tracker

from ..background import Background
from ..model import Table
from ..refusals import Refusal, Refused
from ..storage import games
from ..storage.database import Database
from ..storage.errors import NewerSave, StorageError, Unreadable
from ..storage.shards import Shards
from . import computers
from .clock import Clock
from .spare_time import SpareTime
from .transaction import Change, Transaction

log = logging.getLogger(__name__)

QUICK = 0.25  # seconds for which a use case waits for the computers' replies


@dataclass
class Store:
    """It tells `on_commit` of each table that a transaction has changed."""

    database: Database
    shards: Shards
    clock: Clock
    rng: Random
    background: Background
    on_commit: Callable[[Change], None]

    def __post_init__(self) -> None:
        self.spare_time = SpareTime()
        # By table id. To read a game's log afresh would cost as much as a computer's move.
        self._tracker = lru_cache(128)(lambda table_id: Tracker())
        self._thinking: set[object] = set()  # each `computers.task` that is under way

    async def run[T](self, work: Callable[[Transaction], T], writing: bool) -> T:
        """If `work` raises, nothing has changed. It is run again if it loses a race."""
        result, changes = await self._transact(work, writing)
        for change in changes:
            try:
                await self._add_replies(change.table)
            finally:
                self.on_commit(change)
        return result

    def looks_after(self, table: Table) -> bool:
        """Whether the table is in a channel of this process's shards."""
        return table.venue.channel is not None and self.shards.owns(table.venue.home)

    async def _add_replies(self, table: Table) -> None:
        """Quick replies are put into the changed table, so that one answer shows them too."""
        if not table.computer_to_move or (task := computers.task(table)) in self._thinking:
            return
        self._thinking.add(task)
        self.background.keep(replying := asyncio.create_task(self._reply(table)))
        replying.add_done_callback(lambda _: self._thinking.discard(task))
        # If nothing here updates the table's messages, only the answer can show the replies.
        await asyncio.wait([replying], timeout=QUICK if self.looks_after(table) else None)
        if not replying.done():
            self.background.run(self._report_late(replying))
        elif reply := replying.result():
            for field in Table.__struct_fields__:
                if field != "addresses":
                    setattr(table, field, getattr(reply.table, field))

    async def _report_late(self, replying: asyncio.Task[Change | None]) -> None:
        if reply := await replying:
            self.on_commit(reply)

    async def _reply(self, table: Table) -> Change | None:
        """If the replies are not saved, the table's deadline has them worked out again."""
        moves = computers.replies(table, self.rng, self._tracker(table.id))
        *_, game = await self.spare_time.gather(moves)

        def save(tx: Transaction) -> None:
            now = tx.load(table.id)
            if now and now.computer_to_move and computers.task(now) == computers.task(table):
                with tx.changing(now):
                    now.game = game

        try:
            _, changes = await self._transact(save, writing=True)
        except StorageError, Refused:
            log.warning("The computers' moves in game %d were not saved.", table.id)
            return None
        return changes[0] if changes else None

    async def _transact[T](
        self, work: Callable[[Transaction], T], writing: bool
    ) -> tuple[T, list[Change]]:
        now = self.clock.now()
        outages = self.clock.outages(now)

        def job(db: Connection) -> tuple[T, list[Change]]:
            tx = Transaction(db, writing, now, self.rng, self.shards, outages)
            return work(tx), tx.changed

        try:
            return await (self.database.write if writing else self.database.read)(job)
        except NewerSave:
            raise Refused(Refusal.NEWER) from None
        except Unreadable as error:
            table_id = error.table_id
            await self.database.write(lambda db: games.set_aside(db, table_id))
            log.warning("Game %d cannot be read. It is closed, and kept for inspection.", table_id)
            raise Refused(Refusal.UNREADABLE) from None


class UseCases:
    """Each `@reads` or `@writes` method is one transaction, awaited without its `tx` argument."""

    def __init__(self, store: Store) -> None:
        self.store = store


def reads[S: UseCases, **P, T](
    method: Callable[Concatenate[S, Transaction, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    return lambda self, /, *a, **k: self.store.run(lambda tx: method(self, tx, *a, **k), False)


def writes[S: UseCases, **P, T](
    method: Callable[Concatenate[S, Transaction, P], T],
) -> Callable[Concatenate[S, P], Coroutine[Any, Any, T]]:
    return lambda self, /, *a, **k: self.store.run(lambda tx: method(self, tx, *a, **k), True)
