"""What people do at tables, each as one transaction."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection

from ..storage import games, preferences
from ..storage.records import Options, Table
from . import limits, lobby, seating
from .keeper import Keeper
from .refusals import Refused
from .seating import Actor

HERE = 0  # in place of a table's id: the open table in the actor's channel


class Tables:
    """Each method returns the table as it was committed, or raises `Refused`."""

    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper

    async def start(
        self, actor: Actor, table_id: int, choices: dict[str, Any], computers: int
    ) -> Table:
        """Open a lobby. In a DM, deal against the computer at once."""

        def work(db: Connection, now: float) -> Table:
            self._check_free(self._keeper.load(db, now, actor.channel, channel=True))
            table = lobby.new_table(table_id, actor, _options(db, actor, choices, computers), now)
            with self._keeper.changing(db, table):
                self._seat(db, table, actor)
                for _ in range(computers):
                    seating.add_computer(table)
                if not actor.guild:
                    lobby.deal(table, self._keeper.rng)
            return table

        return await self._keeper.write(work)

    async def check_may_start(
        self, actor: Actor, table_id: int, choices: dict[str, Any], computers: int
    ) -> None:
        """Refuse now what `start` would refuse later, before a thread is made for it."""

        def work(db: Connection, now: float) -> None:
            self._check_free(self._keeper.load(db, now, table_id))
            _options(db, actor, choices, computers)
            _check_limits(db, actor, now)

        await self._keeper.write(work)

    async def rematch(self, actor: Actor, old_id: int, table_id: int) -> Table:
        """Open the next game's lobby, or join it. It deals itself once everyone is back."""

        def work(db: Connection, now: float) -> Table:
            old = self._find(db, now, actor, old_id, lock=True)
            player = old.person(actor.user)
            if not old.ending or old.channel != actor.channel:
                raise Refused("rematch_there" if old.ending else "not_ended")
            if player not in old.seats or player.status == "removed":
                raise Refused("not_in_rematch")
            table = self._keeper.load(db, now, old.channel, channel=True, lock=True)
            if not table or table.rematch_of != old.id or table.game:
                self._check_free(table)
                table = lobby.new_table(table_id, actor, old.options, now)
            with self._keeper.changing(db, table):
                if not table.version:
                    lobby.invite_back(table, old)
                self._seat(db, table, actor)
                table.active = table.saved
            return table

        return await self._keeper.write(work)

    async def join(self, actor: Actor, table_id: int) -> Table:
        def work(db: Connection, table: Table) -> None:
            if table.channel != actor.channel:
                raise Refused("no_table")
            self._seat(db, table, actor)

        return await self._act(actor, table_id, work, joining=True)

    async def deal(self, actor: Actor, table_id: int) -> Table:
        def action(table: Table) -> None:
            lobby.check_in_charge(table, actor)
            lobby.deal(table, self._keeper.rng)

        return await self.act(actor, table_id, action)

    async def act(self, actor: Actor, table_id: int, action: Callable[[Table], None]) -> Table:
        """Apply an action to an open table. It must raise `Refused` before changing anything."""
        return await self._act(actor, table_id, lambda _, table: action(table))

    async def look(self, actor: Actor, table_id: int) -> Table:
        return await self._keeper.read(lambda db, now: self._find(db, now, actor, table_id))

    async def get(self, table_id: int) -> Table | None:
        return await self._keeper.read(lambda db, now: self._keeper.load(db, now, table_id))

    async def _act(
        self,
        actor: Actor,
        table_id: int,
        action: Callable[[Connection, Table], None],
        joining: bool = False,
    ) -> Table:
        def work(db: Connection, now: float) -> Table | Refused:
            table = self._find(db, now, actor, table_id, lock=True)
            player = table.person(actor.user)
            back = False
            try:
                if table.ending:
                    raise Refused("ended")
                if player and player.status == "away" and not joining:
                    with self._keeper.changing(db, table):
                        seating.come_back(table, player)
                        back = True
                    if table.ending:
                        raise Refused("ended")
                with self._keeper.changing(db, table):
                    move = table.move
                    action(db, table)
                    if table.move != move or not table.game or not table.move:
                        table.active = table.saved
                    if actor.user == table.host:
                        table.host_active = table.saved
            except Refused as refusal:
                refusal.table, refusal.changed = table, back
                if not back:
                    raise
                return refusal  # their return is committed all the same
            return table

        outcome = await self._keeper.write(work)
        if isinstance(outcome, Refused):
            raise outcome
        return outcome

    def _find(
        self, db: Connection, now: float, actor: Actor, table_id: int, lock: bool = False
    ) -> Table:
        """A table that this person may use from where they are."""
        if table_id == HERE:
            if table := self._keeper.load(db, now, actor.channel, channel=True, lock=lock):
                return table
            theirs = [] if actor.guild else games.playing_in(db, actor.user)
            if len(theirs) != 1:
                raise Refused("which_game" if theirs else "no_table")
            table_id = theirs[0]
        table = self._keeper.load(db, now, table_id, lock=lock)
        if table and (
            table.channel == actor.channel or (not actor.guild and table.person(actor.user))
        ):
            return table
        raise Refused("gone")

    def _seat(self, db: Connection, table: Table, actor: Actor) -> None:
        if table.seat_of(actor.user) is None:
            _check_limits(db, actor, table.saved)
        waited_for = any(p.user == actor.user and p.status == "invited" for p in table.seats)
        seating.join(table, actor, preferences.reads_words(db, actor.user))
        if waited_for:
            lobby.deal_if_all_back(table, self._keeper.rng)

    @staticmethod
    def _check_free(table: Table | None) -> None:
        if table:
            refusal = Refused("busy")
            refusal.table = table
            raise refusal


def _options(db: Connection, actor: Actor, choices: dict[str, Any], computers: int) -> Options:
    options = lobby.with_choices(preferences.server_options(db, actor.guild), choices)
    lobby.check_seats(options, 1 + computers)
    return options


def _check_limits(db: Connection, actor: Actor, now: float) -> None:
    if len(games.playing_in(db, actor.user)) >= limits.OPEN_TABLES:
        raise Refused("too_many_open", limit=limits.OPEN_TABLES)
    if games.joined_since(db, actor.user, now - 86400) >= limits.TABLES_A_DAY:
        raise Refused("too_many_today", limit=limits.TABLES_A_DAY)
