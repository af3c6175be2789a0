"""Use cases at a table that is open: looking, asking and laying."""

from collections.abc import Sequence
from typing import NamedTuple

from gofish_core import Ask, AskCard, Card, IllegalMove, Problem, Rank, SeatView
from gofish_core.text import Words
from gofish_core.text.typed import read_ask, read_suit

from ..model import Actor, Person, Presence, Table
from . import seating, turns
from .refusals import Reason, Refused
from .transaction import Transaction, UseCases, reads, writes


class Played(NamedTuple):
    table: Table


class NeedsTarget(NamedTuple):
    """A good rank or card, with several players who could be asked for it. Nothing was played."""

    table: Table
    wish: int  # its index among `wishes`


class NeedsSuit(NamedTuple):
    """A good rank, where an ask names a card. Nothing was played."""

    table: Table
    wish: int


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
        """An absent player has been heard from, and has their seat back."""
        table = tx.find(actor, table_id)
        if (person := table.person(actor.user)) and is_absent(table, actor.user):
            with tx.changing(table):
                seating.come_back(table, person)
        return table

    @writes
    def ask_typed(
        self, tx: Transaction, actor: Actor, words: Words, rank_text: str, name: str | None
    ) -> Played | NeedsTarget | NeedsSuit | CameBack:
        table = tx.find_open(actor, None)
        if _came_back(tx, table, actor):
            return CameBack(table)
        view = turns.view_to_move(table, actor.user)
        person = table.seats[view.seat]
        assert isinstance(person, Person)
        if actor.act and actor.act == person.typed:  # it has reached two processes
            raise Refused(Reason.STALE)
        others = {seat: p.name for seat, p in enumerate(table.seats) if seat != view.seat}
        rank, target = read_ask(words, rank_text, others)
        if rank is None:
            raise IllegalMove(Problem.NOT_A_RANK, choices=view.ranks)
        suit = read_suit(words, rank_text) if view.table.rules.exact else None
        wish = rank if suit is None else Card(rank, suit)
        target = seating.named(table, name) if name else target
        if suit is None and view.cards(rank):
            if target in view.targets:
                with tx.changing(table):
                    person.target = target
            return NeedsSuit(table, view.ranks.index(rank))
        if target is None and len(view.targets) > 1 and wish in wishes(view):
            return NeedsTarget(table, wishes(view).index(wish))
        with tx.changing(table):
            turns.play(table, view, _ask(view.targets[0] if target is None else target, wish))
            person.typed = actor.act
        return Played(table)

    @writes
    def ask_tapped(
        self,
        tx: Transaction,
        actor: Actor,
        table_id: int,
        move: int,
        target: int,
        rank_index: int,
        picked: bool = False,
    ) -> Played | CameBack:
        """`move` is what the button was drawn for. `picked`: the tap itself named the target."""
        table = tx.find_open(actor, table_id)
        if _came_back(tx, table, actor):
            return CameBack(table)
        view = turns.view_to_move(table, actor.user, move)
        aimed = (person := table.person(actor.user)) and person.target
        if not picked and aimed != target and aimed in view.targets:
            raise Refused(Reason.TARGET_CHANGED)
        with tx.changing(table):
            turns.play(table, view, _ask(target, _at(wishes(view), rank_index)))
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
            person = table.person(actor.user)
            if target not in turns.view_of(table, actor.user).targets or not person:
                raise Refused(Reason.STALE)
            with tx.changing(table):
                person.target = target
        return table


def wishes(view: SeatView) -> list[Rank | Card]:
    """What a seat can ask for. A button names one by its position, which tells of no card."""
    return [*view.ranks, *(card for rank in view.ranks for card in view.cards(rank))]


def _ask(target: int, wish: Rank | Card) -> Ask | AskCard:
    return AskCard(target, wish) if isinstance(wish, Card) else Ask(target, wish)


def is_absent(table: Table, user: int) -> bool:
    """Whether they have missed a turn, and have not been heard from since."""
    person = table.person(user)
    return bool(person and person.playing and person.missed and not table.ending)


def _came_back(tx: Transaction, table: Table, actor: Actor) -> bool:
    person = table.person(actor.user)
    if not person or person.presence is not Presence.AWAY:
        return False
    with tx.changing(table):
        seating.come_back(table, person)
    return True


def _at[T](choices: Sequence[T], index: int) -> T:
    if index >= len(choices):
        raise Refused(Reason.STALE)
    return choices[index]
