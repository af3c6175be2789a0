"""The one path that every change to a table takes: lock, change, count any result, save."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from sqlalchemy import Connection

from ..model import Actor, Table
from ..refusals import Refusal, Refused
from ..storage import games
from ..storage.games import Unshown
from ..storage.shards import Shards
from ..storage.uptime import Outages
from . import deadlines, turns


class Change(NamedTuple):
    """A table as it was committed. If the table has ended, this change ended it."""

    table: Table
    dealt: bool = False
    asked: bool = False  # by a person
    news: bool = False  # more than names, preferences or clocks has changed


@dataclass(slots=True)
class Transaction:
    """One use case's work on the database. A writing one locks each table that it loads."""

    db: Connection
    writing: bool
    now: float
    rng: Random
    shards: Shards
    outages: Outages
    changed: list[Change] = field(default_factory=list)

    def load(self, table_id: int) -> Table | None:
        return self._as_of_now(games.load(self.db, table_id, lock=self.writing))

    def load_open(self, channel: int | None) -> Table | None:
        return self._as_of_now(games.load_open(self.db, channel, lock=self.writing))

    def find(self, actor: Actor, table_id: int | None) -> Table:
        """A table that this person may use from where they are; with no id, the one there."""
        venue = actor.venue
        if table_id is None:
            if table := self.load_open(venue.channel):
                return table
            theirs = [] if venue.has_company else games.playing_in(self.db, actor.user)
            for panel in map(self.load, games.open_panels(self.db, actor.user)):
                if panel and (refusal := panel.occasion.stray_command(self.now)):
                    raise Refused(Refusal.WHICH_GAME if theirs else refusal)
            if len(theirs) != 1:
                raise Refused(Refusal.WHICH_GAME if theirs else self._why_none(actor))
            table_id = theirs[0]
        table = self.load(table_id)
        anywhere = not venue.has_company or (table and not table.venue.channel)
        if table and (table.is_at(actor) or (anywhere and table.person(actor.user))):
            return table
        raise Refused(Refusal.GONE)

    def find_open(self, actor: Actor, table_id: int | None) -> Table:
        table = self.find(actor, table_id)
        if table.ending:
            raise Refused(Refusal.ENDED)
        return table

    def find_here(self, actor: Actor, table_id: int | None) -> Table:
        """An open table in the actor's own channel. Leaving, for one, cannot be done from a DM."""
        table = self.find_open(actor, table_id) if table_id else self.load_open(actor.venue.channel)
        if not table or not table.is_at(actor):
            raise Refused(Refusal.NO_TABLE if actor.venue.has_company else Refusal.NOT_FROM_HERE)
        return table

    def _why_none(self, actor: Actor) -> Refusal:
        table = games.load_last(self.db, actor.user)
        return Refusal.ENDED if table and table.game and table.is_at(actor) else Refusal.NO_TABLE

    @contextmanager
    def changing(self, table: Table) -> Iterator[None]:
        """Change an open table. Then its clocks are set, any result counts, and all is saved."""
        named, host, move = _named(table), table.host, table.move
        in_lobby, asks, outline = not table.game, _asks(table), _outline(table)
        timed, awaited = deadlines.turn_ends(table), table.awaited
        yield
        turns.end_if_over(table)
        if table.host is not host:
            table.host_active = table.now
        new_wait = (deadlines.turn_ends(table) and not timed) or table.awaited != awaited
        if table.game and (in_lobby or table.move != move or new_wait):
            table.since, table.notice_version = table.now, None
        if table.ending and table.game:
            table.occasion.record(self.db, table)
        elif table.ending:
            table.occasion.never_dealt(self.db, table)
        unshown = Unshown.SHOWING if self.shards.owns(table.venue.home) else Unshown.UNSEEN
        games.save(self.db, table, deadlines.next_deadline(table), unshown)
        games.save_seats(self.db, table, named, _named(table))
        dealt, asked = in_lobby and bool(table.game), _asks(table) > asks
        self.changed.append(Change(table, dealt, asked, news=_outline(table) != outline))

    def _as_of_now(self, table: Table | None) -> Table | None:
        if table:
            deadlines.bring_up_to(table, self.now, self.outages)
        return table


def _outline(table: Table) -> object:
    return table.options, table.present, table.move, table.ending


def _asks(table: Table) -> int:
    return sum(len(human.asks) for human in table.humans)


def _named(table: Table) -> dict[int, bool]:
    """Each person whom the table names, and whether it counts among their open tables."""
    counts = not table.ending and table.venue.channel is not None
    return {person.user: person.playing and counts for person in table.people}
