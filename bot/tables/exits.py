"""Use cases that end someone's part in a game: leaving, resigning, removal and stopping."""

import math

from ..model import Actor, Ending, Person, RemarkKind, Table
from ..refusals import Refusal, Refused
from ..storage import games, tallies
from . import deadlines, seating, turns
from .store import UseCases, writes
from .transaction import Transaction


class Exits(UseCases):
    """Each acts on the table where the actor is, and never on one elsewhere."""

    @writes
    def leave(self, tx: Transaction, actor: Actor, table_id: int | None = None) -> Table:
        table = tx.find_here(actor, table_id)
        if not (person := table.person(actor.user)) or not seating.has_seat(table, person):
            raise Refused(Refusal.NOT_SEATED)
        with tx.changing(table):
            turns.mark_idle_mover_away(table)
            seating.leave(table, person)
        return table

    @writes
    def remove(self, tx: Transaction, actor: Actor, name: str) -> Table:
        table = tx.find_here(actor, None)
        player, remover = table.seats[seating.named(table, name)], table.person(actor.user)
        with tx.changing(table):
            turns.mark_idle_mover_away(table)
            if not actor.moderator and not (remover and remover is table.host):
                raise Refused(Refusal.CANNOT_REMOVE)
            if player is remover:
                raise Refused(Refusal.REMOVE_SELF)
            seating.remove(table, player, by_rival=not _is_referee(table, actor))
        return table

    @writes
    def stop(self, tx: Transaction, actor: Actor) -> tuple[Table, bool]:
        """Also return whether it was done. If others are playing, the actor must `resign`."""
        table = tx.find_here(actor, None)
        person, until = table.person(actor.user), deadlines.time_runs_until(table)
        if person and _may_resign(table, person):
            if table.now < until and any(other is not person for other in table.present):
                return table, False
            _resign(tx, table, person)
            return table, True
        runs_lobby = not table.game and (actor.moderator or (person and person is table.host))
        if table.now < until and not runs_lobby and not _is_referee(table, actor):
            if until == math.inf:
                raise Refused(Refusal.CANNOT_STOP)
            raise Refused(Refusal.CANNOT_STOP_YET, when=int(until))
        with tx.changing(table):
            turns.mark_idle_mover_away(table)
            table.ending = Ending.MODERATED if _is_referee(table, actor) else Ending.ABANDONED
        return table, True

    @writes
    def resign(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        table = tx.find_here(actor, table_id)
        if not (person := table.person(actor.user)) or not _may_resign(table, person):
            raise Refused(Refusal.NOT_SEATED)
        _resign(tx, table, person)
        return table

    @writes
    def banned(self, tx: Transaction, server: int, user: int) -> None:
        """Remove someone from a server's tables, as a moderator would, and from its leaderboard."""
        for table in map(tx.load, sorted(games.playing_in(tx.db, user))):
            if table and table.venue.server == server and (person := table.person(user)):
                with tx.changing(table):
                    seating.remove(table, person, by_rival=False)
        tallies.unrank(tx.db, server, user)


def _is_referee(table: Table, actor: Actor) -> bool:
    """Whether the actor is a moderator who has no part in this game."""
    person = table.person(actor.user)
    return actor.moderator and not (person and (person.dealt_in or person.playing))


def _may_resign(table: Table, person: Person) -> bool:
    """Taking over a seat gives no right to end the game of those who were dealt in."""
    theirs = person.dealt_in or not any(other.dealt_in for other in table.others_playing(person))
    return bool(table.game) and person.playing and theirs


def _resign(tx: Transaction, table: Table, person: Person) -> None:
    """The game goes on only if two other people are still in it, and one of them is here."""
    with tx.changing(table):
        turns.mark_idle_mover_away(table)
        others = table.others_playing(person)
        if len(others) > 1 and any(other in table.present for other in others):
            seating.leave(table, person, RemarkKind.RESIGNED)
        else:  # they keep their seat, to be shown the result and offered a rematch
            seating.forfeit(table, person, for_good=True)
            seating.remark(table, RemarkKind.STOPPED, person)
            table.ending = Ending.STOPPED
