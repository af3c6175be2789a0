"""What holds in every game."""

from collections import Counter
from random import Random

import pyspiel
import pytest

from gofish_core import PRESETS, Ask, AskCard, Deck, Game, Hand, IllegalMove, Rank
from gofish_core.cards import CARDS
from gofish_core.computer import computer_move
from tests.decks import random_play, random_rules

TABLES = [
    (name, seats)
    for name, rules in PRESETS.items()
    for seats in range(rules.min_seats, rules.max_seats + 1)
]


def check(game):
    rules, table = game.rules, game.table
    loose = [card for seat in range(game.seats) for card in game.view(seat).hand]
    loose += game.deck[52 - table.pond :]
    assert len(set(loose)) == len(loose)
    ranks = Counter(card.rank for card in loose)
    ranks.update(rank for sets in table.sets for rank in sets * rules.set_size)
    assert ranks == dict.fromkeys(Rank, 4)
    assert len(table.events) < 5000
    if game.over:
        assert game.winners
        assert rules.ending != "all-sets" or not loose
    else:
        assert game.view(game.turn).legal_asks
    if rules.laying == "deal" or (rules.laying == "choice" and not table.pond):
        assert not any(game.hand(seat).sets(rules.set_size) for seat in range(game.seats))


@pytest.mark.parametrize(("preset", "seats"), TABLES)
def test_every_preset_keeps_52_cards_and_ends(preset, seats):
    rng = Random(seats)
    for _ in range(5):
        for game in random_play(PRESETS[preset], seats, rng):
            check(game)


def test_every_mix_of_house_rules_keeps_52_cards_and_ends():
    rng = Random(0)
    for _ in range(400):
        rules = random_rules(rng)
        for game in random_play(rules, rng.randint(rules.min_seats, rules.max_seats), rng):
            check(game)


def test_history_plays_the_same_game_again():
    rng = Random(1)
    for _ in range(60):
        rules = random_rules(rng)
        *earlier, last = random_play(rules, rng.randint(rules.min_seats, rules.max_seats), rng)
        assert [game for game, _ in last.history()] == earlier


def rearranged(game, seat, rng):
    """The same moment with every card that this seat cannot see somewhere else."""
    others = [s for s in range(game.seats) if s != seat]
    hidden = [card for s in others for card in game.view(s).hand] + list(
        game.deck[52 - game.pond :]
    )
    moved = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    return game._replace(
        deck=Deck(moved.get(card, card) for card in game.deck),
        masks=tuple(Hand(moved.get(c, c) for c in Hand(mask)).mask for mask in game.masks),
        drawn=tuple(game.drawn[s] if s == seat else () for s in range(game.seats)),
    )


@pytest.mark.parametrize(("preset", "seats"), TABLES)
def test_hidden_cards_change_no_view_and_no_fair_computers_move(preset, seats):
    rng = Random(seats)
    for game in list(random_play(PRESETS[preset], seats, rng))[:-1:7]:
        other = rearranged(game, game.turn, rng)
        assert game.view(game.turn) == other.view(game.turn)
        for level in ("easy", "medium", "hard"):
            assert computer_move(game, level, Random(1)) == computer_move(other, level, Random(1))


def test_hidden_cards_do_change_the_cheats_move():
    rng = Random(0)
    assert any(
        computer_move(game, "cheat", Random(1))
        != computer_move(rearranged(game, game.turn, rng), "cheat", Random(1))
        for game in list(random_play(PRESETS["classic"], 4, rng))[:-1]
    )


def test_an_ask_is_accepted_exactly_when_it_is_listed():
    rng = Random(2)
    for _ in range(25):
        rules = random_rules(rng)
        for game in list(random_play(rules, min(3, rules.max_seats), rng))[::9]:
            accepted = []
            asks = [Ask(target, rank) for target in range(game.seats) for rank in Rank]
            for move in asks + [AskCard(t, card) for t in range(game.seats) for card in CARDS]:
                try:
                    game.play(game.turn, move)
                    accepted.append(move)
                except IllegalMove:
                    pass
            assert accepted == game.view(game.turn).legal_asks


@pytest.mark.parametrize("seats", range(2, 11))
def test_classic_agrees_with_openspiel(seats):
    rng, referee = Random(seats), pyspiel.load_game("go_fish", {"players": seats})
    for _ in range(20):
        game = Game.deal(PRESETS["classic"], seats, Deck.shuffled(rng))
        if game.events:  # OpenSpiel replaces a book that is dealt
            continue
        dealt = 52 - game.pond
        order = [card for seat in range(seats) for card in game.deck[seat:dealt:seats]]
        feed, state = iter(order + list(game.deck[dealt:])), referee.new_initial_state()
        while True:
            while state.is_chance_node():
                state.apply_action_with_legality_check(int(next(feed).rank))
            hands = [[game.hand(seat).count(rank) for rank in Rank] for seat in range(seats)]
            assert state.player_cards() == hands
            assert state.player_books() == [len(sets) for sets in game.sets]
            assert state.is_terminal() == game.over
            if game.over:
                break
            asks = {ask.target * 13 + ask.rank: ask for ask in game.view(game.turn).legal_asks}
            assert (state.current_player(), sorted(state.legal_actions())) == (
                game.turn,
                sorted(asks),
            )
            action = rng.choice(sorted(asks))
            state.apply_action_with_legality_check(action)
            game = game.play(game.turn, asks[action])
