"""Matches between computer players, on duplicate deals."""

from collections.abc import Callable
from random import Random

from ..cards import Deck
from ..game import Game
from ..moves import Move
from ..rules import Rules
from .levels import computer_move
from .tracker import Tracker

Player = Callable[[Game, Random, Tracker], Move]
Entrant = Callable[[], Player]  # makes a player afresh for each game, so that it may remember


def level(name: str) -> Entrant:
    return lambda: lambda game, rng, tracker: computer_move(game, name, rng, tracker)


def win_share(rules: Rules, seats: int, hero: Entrant, others: Entrant, rng: Random) -> float:
    """Play one deal with the hero in each seat in turn. Return its share of the wins."""
    deck, wins = Deck.shuffled(rng), 0.0
    for own in range(seats):
        players = [hero() if seat == own else others() for seat in range(seats)]
        game, tracker = Game.deal(rules, seats, deck), Tracker()
        while not game.over:
            game = game.play(game.turn, players[game.turn](game, rng, tracker))
        wins += (own in game.winners) / len(game.winners)
    return wins / seats
