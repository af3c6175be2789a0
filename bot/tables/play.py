"""Use cases at a table that is open: looking, asking and laying."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_core import Card, IllegalMove, Problem
from gofish_core.moves import ask_for
from gofish_core.text import Words
from gofish_core.text.typed import read_ask, read_suit

from ..model import Actor, LogPage, Person, Presence, Table
from ..refusals import Refusal, Refused
from ..storage import games
from . import seating, turns
from .store import UseCases, reads, writes
from .transaction import Transaction


class MoveOutcome(NamedTuple):
    """What came of an ask or a lay. An absent player's only gives them their seat back."""

    table: Table
    played: bool = False
    needs_target: int | None = None  # the position in `SeatView.askable` of what they asked for
    needs_suit: int | None = None  # likewise


class Tap(NamedTuple):
    move: int  # the one that the button was drawn for
    target: int
    rank_index: int


class Play(UseCases):
    """A `table_id` of None is the table where the actor is. Refusals are raised."""

    @reads
    def look(self, tx: Transaction, actor: Actor, table_id: int | None) -> Table:
        return tx.find(actor, table_id)

    @writes
    def check_in(self, tx: Transaction, actor: Actor, table_id: int) -> Table:
        """An absent player has been heard from, and has their seat back."""
        table = tx.find(actor, table_id)
        if (person := table.person(actor.user)) and is_absent(table, actor.user):
            with tx.changing(table):
                seating.come_back(table, person)
        return table

    @writes
    def ask_typed(
        self, tx: Transaction, actor: Actor, words: Words, rank_text: str, name: str | None
    ) -> MoveOutcome:
        table = tx.find_open(actor, None)
        if _came_back(tx, table, actor):
            return MoveOutcome(table)
        view = turns.view_to_move(table, actor.user)
        person = table.seats[view.seat]
        assert isinstance(person, Person)
        if actor.input_id and actor.input_id == person.typed:  # two processes both got it
            raise Refused(Refusal.STALE)
        others = {seat: p.name for seat, p in enumerate(table.seats) if seat != view.seat}
        rank, target = read_ask(words, rank_text, others)
        if rank is None:
            raise IllegalMove(Problem.NOT_A_RANK, choices=view.ranks)
        suit = read_suit(words, rank_text) if view.cards(rank) else None
        wanted = rank if suit is None else Card(rank, suit)
        target = seating.named(table, name) if name else target
        if suit is None and view.cards(rank):
            if target is not None:
                assert table.game  # any one of the cards shows whether that player may be asked
                table.game.play(view.seat, ask_for(target, view.cards(rank)[0]))
                with tx.changing(table):
                    person.target = target
            return MoveOutcome(table, needs_suit=view.ranks.index(rank))
        if target is None and len(view.targets) > 1 and wanted in view.askable:
            return MoveOutcome(table, needs_target=view.askable.index(wanted))
        with tx.changing(table):
            turns.play(table, view, ask_for(view.targets[0] if target is None else target, wanted))
            person.typed = actor.input_id
        return MoveOutcome(table, played=True)

    @writes
    def ask_tapped(
        self, tx: Transaction, actor: Actor, table_id: int, tap: Tap, picked: bool = False
    ) -> MoveOutcome:
        """`picked` says that the tap itself chose the target."""
        table = tx.find_open(actor, table_id)
        if _came_back(tx, table, actor):
            return MoveOutcome(table)
        view = turns.view_to_move(table, actor.user, tap.move)
        aimed = (person := table.person(actor.user)) and person.target
        if not picked and aimed != tap.target and aimed in view.targets:
            raise Refused(Refusal.TARGET_CHANGED)
        with tx.changing(table):
            turns.play(table, view, ask_for(tap.target, _at(view.askable, tap.rank_index)))
        return MoveOutcome(table, played=True)

    @writes
    def lay(
        self, tx: Transaction, actor: Actor, table_id: int, move: int, index: int
    ) -> MoveOutcome:
        table = tx.find_open(actor, table_id)
        if _came_back(tx, table, actor):
            return MoveOutcome(table)
        view = turns.view_to_move(table, actor.user, move)
        with tx.changing(table):
            turns.play(table, view, _at(view.legal_lays, index))
        return MoveOutcome(table, played=True)

    @writes
    def aim(self, tx: Transaction, actor: Actor, table_id: int, target: int) -> Table:
        """Choose whom the buttons of one's hand ask."""
        table = tx.find_open(actor, table_id)
        if not _came_back(tx, table, actor):
            person = table.person(actor.user)
            if target not in turns.view_of(table, actor.user).targets or not person:
                raise Refused(Refusal.STALE)
            with tx.changing(table):
                person.target = target
        return table

    @writes
    def turn_dm(self, tx: Transaction, actor: Actor, table_id: int, log: LogPage | None) -> Table:
        """Note whether someone's DM shows the log. Any process may draw it, even after days."""
        table = tx.find(actor, table_id)
        if (person := table.person(actor.user)) and table.ending:
            person.dm_log = log
            games.rewrite(tx.db, table)
        elif person:
            with tx.changing(table):
                person.dm_log = log
        return table


def is_absent(table: Table, user: int) -> bool:
    """Whether they have missed a turn, and have not been heard from since."""
    person = table.person(user)
    return bool(person and person.playing and person.missed and not table.ending)


def _came_back(tx: Transaction, table: Table, actor: Actor) -> bool:
    if not (person := table.person(actor.user)) or person.presence is not Presence.AWAY:
        return False
    with tx.changing(table):
        seating.come_back(table, person)
    return True


def _at[T](choices: Sequence[T], index: int) -> T:
    if index >= len(choices):
        raise Refused(Refusal.STALE)
    return choices[index]
