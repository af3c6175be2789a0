from random import Random

import pytest

from gofish_core import PRESETS, Ask, Deck, Game, Rank, choose
from gofish_core.computer import Tracker, computer_move
from gofish_core.computer.odds import Odds
from tests.decks import ask, deal, random_play, random_rules


def fresh(game):
    tracker = Tracker()
    tracker.follow(game.table)
    return tracker


def check_against_the_deal(game, tracker):
    odds = Odds(game.view(game.turn), tracker)
    for seat in odds.targets:
        hand = game.hand(seat)
        assert sum(tracker.known[seat]) + tracker.hidden[seat] == len(hand)
        for rank in Rank:
            held, known = hand.count(rank), tracker.known[seat][rank]
            assert known <= odds.at_least(seat, rank) <= held <= known + tracker.room[seat][rank]
            assert odds.chance(seat, rank) != (0 if held else 1)


def test_it_never_contradicts_the_true_deal():
    rng, tracker = Random(0), Tracker()
    for _ in range(120):
        rules = random_rules(rng, exact=False)
        for game in random_play(rules, rng.randint(2, min(6, rules.max_seats)), rng):
            if not game.over:
                check_against_the_deal(game, tracker)


def test_a_very_long_log_is_read_from_a_recent_event_and_stays_true():
    rng, tracker = Random(1), Tracker()
    game = Game.deal(PRESETS["classic"], 6, Deck.shuffled(rng))
    while len(game.events) < 1500:
        asks = game.view(game.turn).legal_asks
        misses = [a for a in asks if not game.hand(a.target).count(a.rank)]
        game = game.play(game.turn, rng.choice(misses or asks))
        tracker.follow(game.table)
    assert len(game.events) - tracker.start < 500
    assert vars(tracker) == vars(fresh(game))
    while not game.over:
        check_against_the_deal(game, tracker)
        game = game.play(game.turn, choose(game.view(game.turn), "hard", rng, tracker))


@pytest.mark.parametrize("order", ["as played", "shuffled"])
def test_a_shared_tracker_equals_a_fresh_one(order):
    rng, tracker = Random(2), Tracker()
    tables = [("pairs", 3), ("pairs", 3), ("pairs", 2), ("classic", 2), ("australian", 2)]
    games = [game for name, seats in tables for game in random_play(PRESETS[name], seats, rng)]
    if order == "shuffled":
        rng.shuffle(games)
    for game in games:
        tracker.follow(game.table)
        assert vars(tracker) == vars(fresh(game))
        for level in () if game.over else ("medium", "hard"):
            shared = computer_move(game, level, Random(0), tracker)
            assert shared == computer_move(game, level, Random(0))


def test_a_miss_rules_a_rank_out_only_for_the_cards_held_then():
    game = ask(deal("classic", "7H 2C", "8C 9S", pond="KD QD"), "7")
    assert Odds(game.view(0)).chance(1, Rank.SEVEN) == 0
    game = game.play(1, Ask(0, Rank.NINE))
    assert Odds(game.view(0)).chance(1, Rank.SEVEN) == pytest.approx(3 / 44, abs=0.02)


@pytest.mark.parametrize(
    ("preset", "seats", "games"),
    [("classic", 2, 40), ("classic", 4, 25), ("pairs", 2, 150), ("australian", 3, 40)],
)
def test_its_odds_are_calibrated(preset, seats, games):
    rng, tracker, bands = Random(3), Tracker(), [[] for _ in range(5)]
    for _ in range(games):
        game = Game.deal(PRESETS[preset], seats, Deck.shuffled(rng))
        while not game.over:
            odds = Odds(game.view(game.turn), tracker)
            for seat in odds.targets:
                for rank in Rank:
                    if 0 < (chance := odds.chance(seat, rank)) < 1:
                        bands[int(chance * 5)].append((chance, game.hand(seat).count(rank) > 0))
            game = game.play(game.turn, choose(odds.view, "easy", rng))
    judged = [band for band in bands if len(band) > 500]
    assert len(judged) >= 2
    for band in judged:
        said, happened = (sum(column) / len(band) for column in zip(*band, strict=True))
        assert said == pytest.approx(happened, abs=0.07)
