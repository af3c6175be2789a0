"""Use cases at a table that is open: looking, asking, laying, leaving, removing and stopping."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from gofish_core import Ask
from gofish_core.text import Words

from ..model import Actor, Ending, Person, Presence, Table
from . import deadlines, seating, turns
from .refusals import Reason, Refused
from .transaction import Transaction, UseCases, reads, writes

T = TypeVar("T")


class Played(NamedTuple):
    table: Table


class NeedsTarget(NamedTuple):
    """A good rank, with several players who could be asked for it. Nothing was played."""

    table: Table
    rank_index: int  # among the ranks that the player can ask for


class CameBack(NamedTuple):
    """An absent player has their seat again. Nothing was played: they have not seen the game."""

    table: Table


class Play(UseCases):
    """A `table_id` of None is the table where the actor is. Refusals are raised."""

    @reads
    def look(self, tx: Transaction, actor: Actor, table_id: int | None) -> Table:
        return tx.find(actor, table_id)

    @writes
    def check_in(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        """Give an absent player their seat back."""
        table = tx.find(actor, table_id)
        _came_back(tx, table, actor)
        return table

    @writes
    def ask_typed(
        self, tx: Transaction, actor: Actor, words: Words, rank_text: str, name: str | None
    ) -> Played | NeedsTarget | CameBack:
        table = tx.find_open(actor, None)
        if _came_back(tx, table, actor):
            return CameBack(table)
        view = turns.view_to_move(table, actor.user)
        rank = words.typed_rank(rank_text, view)
        if not name and len(view.targets) > 1 and rank in view.ranks:
            return NeedsTarget(table, view.ranks.index(rank))
        target = seating.named(table, name) if name else view.targets[0]
        with tx.changing(table):
            turns.play(table, view, Ask(target, rank))
        return Played(table)

    @writes
    def ask_tapped(
        self, tx: Transaction, actor: Actor, table_id: int, move: int, target: int, rank_index: int
    ) -> Played | CameBack:
        """`move` is what the button was drawn for."""
        table = tx.find_open(actor, table_id)
        if _came_back(tx, table, actor):
            return CameBack(table)
        view = turns.view_to_move(table, actor.user, move)
        with tx.changing(table):
            turns.play(table, view, Ask(target, _at(view.ranks, rank_index)))
        return Played(table)

    @writes
    def lay(self, tx: Transaction, actor: Actor, table_id: int, move: int, index: int) -> Table:
        table = tx.find_open(actor, table_id)
        if not _came_back(tx, table, actor):
            view = turns.view_to_move(table, actor.user, move)
            with tx.changing(table):
                turns.play(table, view, _at(view.legal_lays, index))
        return table

    @writes
    def aim(self, tx: Transaction, actor: Actor, table_id: int, target: int) -> Table:
        """Choose whom the buttons of one's hand ask."""
        table = tx.find_open(actor, table_id)
        if not _came_back(tx, table, actor):
            if target not in turns.view_of(table, actor.user).targets:
                raise Refused(Reason.STALE)
            with tx.changing(table):
                _seated(table, actor).target = target
        return table

    @writes
    def leave(self, tx: Transaction, actor: Actor, table_id: int | None) -> Table:
        table = tx.find_open(actor, table_id)
        with tx.changing(table):
            seating.leave(table, _seated(table, actor))
        return table

    @writes
    def remove(self, tx: Transaction, actor: Actor, name: str) -> Table:
        table = tx.find_open(actor, None)
        player, remover = table.seats[seating.named(table, name)], table.person(actor.user)
        if not actor.moderator and not (remover and remover is table.host):
            raise Refused(Reason.CANNOT_REMOVE)
        if player is remover:
            raise Refused(Reason.REMOVE_SELF)
        with tx.changing(table):
            seating.remove(table, player)
        return table

    @writes
    def stop(self, tx: Transaction, actor: Actor) -> Table:
        """End a table early."""
        table = tx.find_open(actor, None)
        idle, stopper = table.now >= deadlines.idle_from(table), table.person(actor.user)
        if not (idle or actor.moderator or (stopper and stopper is table.host)):
            raise Refused(Reason.CANNOT_STOP, when=int(deadlines.idle_from(table)))
        with tx.changing(table):
            for person in _forfeiting(table, stopper, idle) if table.game else ():
                person.forfeit = table.version
            table.ending = Ending.STOPPED
        return table


def is_away(table: Table, user: int) -> bool:
    person = table.person(user)
    return bool(person and person.presence is Presence.AWAY and not table.ending)


def _came_back(tx: Transaction, table: Table, actor: Actor) -> bool:
    if away := is_away(table, actor.user):
        with tx.changing(table):
            seating.come_back(table, _seated(table, actor))
    return away


def _seated(table: Table, actor: Actor) -> Person:
    person = table.person(actor.user)
    if not person or not seating.has_seat(table, person):
        raise Refused(Reason.NOT_SEATED)
    return person


def _at(choices: Sequence[T], index: int) -> T:
    if index >= len(choices):
        raise Refused(Reason.STALE)
    return choices[index]


def _forfeiting(table: Table, stopper: Person | None, idle: bool) -> list[Person]:
    """Whoever left the game idle, and its stopper unless they had no way to play on."""
    overdue = table.now >= table.since + deadlines.UNTIMED_IDLE and not table.options.timer
    waited = table.present if idle and len(table.present) > 1 else []
    stalling = [p for p in waited if p.missed or (p is table.mover and overdue)]
    rivals = [human for human in table.humans if human.dealt_in and human is not stopper]
    excused = table.mover in stalling or (rivals and all(rival.forfeit for rival in rivals))
    return stalling + [p for p in table.present if p is stopper and not excused]
