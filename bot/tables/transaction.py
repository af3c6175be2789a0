"""The one path that every change to a table takes: lock, change, let the computers play, save."""

import logging
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from random import Random
from typing import Any, Concatenate, NamedTuple

from sqlalchemy import Connection

from gofish_core.computer import Tracker

from ..model import Actor, Table
from ..storage import dailies, games
from ..storage.database import Database
from ..storage.errors import NewerSave, Unreadable
from ..storage.games import Unshown
from ..storage.shards import Shards
from ..storage.uptime import Outages
from . import deadlines, results, turns
from .clock import Clock
from .refusals import Reason, Refused

log = logging.getLogger(__name__)


class Change(NamedTuple):
    """A table as it was committed. If it has an ending, this change gave it."""

    table: Table
    dealt: bool
    asked: bool  # by a person


@dataclass(slots=True)
class Transaction:
    """One use case's work on the database. A writing one locks each table that it loads."""

    db: Connection
    writing: bool
    now: float
    rng: Random
    shards: Shards
    outages: Outages
    tracker: Callable[[int], Tracker]  # for a table's id; only its lock's holder may use it
    changed: list[Change] = field(default_factory=list)

    def load(self, table_id: int) -> Table | None:
        return self._as_of_now(games.load(self.db, table_id, lock=self.writing))

    def load_open(self, channel: int) -> Table | None:
        return self._as_of_now(games.load_open(self.db, channel, lock=self.writing))

    def find(self, actor: Actor, table_id: int | None) -> Table:
        """A table that this person may use from where they are; with no id, the one there."""
        venue = actor.venue
        if table_id is None:
            if table := self.load_open(venue.channel):
                return table
            theirs = [] if venue.has_company else games.playing_in(self.db, actor.user)
            today = dailies.attempt(self.db, int(self.now // deadlines.DAY), actor.user)
            if today and today.books is None:  # it has one attempt, so no stray command plays it
                raise Refused(Reason.WHICH_GAME if theirs else Reason.DAILY_OPEN)
            if len(theirs) != 1:
                raise Refused(Reason.WHICH_GAME if theirs else self._why_none(actor))
            table_id = theirs[0]
        table = self.load(table_id)
        anywhere = not venue.has_company or (table and table.daily)
        if table and (table.is_at(actor) or (anywhere and table.person(actor.user))):
            return table
        raise Refused(Reason.GONE)

    def find_open(self, actor: Actor, table_id: int | None) -> Table:
        table = self.find(actor, table_id)
        if table.ending:
            raise Refused(Reason.ENDED)
        return table

    def find_here(self, actor: Actor, table_id: int | None) -> Table:
        """An open table, for what may not be done to it from elsewhere."""
        table = self.find_open(actor, table_id) if table_id else self.load_open(actor.venue.channel)
        if not table or not table.is_at(actor):
            raise Refused(Reason.NO_TABLE if actor.venue.has_company else Reason.NOT_FROM_HERE)
        return table

    def _why_none(self, actor: Actor) -> Reason:
        last = games.last_joined(self.db, actor.user)
        table = games.load(self.db, last) if last else None
        return Reason.ENDED if table and table.game and table.is_at(actor) else Reason.NO_TABLE

    @contextmanager
    def changing(self, table: Table) -> Iterator[None]:
        """Change an open table. Then computers play, any result counts, and all is saved."""
        named, host, move = _named(table), table.host, table.move
        in_lobby, asks = not table.game, _asks(table)
        timed, awaited = deadlines.turn_ends(table), table.awaited
        yield
        turns.carry_on(table, self.rng, partial(self.tracker, table.id))
        if table.host is not host:
            table.host_active = table.now
        hurried = (deadlines.turn_ends(table) and not timed) or table.awaited != awaited
        if table.game and (in_lobby or table.move != move or hurried):
            table.since, table.notice = table.now, None
        if table.ending and table.game:
            results.record(self.db, table)
        unshown = Unshown.SHOWING if self.shards.owns(table.venue.home) else Unshown.UNSEEN
        games.save(self.db, table, deadlines.next_deadline(table), None if table.daily else unshown)
        games.save_seats(self.db, table, named, _named(table))
        self.changed.append(Change(table, in_lobby and bool(table.game), _asks(table) > asks))

    def _as_of_now(self, table: Table | None) -> Table | None:
        if table:
            deadlines.bring_up_to(table, self.now, self.outages)
        return table


@dataclass
class Store:
    """Runs transactions, and tells `on_commit` of each table that one has changed."""

    database: Database
    shards: Shards
    clock: Clock
    rng: Random
    on_commit: Callable[[Change], None]
    # Reading a game's log afresh would cost as much as a computer's move.
    tracker: Callable[[int], Tracker] = field(default_factory=lambda: lru_cache(128)(_new_tracker))

    async def run[T](self, work: Callable[[Transaction], T], writing: bool) -> T:
        """If `work` raises, nothing has changed. It is run again if it loses a race."""
        now = self.clock.now()
        outages = self.clock.outages(now)

        def job(db: Connection) -> tuple[T, list[Change]]:
            tx = Transaction(db, writing, now, self.rng, self.shards, outages, self.tracker)
            return work(tx), tx.changed

        try:
            result, changed = await (self.database.write if writing else self.database.read)(job)
        except NewerSave:
            raise Refused(Reason.NEWER) from None
        except Unreadable as error:
            table_id = error.table_id
            await self.database.write(lambda db: games.set_aside(db, table_id))
            log.warning("Game %d cannot be read. It is closed, and kept for inspection.", table_id)
            raise Refused(Reason.UNREADABLE) from None
        for change in changed:
            self.on_commit(change)
        return result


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


def _new_tracker(table_id: int) -> Tracker:
    return Tracker()


def _asks(table: Table) -> int:
    return sum(len(human.asks) for human in table.humans)


def _named(table: Table) -> dict[int, bool]:
    """Each person whom the table names, and whether it is one of those they sit at."""
    counts = not table.ending and not table.daily
    return {person.user: person.playing and counts for person in table.people}
