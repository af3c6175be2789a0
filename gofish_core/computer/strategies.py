"""For people who write strategies: the odds, and a fair measure of strength."""

from collections.abc import Callable
from random import Random

from ..errors import GoFishError, Problem
from ..moves import Move
from ..rules import PRESETS, Rules
from ..views import SeatView
from . import odds
from .levels import DEFAULT_LEVEL, LEVELS
from .matches import Entrant, WinRate, level, win_rate, win_share
from .tracker import Tracker

Strategy = Callable[[SeatView], Move]


class Odds(odds.Odds):
    """Where one seat should expect the cards that it cannot see, where asks name a rank."""

    def __init__(self, view: SeatView, tracker: Tracker | None = None) -> None:
        if view.table.rules.exact:
            raise ValueError("Odds cannot read a game in which asks name a card, such as authors.")
        super().__init__(view, tracker)


def evaluate(
    strategy: Strategy,
    against: str | Strategy = DEFAULT_LEVEL,
    rules: str | Rules = "classic",
    seats: int = 4,
    deals: int = 250,
    seed: int | str = 0,
) -> WinRate:
    """Play each deal with the strategy in each seat in turn, and `against` in all the others."""
    if isinstance(rules, str):
        if rules not in PRESETS:
            raise ValueError(f"There is no preset {rules!r}. Choose from {', '.join(PRESETS)}.")
        rules = PRESETS[rules]
    if isinstance(against, str) and against not in LEVELS:
        raise GoFishError(Problem.NO_SUCH_LEVEL, level=against)
    if deals < 2:
        raise ValueError("An interval needs at least 2 deals.")
    rules.check_seats(seats)
    hero = _entrant(strategy)
    others = level(against) if isinstance(against, str) else _entrant(against)
    rngs = (Random(f"{seed} {n}") for n in range(deals))
    return win_rate([win_share(rules, seats, hero, others, rng) for rng in rngs])


def _entrant(strategy: Strategy) -> Entrant:
    name = getattr(strategy, "__name__", repr(strategy))

    def play(view: SeatView) -> Move:
        move = strategy(view)
        if move not in view.legal_asks and move not in view.legal_lays:
            raise ValueError(
                f"{name} chose {move!r} in seat {view.seat}, "
                "which is not in view.legal_asks or view.legal_lays."
            )
        return move

    return lambda: lambda game, rng, tracker: play(game.view(game.turn))
