"""Use cases for what outlasts a table: stats, the leaderboard, preferences, being forgotten."""

from typing import NamedTuple

from ..model import Actor, Forgotten, Options, Tally
from ..storage import games, preferences, retention, tallies
from ..storage.errors import Unreadable
from ..storage.tallies import Ranked
from . import dealing, results, seating
from .dealing import Choices
from .refusals import Reason, Refused
from .transaction import Transaction, UseCases, reads, writes

PAGE = 10


class Stats(NamedTuple):
    tally: Tally
    duel: tuple[int, int, int]  # the reader's wins, losses and ties against this person


class Leaderboard(NamedTuple):
    """One page of it, and the reader's own row if they have one."""

    rows: list[Ranked]
    more: bool
    own: Ranked | None


class People(UseCases):
    @reads
    def stats(self, tx: Transaction, actor: Actor, user: int) -> Stats:
        records = actor.venue.records
        duel = (0, 0, 0) if user == actor.user else tallies.duel(tx.db, records, actor.user, user)
        return Stats(tallies.get(tx.db, records, tallies.ALL_TIME, user), duel)

    @reads
    def leaderboard(self, tx: Transaction, actor: Actor, monthly: bool, page: int) -> Leaderboard:
        records = actor.venue.records
        period = results.month_of(tx.now) if monthly else tallies.ALL_TIME
        rows = tallies.page(tx.db, records, period, page * PAGE, PAGE + 1)
        own = next((row for row in rows if row.user == actor.user), None)
        own = own or tallies.ranked(tx.db, records, period, actor.user)
        return Leaderboard(rows[:PAGE], len(rows) > PAGE, own)

    @writes
    def options_here(self, tx: Transaction, actor: Actor) -> Options:
        """Those of the table where the actor is, else the defaults there."""
        try:
            return tx.find(actor, None).options
        except Refused:
            return preferences.server_options(tx.db, actor.venue.home)

    @writes
    def set_defaults(self, tx: Transaction, actor: Actor, choices: Choices) -> Options:
        """Return a server's defaults, after any changes."""
        server = actor.venue.server
        if not server or not actor.manager:
            raise Refused(Reason.MANAGE_SERVER)
        options = preferences.server_options(tx.db, server, lock=True)
        if choices:
            options = dealing.with_choices(options, choices)
            preferences.set_server_options(tx.db, server, options)
        return options

    @reads
    def reads_words(self, tx: Transaction, user: int) -> bool:
        return preferences.reads_words(tx.db, user)

    @writes
    def set_words(self, tx: Transaction, user: int, wanted: bool | None) -> bool:
        """Set, or with None switch, words mode. Return whether it is on."""
        wanted = not preferences.reads_words(tx.db, user) if wanted is None else wanted
        preferences.set_reads_words(tx.db, user, wanted)
        for table in map(tx.load, sorted(games.playing_in(tx.db, user))):
            if table and not table.ending and (person := table.person(user)):
                with tx.changing(table):
                    person.in_words = wanted
        return wanted

    async def forget(self, user: int, alias: str) -> list[int]:
        """Erase a person, leaving `alias` in their games. Return the ids of those tables."""
        table_ids = await self._tables_naming(user)
        for table_id in table_ids:  # a transaction each, so that other people never wait long
            await self._forget_at(table_id, user, alias)
        await self._erase_records(user)
        await self.store.database.scrub()
        return table_ids

    @reads
    def _tables_naming(self, tx: Transaction, user: int) -> list[int]:
        return games.naming(tx.db, user)

    @writes
    def _erase_records(self, tx: Transaction, user: int) -> None:
        retention.erase_records(tx.db, user)

    @writes
    def _forget_at(self, tx: Transaction, table_id: int, user: int, alias: str) -> None:
        try:
            table = tx.load(table_id)
        except Unreadable:  # the name cannot be picked out of it
            games.erase(tx.db, [table_id])
            return
        retention.unlist(tx.db, user, table_id)
        if not table or not (person := table.person(user)):
            return
        forgotten = Forgotten.replacing(person, seating.free_name(table, alias))
        for players in (table.seats, table.former):
            players[:] = [forgotten if player is person else player for player in players]
        table.addresses.dms.pop(user, None)
        table.addresses.closed.pop(user, None)
        if not table.ending:
            with tx.changing(table):
                if seating.has_seat(table, forgotten):
                    seating.leave(table, forgotten)
        games.rewrite(tx.db, table)
