"""Use cases that open a table and fill it: starting, joining, house rules, dealing, rematches."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..model import Actor, Computer, Options, Presence, Table
from ..refusals import Refusal, Refused
from ..storage import games
from . import deadlines, dealing, opening, seating
from .dealing import Choices
from .occasions.casual import Casual
from .store import UseCases, writes
from .transaction import Transaction


class Lobby(UseCases):
    """Each returns the table as it was committed, or raises `Refused` or `GoFishError`."""

    @writes
    def start(
        self, tx: Transaction, actor: Actor, table_id: int, choices: Choices, checked: bool = False
    ) -> Table:
        """Open a lobby. Where nobody else can join, deal against the computer at once.

        Limits already `checked` are not checked again, so that a new thread gets its table.
        """
        if not checked:
            opening.check_limits(tx, actor)
        table = opening.new_table(tx, table_id, actor.venue, Casual(), _options(tx, actor, choices))
        with tx.changing(table):
            opening.seat(tx, table, actor).opener = True
            for _ in range(choices["computers"]):
                seating.add_computer(table)
            if not table.venue.has_company:
                opening.deal(tx, table)
        return table

    @writes
    def check_may_start(
        self, tx: Transaction, actor: Actor, table_id: int, choices: Choices
    ) -> None:
        """Refuse now what `start` would refuse later, before a thread is made for it."""
        if tx.load(table_id):
            raise Refused(Refusal.BUSY)
        _options(tx, actor, choices)
        opening.check_limits(tx, actor)

    @writes
    def rematch(self, tx: Transaction, actor: Actor, old_id: int, table_id: int) -> Table:
        """Open the next game's lobby, or join it. It deals itself once everyone is back."""
        old = tx.find(actor, old_id)
        person = old.person(actor.user)
        if not old.ending or not old.is_at(actor):
            raise Refused(Refusal.REMATCH_THERE if old.ending else Refusal.NOT_ENDED)
        if not person or person not in old.seats or person.presence is Presence.REMOVED:
            raise Refused(Refusal.NOT_IN_REMATCH)
        table = tx.load_open(old.venue.channel)
        if not table or table.rematch_of != old.id or table.game:
            table = opening.new_table(tx, table_id, actor.venue, old.occasion, old.options)
        opening.check_limits(tx, actor, table)
        with tx.changing(table):
            if is_new := not table.version:
                dealing.invite_back(table, old, actor.user)
            if is_new and not old.rematched:  # one notice a game, so that nobody can be pestered
                opening.load_profiles(tx, table)
                table.give_notice()
                old.rematched = True
                games.rewrite(tx.db, old)
            opening.seat(tx, table, actor).opener |= is_new
            table.active = table.now
        return table

    @writes
    def join(self, tx: Transaction, actor: Actor, table_id: int | None) -> Table:
        table = tx.find_here(actor, table_id)
        opening.check_limits(tx, actor, table)
        with tx.changing(table):
            opening.seat(tx, table, actor)
            table.active = table.active if table.game else table.now
        return table

    @writes
    def add_computer(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        with _hosting(tx, actor, table_id) as table:
            if table.occasion.closed:
                raise Refused(table.occasion.closed)
            seating.add_computer(table)
        return table

    @writes
    def remove_computer(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        with _hosting(tx, actor, table_id) as table:
            for computer in [p for p in table.seats if isinstance(p, Computer)][-1:]:
                seating.unseat(table, computer)
        return table

    @writes
    def choose(self, tx: Transaction, actor: Actor, table_id: int, choices: Choices) -> Table:
        """Change house rules. With no choices, it only notes that the host is not idle."""
        with _hosting(tx, actor, table_id) as table:
            table.options = dealing.with_choices(table.options, choices, len(table.seats))
            if table.occasion.closed:  # so no computer can make up the numbers
                table.options.rules.check_seats(len(table.seats))
        return table

    @writes
    def deal(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        with _arranging(tx, actor, table_id) as table:
            host, idle = table.host, table.host_active + deadlines.HOST_IDLE
            if host and host.user != actor.user and table.now < idle:
                raise Refused(Refusal.HOST_DEALS, name=host.name, when=int(idle))
            opening.deal(tx, table)
        return table


@contextmanager
def _arranging(tx: Transaction, actor: Actor, table_id: int) -> Iterator[Table]:
    """Change a lobby in which the actor has a seat."""
    table = tx.find_open(actor, table_id)
    if table.game:
        raise Refused(Refusal.DEALT)
    if table.seat_of(actor.user) is None:
        raise seating.not_seated(table, actor.user)
    table.active = table.now
    if table.host and table.host.user == actor.user:
        table.host_active = table.now
    with tx.changing(table):
        yield table


@contextmanager
def _hosting(tx: Transaction, actor: Actor, table_id: int) -> Iterator[Table]:
    """Change a lobby as its host."""
    with _arranging(tx, actor, table_id) as table:
        if table.host and table.host.user != actor.user:
            raise Refused(Refusal.HOST_ONLY, name=table.host.name)
        yield table


def _options(tx: Transaction, actor: Actor, choices: Choices) -> Options:
    defaults = opening.default_options(tx, actor)
    return dealing.with_choices(defaults, choices, seats=1 + choices["computers"])
