"""The moves that computers make at a table. They are worked out with no transaction open."""

from collections.abc import Iterator
from random import Random

from gofish_core import Game
from gofish_core.computer import Tracker, computer_move

from ..model import Computer, Table
from . import limits

STAND_IN = "medium"  # plays for a person. Never `cheat`, whatever the table's level
Levels = tuple[str | None, ...]  # the level that plays each seat, or None where a person does


def task(table: Table) -> tuple[int, int, Levels]:
    """All that the replies depend on: the table, the move, and the levels."""
    present, level = table.present, table.options.level
    levels = (
        level if isinstance(player, Computer) else None if player in present else STAND_IN
        for player in table.seats
    )
    return table.id, table.move, tuple(levels)


def replies(table: Table, rng: Random, tracker: Tracker) -> Iterator[Game]:
    """The game after each of the computers' moves, until a person is to play."""
    assert table.game and table.computer_to_move
    _, move, levels = task(table)
    return moves(table.game, levels, table.occasion.dice(move) or rng, tracker)


def moves(game: Game, levels: Levels, rng: Random, tracker: Tracker) -> Iterator[Game]:
    # A seat with no level is a person's who has missed this turn, so the stand-in plays all of it.
    level: str | None = levels[game.turn] or STAND_IN
    while level and not game.over and len(game.events) < limits.LOG_EVENTS:
        seat = game.turn
        yield (game := game.play(seat, computer_move(game, level, rng, tracker)))
        if game.turn != seat:
            level = levels[game.turn]
