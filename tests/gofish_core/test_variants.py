"""A new family of games needs only its variant."""

from random import Random

import pytest

from gofish_core import LEVELS, PRESETS, Deck, Game, GoFishError, Rank, Rules
from gofish_core.computer import computer_move
from tests.decks import random_play
from tests.partners import partners


def test_a_variant_owns_its_deck(monkeypatch):
    rules = partners(monkeypatch)
    assert (rules.max_seats, PRESETS["classic"].max_seats) == (9, 10)
    free = Game.deal(rules.changed(must_hold=False), 4, Deck())
    assert set(free.view(0).ranks) == set(Rank) - {Rank.EIGHT}
    *earlier, last = random_play(rules, 4, Random(0))
    assert earlier[0].pond == 48 - 4 * 5
    assert sorted(rank for sets in last.sets for rank in sets) == sorted(set(Rank) - {Rank.EIGHT})
    assert [game for game, _ in last.history()] == earlier


def test_a_side_wins_or_loses_together(monkeypatch):
    rules, rng, seen = partners(monkeypatch), Random(1), set()
    for _ in range(30):
        *_, game = random_play(rules, 4, rng)
        even = len(game.sets[0]) + len(game.sets[2])
        places = (1, 2) if even > 6 else (2, 1) if even < 6 else (1, 1)
        assert game.table.places == places * 2
        seen.add(game.winners)
    assert seen == {(0, 2), (1, 3), (0, 1, 2, 3)}


@pytest.mark.parametrize("level", LEVELS)
def test_computers_play_a_variant_as_the_one_that_it_is_built_on(monkeypatch, level):
    rng = Random(2)
    game = Game.deal(partners(monkeypatch), 4, Deck.shuffled(rng))
    while not game.over:
        game = game.play(game.turn, computer_move(game, level, rng))
        assert len(game.events) < 2000


def test_only_a_preset_chooses_the_family():
    with pytest.raises(GoFishError, match="family"):
        Rules(family="poker")
    with pytest.raises(GoFishError, match="family"):
        PRESETS["classic"].changed(family="authors")
    assert PRESETS["classic"].changed(exact=False, **PRESETS["pairs"]._asdict()).preset == "pairs"
