"""Runs each use case as one transaction, and then lets the computers reply in another."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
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
from . import computers, deadlines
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

    async def run[T](self, work: Callable[[Transaction], T], writing: bool, wait: bool = True) -> T:
        """If `work` raises, nothing has changed. It is run again if it loses a race.

        With `wait`, a table that it returns also holds the computers' replies, if they are quick.
        """
        result, changes = await self._transact(work, writing)
        for change in changes:
            table = change.table
            if not table.computer_to_move or computers.task(table) in self._thinking:
                self.on_commit(change)
            elif wait:  # if nothing here updates its messages, only the answer can show the replies
                await self._report_with_replies(change, QUICK if self.looks_after(table) else None)
            else:
                self.background.run(self._report_with_replies(change, None))
        return result

    def looks_after(self, table: Table) -> bool:
        """Whether the table is in a channel of this process's shards."""
        return table.venue.channel is not None and self.shards.owns(table.venue.home)

    async def _report_with_replies(self, change: Change, patience: float | None) -> None:
        """Replies that come within `patience` are put into the table. Later ones follow it."""
        self._thinking.add(task := computers.task(change.table))
        self.background.keep(replying := asyncio.create_task(self._reply(change.table)))
        replying.add_done_callback(lambda _: self._thinking.discard(task))
        try:
            await asyncio.wait([replying], timeout=patience)
        finally:
            if not replying.done():
                self.background.run(self._report_late(replying))
            elif not replying.cancelled() and (replied := replying.result()):
                for field in set(Table.__struct_fields__) - {"addresses"}:
                    setattr(change.table, field, getattr(replied, field))
            self.on_commit(change)

    async def _report_late(self, replying: asyncio.Task[Table | None]) -> None:
        if replied := await replying:
            self.on_commit(Change(replied))

    async def _reply(self, table: Table) -> Table | None:
        """Work out and save the replies. Return the table with them, unless they were dropped."""

        def save(tx: Transaction) -> Table | None:
            now = tx.load(table.id)
            if now and now.computer_to_move and computers.task(now) == computers.task(table):
                with tx.changing(now):
                    now.game = game
            return now if now and now.game == game else None  # an earlier try may have saved them

        try:
            moves = computers.replies(table, self.rng, self._tracker(table.id))
            *_, game = await self.spare_time.gather(moves)
            while True:
                with suppress(StorageError):
                    return (await self._transact(save, writing=True))[0]
                await asyncio.sleep(deadlines.REPLY_AGAIN)
        except Exception:
            log.exception("The computers in game %d failed, and try again in an hour.", table.id)
            with suppress(StorageError):
                await self.database.write(lambda db: games.postpone(db, table.id, table.now))
            return None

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
