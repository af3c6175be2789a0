"""Use cases that open a table and fill it: starting, joining, house rules, dealing, rematches."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import replace

from ..model import Actor, Computer, Options, Person, Presence, Table
from ..storage import challenges, games, preferences
from . import deadlines, dealing, limits, seating
from .dealing import Choices
from .refusals import Reason, Refused
from .transaction import Transaction, UseCases, writes


class Lobby(UseCases):
    """Each returns the table as it was committed, or raises `Refused` or `GoFishError`."""

    @writes
    def start(
        self, tx: Transaction, actor: Actor, table_id: int, choices: Choices, computers: int
    ) -> Table:
        """Open a lobby. Where nobody else can join, deal against the computer at once."""
        _check_limits(tx, actor)
        return _open(tx, actor, table_id, choices, computers)

    @writes
    def start_in_thread(
        self, tx: Transaction, actor: Actor, table_id: int, choices: Choices, computers: int
    ) -> Table:
        """After `check_may_start`. No limit is checked again, so that the thread gets its table."""
        return _open(tx, actor, table_id, choices, computers)

    @writes
    def check_may_start(
        self, tx: Transaction, actor: Actor, table_id: int, choices: Choices, computers: int
    ) -> None:
        """Refuse now what `start` would refuse later, before a thread is made for it."""
        _check_free(tx.load(table_id))
        _options(tx, actor, choices, computers)
        _check_limits(tx, actor)

    @writes
    def challenge(
        self, tx: Transaction, actor: Actor, table_id: int, user: int, name: str
    ) -> Table:
        """Open a table for these two. It deals itself when the other accepts."""
        if user == actor.user or not actor.venue.has_company:
            raise Refused(Reason.NO_RIVAL)
        _check_limits(tx, actor)
        options = _options(tx, actor, {}, 0)
        if options.rules.min_seats > 2:
            options = replace(options, rules=Options().rules)
        table = _new_table(tx, actor, table_id, options)
        unaccepted = challenges.involving(tx.db, actor.user, user, tx.now - deadlines.DAY)
        if (actor.user, user) in unaccepted:
            raise Refused(Reason.CHALLENGED, name=name)
        if sum(by == actor.user for by, _ in unaccepted) >= limits.CHALLENGES:
            raise Refused(Reason.TOO_MANY_CHALLENGES, limit=limits.CHALLENGES)
        challenges.add(tx.db, actor.user, user, tx.now)
        with tx.changing(table):
            _seat(tx, table, actor).opener = table.duel = True
            table.seats.append(rival := Person(user=user, name=name, presence=Presence.INVITED))
            seating.rename(table, rival, name)
            _load_profiles(tx, table)
            pestered = sum(of == user for _, of in unaccepted) >= limits.CHALLENGES
            table.notice = None if pestered else 1
        return table

    @writes
    def rematch(self, tx: Transaction, actor: Actor, old_id: int, table_id: int) -> Table:
        """Open the next game's lobby, or join it. It deals itself once everyone is back."""
        old = tx.find(actor, old_id)
        person = old.person(actor.user)
        if not old.ending or not old.is_at(actor):
            raise Refused(Reason.REMATCH_THERE if old.ending else Reason.NOT_ENDED)
        if not person or person not in old.seats or person.presence is Presence.REMOVED:
            raise Refused(Reason.NOT_IN_REMATCH)
        table = tx.load_open(old.venue.channel)
        if not table or table.rematch_of != old.id or table.game:
            table = _new_table(tx, actor, table_id, old.options)
        _check_limits(tx, actor, table)
        with tx.changing(table):
            if opening := not table.version:
                dealing.invite_back(table, old, actor.user)
                _call_back(tx, table, old)
            _seat(tx, table, actor).opener |= opening
            table.active = table.now
        return table

    @writes
    def join(self, tx: Transaction, actor: Actor, table_id: int | None) -> Table:
        table = tx.find_here(actor, table_id)
        _check_limits(tx, actor, table)
        with tx.changing(table):
            _seat(tx, table, actor)
            table.active = table.active if table.game else table.now
        return table

    @writes
    def stand_up(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        """Leave a lobby, or turn down a rematch. A tap that comes too late forfeits nothing."""
        table = tx.find_here(actor, table_id)
        person = table.person(actor.user)
        if table.game:
            raise Refused(Reason.DEALT)
        if not person or not seating.has_seat(table, person):
            raise Refused(Reason.NOT_SEATED)
        with tx.changing(table):
            seating.leave(table, person)
        return table

    @writes
    def add_computer(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        with _arranging(tx, actor, table_id) as table:
            seating.add_computer(table)
        return table

    @writes
    def remove_computer(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        with _arranging(tx, actor, table_id) as table:
            for computer in [p for p in table.seats if isinstance(p, Computer)][-1:]:
                seating.unseat(table, computer)
        return table

    @writes
    def choose(self, tx: Transaction, actor: Actor, table_id: int, choices: Choices) -> Table:
        """Change house rules. With no choices, this only says that the host is at work on them."""
        with _arranging(tx, actor, table_id) as table:
            if table.host and table.host.user != actor.user:
                raise Refused(Reason.HOST_ONLY, name=table.host.name)
            table.options = dealing.with_choices(table.options, choices, len(table.seats))
            if table.duel:
                table.options.rules.check_seats(2)
        return table

    @writes
    def deal(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        with _arranging(tx, actor, table_id) as table:
            host, idle = table.host, table.host_active + deadlines.HOST_IDLE
            if host and host.user != actor.user and table.now < idle:
                raise Refused(Reason.HOST_DEALS, name=host.name, when=int(idle))
            _deal(tx, table)
        return table


@contextmanager
def _arranging(tx: Transaction, actor: Actor, table_id: int) -> Iterator[Table]:
    """Change a lobby that one sits in."""
    table = tx.find_open(actor, table_id)
    if table.game:
        raise Refused(Reason.DEALT)
    if table.seat_of(actor.user) is None:
        raise Refused(Reason.NOT_SEATED)
    table.active = table.now
    if table.host and table.host.user == actor.user:
        table.host_active = table.now
    with tx.changing(table):
        yield table


def _open(tx: Transaction, actor: Actor, table_id: int, choices: Choices, computers: int) -> Table:
    table = _new_table(tx, actor, table_id, _options(tx, actor, choices, computers))
    with tx.changing(table):
        _seat(tx, table, actor).opener = True
        for _ in range(computers):
            seating.add_computer(table)
        if not table.venue.has_company:
            _deal(tx, table)
    return table


def _new_table(tx: Transaction, actor: Actor, table_id: int, options: Options) -> Table:
    _check_free(tx.load_open(actor.venue.channel))
    if actor.venue.tokens_only:
        options = replace(options, timer=0)
    return Table(table_id, actor.venue, options, tx.now, tx.now, tx.now, tx.now)


def _seat(tx: Transaction, table: Table, actor: Actor) -> Person:
    awaited = table.invited
    person = seating.join(table, actor)
    person.profile = preferences.profile(tx.db, actor.user)
    if awaited == [person] and len(table.seats) > 1:
        if table.duel and table.host:
            challenges.remove(tx.db, table.host.user, person.user)
        _deal(tx, table)
    return person


def _deal(tx: Transaction, table: Table) -> None:
    dealing.deal(table, tx.rng)
    _load_profiles(tx, table)


def _load_profiles(tx: Transaction, table: Table) -> None:
    for person in table.people:
        person.profile = preferences.profile(tx.db, person.user)


def _call_back(tx: Transaction, table: Table, old: Table) -> None:
    """Give the invited notice, but once for each game played, so that nobody can be pestered."""
    if not old.rematched:
        _load_profiles(tx, table)
        table.notice, old.rematched = 1, True
        games.rewrite(tx.db, old)


def _options(tx: Transaction, actor: Actor, choices: Choices, computers: int) -> Options:
    defaults = preferences.server_options(tx.db, actor.venue.home)
    defaults = replace(defaults, language=defaults.language or actor.server_locale)
    return dealing.with_choices(defaults, choices, 1 + computers)


def _check_free(table: Table | None) -> None:
    if table:
        raise Refused(Reason.BUSY)


def _check_limits(tx: Transaction, actor: Actor, table: Table | None = None) -> None:
    if table and table.seat_of(actor.user) is not None:
        return
    if len(games.playing_in(tx.db, actor.user)) >= limits.OPEN_TABLES:
        raise Refused(Reason.TOO_MANY_OPEN, limit=limits.OPEN_TABLES)
    if games.joined_since(tx.db, actor.user, tx.now - deadlines.DAY) >= limits.TABLES_A_DAY:
        raise Refused(Reason.TOO_MANY_TODAY, limit=limits.TABLES_A_DAY)
