"""A table during the game: moves by people and computers, missed turns, and stopping."""

from random import Random

from gofish_core import Ask, Game, IllegalMove, Move, SeatView
from gofish_core.computer import computer_move

from ..storage.records import Player, Table
from . import limits, seating, timers
from .refusals import Refused
from .seating import Actor

STAND_IN = "medium"  # plays for a person. Never `cheat`, whatever the table's level


def view_of(table: Table, user: int) -> SeatView:
    """What this user may see of the game."""
    seat = table.seat_of(user)
    if seat is None:
        player = table.person(user)
        raise Refused("left" if player in table.seats and player.status == "left" else "not_seated")
    if not table.game:
        raise Refused("not_dealt")
    return table.game.view(seat)


def view_to_move(table: Table, user: int, move: int | None = None) -> SeatView:
    """The user's view, if it is their turn. `move` is what their button was drawn for."""
    view = view_of(table, user)
    if table.ending:
        raise Refused("ended")
    if move not in (None, table.move):
        raise Refused("stale")
    if not view.my_turn:
        raise Refused("not_your_turn", name=table.seats[view.table.turn].name)
    return view


def after(table: Table, move: Move) -> Game:
    """The game as it would be after a move by the seat to play."""
    assert table.game
    try:
        return table.game.play(table.game.turn, move)
    except IllegalMove as error:
        raise Refused("illegal", why=str(error)) from None


def make(table: Table, view: SeatView, move: Move) -> None:
    """Play a person's move."""
    game, player = after(table, move), table.seats[view.seat]
    player.missed, player.seen = 0, view.hand.mask
    if isinstance(move, Ask):
        player.target = move.target
        player.asks.append(table.move)
    table.game = game


def hints_allowed(table: Table) -> bool:
    seated = [p for p in table.people if p in table.seats or p.seat >= 0]
    return table.options.hints or len(seated) == 1


def carry_on(table: Table, rng: Random) -> None:
    """Play the computers' turns, and end the table if it is over. They never play to nobody."""
    if table.ending:
        return
    while table.game and table.present and not table.game.over and table.move < limits.LOG_EVENTS:
        player = table.seats[table.game.turn]
        if player in table.present:
            break
        _computer_move(table, STAND_IN if player.user else table.options.level, rng)
    if table.game and table.game.over:
        table.ending = "finished"
    elif table.move >= limits.LOG_EVENTS:
        table.ending = "long"
    elif not any(player.user and player.status in ("here", "away") for player in table.seats):
        table.ending = "deserted"


def ring(table: Table, rng: Random) -> bool:
    """Act on a deadline if one has come. Return whether it was the time for a ping."""
    alarm, game = timers.next_alarm(table), table.game
    if alarm is None or table.saved < alarm:
        return False
    if not game:
        table.ending = "idle"
        return False
    player = table.seats[game.turn]
    if timers.deadline(table) is None:
        table.ending = "idle"
        player.quit = player.quit or table.version  # the game was waiting for them
    elif not table.pinged:
        table.pinged = True
        return True
    else:
        player.missed += 1
        if player.missed > 1:
            player.status, player.quit = "away", table.version
        seating.note(table, "away" if player.missed > 1 else "timeout", player)
        while table.game and table.game.turn == game.turn and not table.game.over:
            _computer_move(table, STAND_IN, rng)
    return False


def stop(table: Table, actor: Actor) -> None:
    """End a table early."""
    idle = table.saved >= timers.idle_from(table)
    if actor.user != table.host and not actor.moderator and not idle:
        raise Refused("cannot_stop", when=int(timers.idle_from(table)))
    for player in _forfeiting(table, actor.user, idle):
        player.quit = table.version
    table.ending = "stopped"


def _forfeiting(table: Table, stopper: int, idle: bool) -> list[Player]:
    """Whoever left the game idle, and its stopper unless they had no way to play on."""
    if not table.game:
        return []
    to_move = table.seats[table.game.turn]
    overdue = table.saved >= table.since + timers.UNTIMED_IDLE and not table.options.timer
    waited = idle and len(table.present) > 1  # a lone person keeps nobody waiting
    stalling = [p for p in table.present if waited and (p.missed or (p is to_move and overdue))]
    rivals = [p for p in table.people if p.starter and p.user != stopper]
    excused = to_move in stalling or (rivals and all(p.quit for p in rivals))
    return stalling + [p for p in table.present if p.user == stopper and not excused]


def _computer_move(table: Table, level: str, rng: Random) -> None:
    table.game = table.game and after(table, computer_move(table.game, level, rng))
