"""A challenge: a table for two named people, which deals itself when the second accepts."""

from contextlib import suppress
from copy import replace
from typing import NamedTuple

from sqlalchemy import Connection

from ...model import Actor, AnyTable, Ending, Human, Occasion, Options, Person, Presence, Table
from ...refusals import Refusal, Refused
from ...storage import challenges, games, locks
from ...storage.errors import NewerSave, Unreadable
from .. import opening, seating
from ..store import UseCases, writes
from ..transaction import Transaction
from .casual import LOBBY_LIFE, Casual

UNACCEPTED = 3  # the most in a day: by one person, and of one person


class Challenge(Casual):
    closed = Refusal.TWO_ONLY

    def closes(self, table: AnyTable) -> float:
        return super().closes(table) if table.view else table.active + LOBBY_LIFE

    def called_off(self, table: Table) -> Ending | None:
        if len(table.seats) > 1:
            return None
        challenger, rival = pair(table)
        if isinstance(rival, Person) and rival.presence is Presence.LEFT:
            return Ending.DECLINED
        return Ending.DESERTED if challenger.presence is Presence.LEFT else Ending.ABANDONED

    def dealt(self, db: Connection, table: Table) -> None:
        challenges.settle(db, *(person.user for person in table.people))

    def never_dealt(self, db: Connection, table: Table) -> None:
        challenger, rival = pair(table)
        declined = table.ending is Ending.DECLINED and not table.rematch_of
        if declined and isinstance(challenger, Person) and isinstance(rival, Person):
            challenges.decline(db, challenger.user, rival.user)

    def rematch(self, seats: int) -> Occasion:
        return self if seats == 2 else Casual()


def pair(table: AnyTable) -> tuple[Human, Human]:
    """The challenger, then the rival. If one has been erased, the other tells which."""
    one, other = table.humans
    in_order = one.opener if isinstance(one, Person) else not getattr(other, "opener", False)
    return (one, other) if in_order else (other, one)


class Rival(NamedTuple):
    user: int
    name: str
    locale: str | None  # as in `Actor`, if this process has heard from them


class Challenges(UseCases):
    @writes
    def open(self, tx: Transaction, actor: Actor, table_id: int, rival: Rival) -> Table:
        """To challenge someone who is waiting here for one's answer is to accept."""
        if rival.user == actor.user or not actor.venue.has_company:
            raise Refused(Refusal.NO_RIVAL)
        here = tx.load_open(actor.venue.channel)
        locks.take_turns(tx.db, actor.user, rival.user)
        opening.check_limits(tx, actor, here)
        if here and _awaits(here, actor.user, rival.user):
            with tx.changing(here):
                opening.seat(tx, here, actor)
            return here
        options = opening.default_options(tx, actor)
        if options.rules.min_seats > 2:
            options = replace(options, rules=Options().rules)
        table = opening.new_table(tx, table_id, actor.venue, Challenge(), options)
        if channel := _crossed_elsewhere(tx, actor, rival.user):
            raise Refused(Refusal.CHALLENGED_THERE, name=rival.name, channel=channel)
        recent = challenges.recent(tx.db, actor.user, rival.user, tx.now)
        if recent.declined:
            again = int(recent.declined) + challenges.LIFE
            raise Refused(Refusal.DECLINED, name=rival.name, when=again)
        if recent.sent >= UNACCEPTED:
            raise Refused(Refusal.TOO_MANY_CHALLENGES, limit=UNACCEPTED)
        challenges.add(tx.db, actor.user, rival.user, tx.now)
        with tx.changing(table):
            opening.seat(tx, table, actor).opener = True
            invited = _invite(tx, table, rival)
            if invited.profile.notices and recent.received < UNACCEPTED:  # more would pester them
                table.give_notice()
        return table


def _awaits(table: Table, user: int, host: int) -> bool:
    waiting = [person.user for person in table.present + table.invited] == [host, user]
    return isinstance(table.occasion, Challenge) and not table.game and waiting


def _crossed_elsewhere(tx: Transaction, actor: Actor, rival: int) -> int | None:
    """The channel of this server, if any, in which the rival's own challenge awaits the actor."""
    home = actor.venue.home
    for channel in games.channels_played_in(tx.db, home, rival) if home else ():
        with suppress(NewerSave, Unreadable):
            if (table := games.load_open(tx.db, channel)) and _awaits(table, actor.user, rival):
                return channel
    return None


def _invite(tx: Transaction, table: Table, rival: Rival) -> Person:
    """Discord does not tell their language, so it is the last one that the bot knew of."""
    locale = rival.locale or _last_locale(tx, rival.user) or table.language
    person = Person(user=rival.user, name=rival.name, presence=Presence.INVITED, locale=locale)
    table.seats.append(person)
    seating.rename(table, person, rival.name)
    opening.load_profiles(tx, table)
    return person


def _last_locale(tx: Transaction, user: int) -> str | None:
    with suppress(NewerSave, Unreadable):
        table = games.load_last(tx.db, user)
        if table and (person := table.person(user)):
            return person.locale
    return None
