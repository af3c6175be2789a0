"""Use cases with no person behind them: deadlines, outages, addresses, lost channels, expiry."""

from collections.abc import Collection

from ..model import Addresses, Ending, Table
from ..storage import games, preferences, retention, uptime
from . import results, turns
from .clock import STEP
from .store import UseCases, reads, writes
from .transaction import Transaction

BATCH = 50  # tables looked at in one round


class Housekeeping(UseCases):
    """Work on the tables of this process's own shards."""

    async def resume(self) -> None:
        """At start-up: the time since this process last ran is an outage, until the next `beat`."""
        clock, seen = self.store.clock, await self._last_seen()
        now = clock.now()
        clock.set_back |= (seen or now) > now + STEP
        clock.stopped(min(seen or now, now))
        await self.beat(over=False)

    @writes
    def _last_seen(self, tx: Transaction) -> float | None:
        games.mark_interrupted(tx.db, tx.shards)
        return uptime.last_seen(tx.db, tx.shards.ids[0])

    async def beat(self, over: bool = True) -> None:
        """Record that this process is running, and any outage so far. `over` ends that outage."""
        clock = self.store.clock
        since, set_back = clock.down_since, clock.set_back
        clock.past = await self._beat(since, set_back)
        clock.set_back &= not set_back
        if over and clock.down_since == since:
            clock.down_since = None

    @writes
    def _beat(self, tx: Transaction, down_since: float | None, set_back: bool) -> uptime.Outages:
        if set_back:
            uptime.drop_future(tx.db, tx.now)
            games.make_all_due(tx.db, tx.shards, tx.now)
        return uptime.beat(tx.db, tx.shards.ids, tx.now, down_since)

    @reads
    def agenda(self, tx: Transaction) -> tuple[list[tuple[int, float]], list[int]]:
        """The ids and deadlines of the tables due soonest, and the ids of those unseen."""
        return games.soonest(tx.db, tx.shards, BATCH), games.unseen(tx.db, tx.shards, BATCH)

    async def meet_deadline(self, table_id: int, notice_pending: bool = False) -> None:
        def meet(tx: Transaction) -> None:
            if (table := tx.load(table_id)) and not table.ending:
                with tx.changing(table):
                    turns.on_deadline(table, notice_pending)

        await self.store.run(meet, writing=True, wait=False)  # so that other timers are not late

    @writes
    def postpone(self, tx: Transaction, table_id: int) -> None:
        games.postpone(tx.db, table_id, tx.now)

    @reads
    def load(self, tx: Transaction, table_id: int) -> Table | None:
        return tx.load(table_id)

    @writes
    def claim(self, tx: Transaction, table_id: int) -> Table | None:
        """Start showing a table that changed before a restart, or in another process."""
        table = tx.load(table_id)
        games.mark_showing(tx.db, table_id)
        return table

    @writes
    def save_addresses(
        self, tx: Transaction, moved: dict[int, Addresses], shown: dict[int, int]
    ) -> None:
        games.save_addresses(tx.db, moved, shown)

    @reads
    def dm_channel(self, tx: Transaction, user: int) -> int | None:
        return preferences.profile(tx.db, user).dm_channel

    @writes
    def note_dms(
        self, tx: Transaction, table_id: int, user: int, channel: int | None, refused: bool
    ) -> None:
        """Keep what one table's delivery has learned of someone's DMs, for their later games."""
        if games.still_names(tx.db, table_id, user):  # else they have been forgotten meanwhile
            when = tx.now if refused else None
            preferences.change_profile(tx.db, user, dm_channel=channel, dm_refused=when)

    @writes
    def channel_gone(self, tx: Transaction, channel: int) -> None:
        _close(tx, tx.load_open(channel))

    @writes
    def table_unreachable(self, tx: Transaction, table_id: int) -> None:
        _close(tx, tx.load(table_id))

    @writes
    def left_server(self, tx: Transaction, server: int) -> list[int]:
        """Start the wait before a server's data is erased. Return its open tables."""
        retention.mark_removed(tx.db, [server], tx.now)
        return games.open_in(tx.db, server)

    @writes
    def joined_server(self, tx: Transaction, server: int) -> None:
        retention.mark_removed(tx.db, [server], None)

    @writes
    def reconcile_servers(self, tx: Transaction, joined: Collection[int]) -> None:
        retention.reconcile(tx.db, tx.shards, joined, tx.now)

    @writes
    def expire(self, tx: Transaction) -> bool:
        """Erase a batch of what has expired. Return whether there may be more."""
        return retention.expire(tx.db, tx.now, results.month_of(tx.now))


def _close(tx: Transaction, table: Table | None) -> None:
    if table and not table.ending:
        with tx.changing(table):
            table.ending = Ending.LOST
