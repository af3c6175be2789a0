"""What outlasts a table: stats, the leaderboard, preferences, and being forgotten."""

from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Connection

from ..storage import games, preferences, retention, tallies
from ..storage.errors import Unreadable
from ..storage.records import Options, Table, Tally
from ..storage.tallies import Ranked
from . import lobby, results, seating
from .keeper import Keeper
from .refusals import Refused
from .seating import Actor

PAGE = 10


class Board(NamedTuple):
    """One page of a leaderboard, and the caller's own row if they have one."""

    rows: list[Ranked]
    more: bool
    own: Ranked | None


class Profiles:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper

    async def stats(self, actor: Actor, user: int) -> tuple[Tally, tuple[int, int, int]]:
        """A user's record in the actor's server, and the actor's record against them."""

        def work(db: Connection, _: float) -> tuple[Tally, tuple[int, int, int]]:
            duel = (
                (0, 0, 0) if user == actor.user else tallies.duel(db, actor.guild, actor.user, user)
            )
            return tallies.get(db, actor.guild, tallies.ALL_TIME, user), duel

        return await self._keeper.read(work)

    async def leaderboard(self, actor: Actor, monthly: bool, page: int) -> Board:
        def work(db: Connection, now: float) -> Board:
            period = results.month_of(now) if monthly else tallies.ALL_TIME
            rows = tallies.page(db, actor.guild, period, page * PAGE, PAGE + 1)
            own = next((row for row in rows if row.user == actor.user), None)
            own = own or tallies.ranked(db, actor.guild, period, actor.user)
            return Board(rows[:PAGE], len(rows) > PAGE, own)

        return await self._keeper.read(work)

    async def server_options(self, guild: int, choices: dict[str, Any]) -> Options:
        """A server's defaults, after any changes."""

        def work(db: Connection, _: float) -> Options:
            options = preferences.server_options(db, guild, lock=True)
            if choices:
                options = lobby.with_choices(options, choices)
                preferences.set_server_options(db, guild, options)
            return options

        return await self._keeper.write(work)

    async def reads_words(self, user: int) -> bool:
        return await self._keeper.read(lambda db, _: preferences.reads_words(db, user))

    async def set_words(self, user: int, words: bool | None) -> tuple[bool, list[Table]]:
        """Set, or with None switch, words-only mode. Return it and the tables that it changed."""

        def work(db: Connection, now: float) -> tuple[bool, list[Table]]:
            wanted = not preferences.reads_words(db, user) if words is None else words
            preferences.set_reads_words(db, user, wanted)
            changed = []
            for table_id in sorted(games.playing_in(db, user)):
                table = self._keeper.load(db, now, table_id, lock=True)
                if table and not table.ending and (player := table.person(user)):
                    with self._keeper.changing(db, table):
                        player.words = wanted
                    changed.append(table)
            return wanted, changed

        return await self._keeper.write(work)

    async def forget(self, user: int, stand_in_name: str) -> AsyncIterator[tuple[Table, bool]]:
        """Erase a person. Yield each table that named them, and whether it was open until now."""
        # A transaction for each game, so that other people's moves never wait long.
        for table_id in await self._keeper.read(lambda db, _: games.naming(db, user)):
            work = partial(self._forget_in, table_id=table_id, user=user, name=stand_in_name)
            if changed := await self._keeper.write(work):
                yield changed
        await self._keeper.write(lambda db, _: retention.erase_records(db, user))
        await self._keeper.database.scrub()

    def _forget_in(
        self, db: Connection, now: float, table_id: int, user: int, name: str
    ) -> tuple[Table, bool] | None:
        try:
            table = self._keeper.load(db, now, table_id, lock=True)
        except Unreadable:  # the name cannot be picked out of it
            games.erase(db, [table_id])
            return None
        retention.unlist(db, user, table_id)
        if not table or not (player := table.person(user)):
            return None
        nobody = min(0, *(person.user for person in table.people)) - 1
        name = seating.free_name(table, name)
        player.user, player.name, player.words, player.rating = nobody, name, False, None
        table.host = nobody if table.host == user else table.host
        for notice in table.notices:
            notice.user = nobody if notice.user == user else notice.user
        table.mail.dms.pop(user, None)
        table.mail.closed.pop(user, None)
        if was_open := not table.ending:
            with self._keeper.changing(db, table), suppress(Refused):  # they may have left already
                seating.leave(table, nobody)
        games.rewrite(db, table)
        return table, was_open
