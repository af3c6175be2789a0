"""What happens to tables with nobody acting: deadlines, outages, lost channels and expiry."""

from collections.abc import Collection

from sqlalchemy import Connection

from ..storage import games, retention, uptime
from ..storage.records import Mail, Table
from . import play, results
from .keeper import Keeper

BATCH = 50  # tables looked at in one sweep


class Upkeep:
    """Work on the tables of this process's own shards."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._shards = keeper, keeper.shards

    async def resume(self) -> None:
        """At start-up: count the time since this process last ran as an outage."""

        def work(db: Connection, now: float) -> uptime.Outages:
            games.mark_interrupted(db, self._shards)
            return uptime.beat(db, self._shards.ids, now, uptime.last_seen(db, self._shards.ids[0]))

        self._keeper.outages = await self._keeper.write(work)

    async def beat(self, down_since: float | None) -> None:
        self._keeper.outages = await self._keeper.write(
            lambda db, now: uptime.beat(db, self._shards.ids, now, down_since)
        )

    async def pending(self) -> tuple[list[tuple[int, float]], list[int]]:
        """The nearest deadlines, and the tables whose messages nobody is updating."""
        return await self._keeper.read(
            lambda db, _: (
                games.soonest(db, self._shards, BATCH),
                games.unseen(db, self._shards, BATCH),
            )
        )

    async def ring(self, table_id: int) -> tuple[Table | None, bool]:
        """Act on a table's deadline. Return the table, and whether a ping is due."""

        def work(db: Connection, now: float) -> tuple[Table | None, bool]:
            table = self._keeper.load(db, now, table_id, lock=True)
            if not table or table.ending:
                return None, False
            with self._keeper.changing(db, table):
                late = play.ring(table, self._keeper.rng)
            return table, late

        return await self._keeper.write(work)

    async def postpone(self, table_id: int, seconds: float) -> None:
        await self._keeper.write(lambda db, now: games.postpone(db, table_id, now + seconds))

    async def claim(self, table_id: int) -> Table | None:
        """Take on showing a table that changed before a restart or in another process."""

        def work(db: Connection, now: float) -> Table | None:
            table = self._keeper.load(db, now, table_id, lock=True)
            games.mark_showing(db, table_id)
            return table

        return await self._keeper.write(work)

    async def save_delivery(self, mail: dict[int, Mail], shown: dict[int, int]) -> None:
        await self._keeper.write(lambda db, _: games.save_delivery(db, mail, shown))

    async def close(self, key: int, *, channel: bool = False) -> Table | None:
        """End a table whose channel is gone."""

        def work(db: Connection, now: float) -> Table | None:
            table = self._keeper.load(db, now, key, channel=channel, lock=True)
            if not table or table.ending:
                return None
            with self._keeper.changing(db, table):
                table.ending = "lost"
            return table

        return await self._keeper.write(work)

    async def left_server(self, guild: int) -> list[int]:
        """Start the wait before a server's data is erased. Return its open tables."""

        def work(db: Connection, now: float) -> list[int]:
            retention.mark_removed(db, [guild], now)
            return games.open_in(db, guild)

        return await self._keeper.write(work)

    async def joined_server(self, guild: int) -> None:
        await self._keeper.write(lambda db, _: retention.mark_removed(db, [guild], None))

    async def reconcile(self, joined: Collection[int]) -> None:
        await self._keeper.write(lambda db, now: retention.reconcile(db, self._shards, joined, now))

    async def expire(self) -> bool:
        """Erase a batch of what has expired. Return whether there may be more."""
        return await self._keeper.write(
            lambda db, now: retention.expire(db, now, results.month_of(now))
        )
