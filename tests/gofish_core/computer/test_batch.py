from random import Random

import numpy as np
import pytest

from benchmarks.batch.games import Games
from benchmarks.batch.views import Views
from gofish_core import PRESETS, Deck, Game
from gofish_core.computer import Tracker
from gofish_core.computer.crowd import describe_crowd
from gofish_core.computer.features import describe
from gofish_core.computer.odds import Odds


@pytest.mark.parametrize(
    ("preset", "seats", "house"),
    [
        ("classic", 4, {}),
        ("classic", 10, {}),
        ("classic", 3, {"must_hold": False}),
        ("classic", 5, {"ending": "short", "catch_again": False}),
        ("classic", 3, {"cards": 2, "set_size": 2}),
        ("rosetta", 3, {}),
        ("australian", 4, {}),
    ],
)
def test_the_training_simulator_plays_and_sees_as_the_real_game_does(preset, seats, house):
    rules, rng, same = PRESETS[preset].changed(**house), Random(1), []
    for _ in range(4):
        deck, tracker = Deck.shuffled(rng), Tracker()
        game = Game.deal(rules, seats, deck)
        games = Games(rules, seats, np.array([[card.rank for card in deck]]))
        while not game.over:
            assert (games.turn, games.events, games.over) == (game.turn, len(game.events), False)
            odds = Odds(game.view(game.turn), tracker)
            asks, rows = describe(odds)
            _, targets, ranks, seen = Views(games).describe()
            assert len(seen) == len(asks)
            twins = dict(zip(zip(targets, ranks, strict=True), seen, strict=True))
            for ask, row, more in zip(asks, rows, describe_crowd(odds, asks), strict=True):
                twin = twins.get((ask.target, ask.rank), np.inf)
                same.append(np.allclose(row + more, twin, atol=0.002))
            ask = rng.choice(asks)
            game = game.play(game.turn, ask)
            games.play(np.array([ask.target]), np.array([ask.rank]))
        assert games.over
        assert games.sets[0].sum(1).tolist() == list(map(len, game.sets))
    assert np.mean(same) > 0.97  # rounding may put equally likely targets in another order
