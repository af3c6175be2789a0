"""The one path that every change to a table takes: lock, change, let the computers play, save."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random
from typing import TypeVar

from sqlalchemy import Connection

from ..storage import games
from ..storage.database import Database
from ..storage.errors import NewerSave, Unreadable
from ..storage.records import Table
from ..storage.shards import Shards
from ..storage.uptime import Outages
from . import play, results, seating, timers
from .refusals import Refused

T = TypeVar("T")
log = logging.getLogger(__name__)


class Keeper:
    """Runs work on tables. Its plain methods are for use inside `read` and `write`."""

    def __init__(
        self, database: Database, shards: Shards, now: Callable[[], float], rng: Random
    ) -> None:
        self.database, self.shards, self.now, self.rng = database, shards, now, rng
        self.outages: Outages = []
        self.on_deadline: Callable[[float], None] = lambda _: None  # hears of each one saved

    async def read(self, work: Callable[[Connection, float], T]) -> T:
        return await self._run(work, write=False)

    async def write(self, work: Callable[[Connection, float], T]) -> T:
        """Run `work(db, now)` as one transaction. If it raises, nothing has changed."""
        return await self._run(work, write=True)

    def load(
        self, db: Connection, now: float, key: int, *, channel: bool = False, lock: bool = False
    ) -> Table | None:
        """Load a table, with its `saved` and its clocks brought up to `now`."""
        table = games.load(db, key, channel=channel, lock=lock)
        if table:
            timers.credit(table, self.outages, max(now, table.saved))
        return table

    @contextmanager
    def changing(self, db: Connection, table: Table) -> Iterator[None]:
        """Change an open table that is locked or new. All that follows is saved with it."""
        named, move, hurried = _named(table), table.move, timers.deadline(table)
        lobby = not table.game
        yield
        seating.pass_on_host(table)
        play.carry_on(table, self.rng)
        if lobby or table.move != move or (timers.deadline(table) and not hurried):
            table.since, table.pinged = table.saved, False
        if table.ending and table.game:
            results.record(db, table)
        unshown = games.SHOWING if self.shards.owns(table.guild) else games.UNSEEN
        alarm = timers.next_alarm(table)
        games.save(db, table, alarm, unshown)
        if alarm:
            db.info["alarms"].append(alarm)
        games.save_seats(db, table, named, _named(table))

    async def _run(self, work: Callable[[Connection, float], T], write: bool) -> T:
        now, alarms = self.now(), list[float]()

        def job(db: Connection) -> T:
            db.info["alarms"] = alarms
            return work(db, now)

        try:
            result = await (self.database.write if write else self.database.read)(job)
        except NewerSave:
            raise Refused("newer") from None
        except Unreadable as error:
            table_id = error.table_id
        else:
            for alarm in alarms:
                self.on_deadline(alarm)
            return result
        await self.database.write(lambda db: games.set_aside(db, table_id))
        log.warning("Game %d cannot be read. It is closed, and kept for inspection.", table_id)
        raise Refused("unreadable")


def _named(table: Table) -> dict[int, bool]:
    """Each person whom the table names, and whether they are playing at it."""
    return {
        player.user: not table.ending and player.status in ("here", "away")
        for player in table.people
        if player.user > 0
    }
