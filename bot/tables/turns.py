"""How a game moves on: a person's move, turns that are missed, and the end."""

import math

from gofish_core import Lay, Move, SeatView

from ..model import Computer, Ending, Person, RemarkKind, Table, TableFacts
from ..refusals import Refusal, Refused
from . import deadlines, limits, seating

_LATEST_NOTICE = deadlines.NOTICE_AFTER + 5


def view_of(table: Table, user: int) -> SeatView:
    """What this user may see of the game."""
    seat = table.seat_of(user)
    if seat is None:
        raise seating.not_seated(table, user)
    if not table.game:
        raise Refused(Refusal.NOT_DEALT)
    return table.game.view(seat)


def view_to_move(table: Table, user: int, move: int | None = None) -> SeatView:
    """The user's view, if it is their turn. `move` is what their button was drawn for."""
    view = view_of(table, user)
    if table.ending:
        raise Refused(Refusal.ENDED)
    if move not in (None, table.move):
        raise Refused(Refusal.STALE)
    if not view.my_turn:
        raise Refused(Refusal.NOT_YOUR_TURN, name=table.seats[view.table.turn].name)
    if table.computer_to_move:  # their time has just run out
        raise Refused(Refusal.STALE)
    return view


def hints_allowed(table: TableFacts) -> bool:
    seated = sum(not isinstance(player, Computer) for player in table.seats)
    return table.options.hints or (seated < 2 and table.occasion.hints_alone)


def play(table: Table, view: SeatView, move: Move) -> None:
    """Make a person's move, or raise `IllegalMove`."""
    person = table.seats[view.seat]
    assert table.game and isinstance(person, Person)
    after = table.game.play(view.seat, move)
    if not isinstance(move, Lay):
        person.target = move.target
        person.asks.append(table.move)
    person.missed, table.seen[view.seat] = 0, view.hand
    table.game, table.active = after, table.now
    table.played |= person.dealt_in


def end_if_over(table: Table) -> None:
    if table.ending:
        return
    if called_off := table.occasion.called_off(table):
        table.ending = called_off
    elif table.game and table.game.over:
        table.ending = Ending.FINISHED
    elif table.move >= limits.LOG_EVENTS:
        table.ending = Ending.LONG
    elif not any(person.playing for person in table.people):
        table.ending = Ending.DESERTED


def on_deadline(table: Table, notice_pending: bool) -> None:
    """If a deadline has come: give notice, hand the turn to a computer, or close the table.

    A `notice_pending` has not reached its reader yet, so their time does not run out.
    """
    deadline, mover = deadlines.next_deadline(table), table.mover
    if deadline is None or table.now < deadline:
        return
    if deadlines.notice_due(table) or (notice_pending and table.game):
        # However late the notice is, its reader has the rest of their turn.
        table.give_notice()
        table.since = max(table.since, table.now - _LATEST_NOTICE)
    elif not isinstance(mover, Person) or table.now < (deadlines.turn_ends(table) or math.inf):
        mark_idle_mover_away(table)
        table.ending = Ending.IDLE
    else:
        mover.missed += 1
        if mover.missed > 1:
            seating.go_away(table, mover)
        seating.remark(table, RemarkKind.AWAY if mover.missed > 1 else RemarkKind.TIMEOUT, mover)


def is_idle(table: Table, person: Person) -> bool:
    """Whether, with no turn timer running, they were told of their turn and have ignored it."""
    told = table.notice_version is not None
    return person is table.mover and told and table.now >= deadlines.time_runs_until(table)


def mark_idle_mover_away(table: Table) -> None:
    if isinstance(mover := table.mover, Person) and is_idle(table, mover):
        seating.go_away(table, mover)
