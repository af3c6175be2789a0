"""Opening a table and seating it, for any occasion."""

from collections.abc import Mapping
from copy import replace

from ..model import Actor, Occasion, Options, Person, Table, Venue
from ..refusals import Refusal, Refused
from ..storage import games, locks, preferences
from . import deadlines, dealing, limits, seating
from .transaction import Transaction


def new_table(
    tx: Transaction, table_id: int, venue: Venue, occasion: Occasion, options: Options
) -> Table:
    """An empty lobby. It is saved by the first change to it."""
    if tx.load_open(venue.channel):
        raise Refused(Refusal.BUSY)
    options, now = replace(options, timer=0) if venue.answers_only else options, tx.now
    return Table(
        table_id, venue, occasion, options, now=now, active=now, host_active=now, since=now
    )


def deal_to(tx: Transaction, table: Table, people: Mapping[int, str], computers: int = 0) -> None:
    """Seat these users, by name and in order, and deal. It needs no command or tap of theirs."""
    with tx.changing(table):
        for user, name in people.items():
            table.seats.append(person := Person(user=user, name=name))
            seating.rename(table, person, name)
        for _ in range(computers):
            seating.add_computer(table)
        deal(tx, table, in_order=True)


def seat(tx: Transaction, table: Table, actor: Actor) -> Person:
    """If they are the last of those invited, the cards are dealt."""
    awaited = table.invited
    person = seating.join(table, actor)
    person.profile = preferences.profile(tx.db, actor.user)
    if awaited == [person] and len(table.seats) > 1:
        deal(tx, table)
    return person


def deal(tx: Transaction, table: Table, in_order: bool = False) -> None:
    """Unless they are `in_order`, the seats of a first game are drawn by lot."""
    rng = table.occasion.dice(None) or tx.rng
    dealing.deal(table, rng, shuffle_seats=not in_order and not table.rematch_of)
    load_profiles(tx, table)
    table.occasion.dealt(tx.db, table)


def load_profiles(tx: Transaction, table: Table) -> None:
    for person in table.people:
        person.profile = preferences.profile(tx.db, person.user)


def default_options(tx: Transaction, actor: Actor) -> Options:
    """Where others can see a table, its language is fixed now, whoever comes and goes."""
    defaults = preferences.server_options(tx.db, actor.venue.home)
    language = defaults.language or actor.server_locale
    if actor.venue.has_company:
        language = language or preferences.profile(tx.db, actor.user).language or actor.locale
    return replace(defaults, language=language)


def check_limits(tx: Transaction, actor: Actor, table: Table | None = None) -> None:
    """`table` is the one that they are about to sit at, if it is open already."""
    if table and table.seat_of(actor.user) is not None:
        return
    if not table:
        tx.load_open(actor.venue.channel)  # tables are locked before people, or two could deadlock
    locks.take_turns(tx.db, actor.user)
    if len(games.playing_in(tx.db, actor.user)) >= limits.OPEN_TABLES:
        raise Refused(Refusal.TOO_MANY_OPEN, limit=limits.OPEN_TABLES)
    if games.joined_since(tx.db, actor.user, tx.now - deadlines.DAY) >= limits.TABLES_A_DAY:
        raise Refused(Refusal.TOO_MANY_TODAY, limit=limits.TABLES_A_DAY)
