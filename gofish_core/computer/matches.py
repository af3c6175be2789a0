"""Matches between computer players, on duplicate deals."""

from collections.abc import Callable, Sequence
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from ..cards import Deck
from ..game import Game
from ..moves import Move
from ..rules import Rules
from .levels import computer_move
from .tracker import Tracker

Player = Callable[[Game, Random, Tracker], Move]
Entrant = Callable[[], Player]  # makes a player afresh for each game, so that it may remember

LONGEST = 10_000  # events: many times the longest game between levels


class WinRate(NamedTuple):
    """A share of the wins, with ties shared, and half the width of its 95% interval."""

    rate: float
    margin: float

    @property
    def interval(self) -> tuple[float, float]:
        return max(0.0, self.rate - self.margin), min(1.0, self.rate + self.margin)

    def __str__(self) -> str:
        return f"{100 * self.rate:.1f} ± {100 * self.margin:.1f}"


def win_rate(shares: Sequence[float]) -> WinRate:
    """From each deal's `win_share`: the games of one deal are not independent samples."""
    return WinRate(fmean(shares), 1.96 * stdev(shares) / len(shares) ** 0.5)


def level(name: str) -> Entrant:
    return lambda: lambda game, rng, tracker: computer_move(game, name, rng, tracker)


def win_share(rules: Rules, seats: int, hero: Entrant, others: Entrant, rng: Random) -> float:
    """Play one deal with the hero in each seat in turn. Return its share of the wins."""
    deck, wins = Deck.shuffled(rng), 0.0
    for own in range(seats):
        players = [hero() if seat == own else others() for seat in range(seats)]
        game, tracker = Game.deal(rules, seats, deck), Tracker()
        while not game.over:
            if len(game.events) > LONGEST:
                raise ValueError(
                    f"A game did not end in {LONGEST:,} events: "
                    "a strategy is repeating asks that get nowhere."
                )
            game = game.play(game.turn, players[game.turn](game, rng, tracker))
        wins += (own in game.winners) / len(game.winners)
    return wins / seats
