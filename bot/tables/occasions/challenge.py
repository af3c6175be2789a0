"""A challenge: a table for two named people, which deals itself when the second accepts."""

from copy import replace

from sqlalchemy import Connection

from ...model import Actor, AnyTable, Ending, Occasion, Options, Person, Presence, Table
from ...refusals import Refusal, Refused
from ...storage import challenges
from .. import opening, seating
from ..deadlines import DAY
from ..store import UseCases, writes
from ..transaction import Transaction
from .casual import LOBBY_LIFE, Casual

UNACCEPTED = 3  # the most in a day: by one person, and of one person


class Challenge(Casual):
    closed = Refusal.TWO_ONLY

    def closes(self, table: AnyTable) -> float:
        return super().closes(table) if table.view else table.active + LOBBY_LIFE

    def called_off(self, table: Table) -> Ending | None:
        return Ending.DECLINED if len(table.seats) < 2 else None

    def dealt(self, db: Connection, table: Table) -> None:
        host, rival = sorted(table.present, key=lambda person: person is not table.host)
        challenges.remove(db, host.user, rival.user)

    def rematch(self, seats: int) -> Occasion:
        return self if seats == 2 else Casual()


class Challenges(UseCases):
    @writes
    def open(self, tx: Transaction, actor: Actor, table_id: int, user: int, name: str) -> Table:
        if user == actor.user or not actor.venue.has_company:
            raise Refused(Refusal.NO_RIVAL)
        opening.check_limits(tx, actor)
        options = opening.default_options(tx, actor)
        if options.rules.min_seats > 2:
            options = replace(options, rules=Options().rules)
        table = opening.new_table(tx, table_id, actor.venue, Challenge(), options)
        unaccepted = challenges.involving(tx.db, actor.user, user, tx.now - DAY)
        if (actor.user, user) in unaccepted:
            raise Refused(Refusal.CHALLENGED, name=name)
        if sum(by == actor.user for by, _ in unaccepted) >= UNACCEPTED:
            raise Refused(Refusal.TOO_MANY_CHALLENGES, limit=UNACCEPTED)
        challenges.add(tx.db, actor.user, user, tx.now)
        with tx.changing(table):
            opening.seat(tx, table, actor).opener = True
            table.seats.append(rival := Person(user=user, name=name, presence=Presence.INVITED))
            seating.rename(table, rival, name)
            opening.load_profiles(tx, table)
            if sum(of == user for _, of in unaccepted) < UNACCEPTED:  # more would pester them
                table.give_notice()
        return table
