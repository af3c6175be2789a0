"""How a game moves on: a person's move, the computers' replies, and turns that are missed."""

from collections.abc import Callable
from random import Random

from gofish_core import Lay, Move, SeatView
from gofish_core.computer import Tracker, computer_move

from ..model import Computer, Ending, Person, Presence, RemarkKind, Table, TableFacts
from . import deadlines, limits, seating
from .refusals import Reason, Refused

STAND_IN = "medium"  # plays for a person. Never `cheat`, whatever the table's level
_LATEST_NOTICE = deadlines.NOTICE_AFTER + 5


def view_of(table: Table, user: int) -> SeatView:
    """What this user may see of the game."""
    seat = table.seat_of(user)
    if seat is None:
        person = table.person(user)
        left = person and person.presence is Presence.LEFT and person in table.seats
        raise Refused(Reason.LEFT if left else Reason.NOT_SEATED)
    if not table.game:
        raise Refused(Reason.NOT_DEALT)
    return table.game.view(seat)


def view_to_move(table: Table, user: int, move: int | None = None) -> SeatView:
    """The user's view, if it is their turn. `move` is what their button was drawn for."""
    view = view_of(table, user)
    if table.ending:
        raise Refused(Reason.ENDED)
    if move not in (None, table.move):
        raise Refused(Reason.STALE)
    if not view.my_turn:
        raise Refused(Reason.NOT_YOUR_TURN, name=table.seats[view.table.turn].name)
    return view


def hints_allowed(table: TableFacts) -> bool:
    seated = sum(not isinstance(player, Computer) for player in table.seats)
    return table.options.hints or (seated < 2 and not table.daily)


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


def carry_on(table: Table, rng: Random, tracker: Callable[[], Tracker]) -> None:
    """Play the computers' turns, and end the table if it is over. They never play to nobody."""
    if table.ending:
        return
    present = table.present
    if table.daily:  # the same asks always give the same game
        rng = Random(f"{table.daily.seed} {table.move}")
    while table.game and present and not table.game.over and table.move < limits.LOG_EVENTS:
        if table.mover in present:
            break
        level = table.options.level if isinstance(table.mover, Computer) else STAND_IN
        _play_for_mover(table, level, rng, tracker())
    if table.game and table.game.over:
        table.ending = Ending.FINISHED
    elif table.move >= limits.LOG_EVENTS:
        table.ending = Ending.LONG
    elif not any(person.playing for person in table.people):
        table.ending = Ending.DESERTED
    elif table.duel and len(table.seats) < 2:
        table.ending = Ending.DECLINED


def on_deadline(table: Table, rng: Random, untold: bool) -> None:
    """If a deadline has come: give notice, play the missed turn, or close the table.

    `untold`: the notice is still on its way, so the turn's time starts again from it.
    """
    deadline, mover = deadlines.next_deadline(table), table.mover
    if deadline is None or table.now < deadline:
        return
    if deadlines.notice_due(table) or (untold and table.game):
        # However late the notice is, its reader has the rest of their turn.
        table.notice = table.notice or table.version
        table.since = max(table.since, table.now - _LATEST_NOTICE)
    elif not isinstance(mover, Person) or deadlines.turn_ends(table) is None:
        lapse(table)
        table.ending = Ending.IDLE
    else:
        mover.missed += 1
        if mover.missed > 1:
            seating.go_away(table, mover)
        seating.remark(table, RemarkKind.AWAY if mover.missed > 1 else RemarkKind.TIMEOUT, mover)
        tracker = Tracker()
        while table.game and table.mover is mover and not table.game.over:
            _play_for_mover(table, STAND_IN, rng, tracker)


def lapse(table: Table) -> None:
    """With no turn timer running, whoever was told of their turn and let it lie is away."""
    mover = table.mover
    if isinstance(mover, Person) and table.notice and table.now >= deadlines.time_runs_until(table):
        seating.go_away(table, mover)


def _play_for_mover(table: Table, level: str, rng: Random, tracker: Tracker) -> None:
    assert table.game
    table.game = table.game.play(table.game.turn, computer_move(table.game, level, rng, tracker))
