"""Use cases that end someone's part in a game: leaving, resigning, removal and stopping."""

import math
from typing import NamedTuple

from ..model import Actor, Ending, Person, Presence, Table
from ..refusals import Refusal, Refused
from ..storage import dailies, games, tallies
from . import deadlines, seating, ways_out
from .store import UseCases, reads, writes
from .transaction import Transaction
from .ways_out import Offer, Way


class Question(NamedTuple):
    """What someone may do about a dealt game. Nothing has changed."""

    table: Table
    offers: list[Offer]
    elsewhere: list[int]  # the other channels of this server in which they have a seat


class Exits(UseCases):
    """Each acts on the table where the actor is, and never on one elsewhere.

    Once cards are dealt to anyone else, only `take` changes anything.
    """

    @writes
    def leave(self, tx: Transaction, actor: Actor) -> Table | Question:
        table = tx.find_here(actor, None)
        return _question(tx, table, actor) if _asks_first(table, actor) else _go(tx, table, actor)

    @writes
    def stand_up(self, tx: Transaction, actor: Actor, table_id: int) -> Table | Question:
        """A tap that leaves a lobby or turns down an invitation. It may come after the deal."""
        table = tx.find_here(actor, table_id)
        return _question(tx, table, actor) if table.game else _go(tx, table, actor)

    @writes
    def remove(self, tx: Transaction, actor: Actor, name: str) -> Table | Question:
        table = tx.find_here(actor, None)
        player = table.seats[seating.named(table, name)]
        if table.game and isinstance(player, Person):
            ways_out.offer(table, actor, Way.REMOVE, player)  # or say why they cannot be removed
            return _question(tx, table, actor, player)
        if table.game:
            raise Refused(Refusal.REMOVE_COMPUTER)
        with tx.changing(table):
            ways_out.take(table, actor, Way.REMOVE, player)
        return table

    @writes
    def stop(self, tx: Transaction, actor: Actor) -> Table | Question:
        table = tx.find_here(actor, None)
        if _asks_first(table, actor):
            return _question(tx, table, actor)
        with tx.changing(table):
            if table.game:
                ways_out.take(table, actor, Way.RESIGN)
            else:
                table.ending = _lobby_ending(table, actor)
        return table

    @reads
    def ask(self, tx: Transaction, actor: Actor, table_id: int) -> Question:
        return _question(tx, _dealt(tx, actor, table_id), actor)

    @writes
    def take(
        self, tx: Transaction, actor: Actor, table_id: int, way: int, user: int, terms: int
    ) -> tuple[Table, Offer] | Question:
        """Take an offer, if its `terms` still hold. `user` is whom it removes, or 0."""
        table = _dealt(tx, actor, table_id)
        if (removed := table.person(user)) and removed.presence is Presence.REMOVED:
            raise Refused(Refusal.ALREADY_REMOVED, name=removed.name)
        for offer in ways_out.offers(table, actor, removed):
            if (offer.way, offer.removed, offer.outcome.terms) == (way, removed, terms):
                with tx.changing(table):
                    ways_out.take(table, actor, offer.way, removed)
                return table, offer
        return _question(tx, table, actor, removed)

    @writes
    def banned(self, tx: Transaction, server: int, user: int) -> None:
        """Remove someone from a server's tables, as a moderator would, and from its standings."""
        for table in map(tx.load, games.open_naming(tx.db, server, user)):
            if table and not table.ending and (person := table.person(user)):
                with tx.changing(table):
                    if seating.has_seat(table, person):
                        seating.remove(table, person, by_rival=False)
                    person.presence, person.banned = Presence.REMOVED, True
        tallies.unrank(tx.db, server, user)
        dailies.unrank(tx.db, server, user)


def _dealt(tx: Transaction, actor: Actor, table_id: int) -> Table:
    table = tx.find_here(actor, table_id)
    if not table.game:
        raise Refused(Refusal.NOT_DEALT)
    return table


def _asks_first(table: Table, actor: Actor) -> bool:
    return bool(table.game) and table.shown_cards != [table.person(actor.user)]


def _question(tx: Transaction, table: Table, actor: Actor, named: Person | None = None) -> Question:
    if not (offers := ways_out.offers(table, actor, named)):
        if (until := deadlines.time_runs_until(table)) == math.inf:
            raise Refused(Refusal.CANNOT_STOP)
        raise Refused(Refusal.CANNOT_STOP_YET, when=int(until))
    channels = games.channels_played_in(tx.db, table.venue.home, actor.user)
    elsewhere = [channel for channel in channels if channel != table.venue.channel]
    return Question(table, offers, elsewhere if table.venue.home else [])


def _go(tx: Transaction, table: Table, actor: Actor) -> Table:
    if not (person := table.person(actor.user)) or not seating.has_seat(table, person):
        raise Refused(Refusal.ONLOOKER)
    with tx.changing(table):
        seating.leave(table, person)
    return table


def _lobby_ending(table: Table, actor: Actor) -> Ending:
    """Raises `Refused` unless the actor may close this lobby."""
    person, until = table.person(actor.user), deadlines.time_runs_until(table)
    if person and person is table.host:
        return Ending.STOPPED
    if actor.moderator or table.now >= until:
        return Ending.MODERATED if actor.moderator else Ending.ABANDONED
    if person and table.host and seating.has_seat(table, person):
        raise Refused(Refusal.HOST_CLOSES, name=table.host.name)
    raise Refused(Refusal.CANNOT_STOP_YET, when=int(until))
