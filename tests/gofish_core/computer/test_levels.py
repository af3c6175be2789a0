import subprocess
import sys
from random import Random

import pytest

from gofish_core import LEVELS, PRESETS, Ask, Deck, Game, IllegalMove, Problem, Rank, choose
from gofish_core.computer import Tracker, computer_move
from gofish_core.computer.features import FEATURES
from gofish_core.computer.matches import level, win_share
from tests.decks import ask, deal, random_rules
from tests.gofish_core.refusals import refused


def moves(game, name):
    return {choose(game.view(game.turn), name, Random(seed)) for seed in range(40)}


def test_easy_asks_for_any_rank_it_holds():
    game = deal("pairs", "7H 2C 3C", "8C 9S KS")
    assert {str(move.rank) for move in moves(game, "easy")} == {"2", "3", "7"}


def test_medium_takes_a_known_catch_with_its_largest_group_first():
    game = deal("classic", "7H 9C 2C 3C", "7C 9S 9D KS", "7D 9H 4C 5C", pond="QD")
    game = ask(ask(ask(game, "7", 2), "9", 2), "2", 2)
    assert moves(game, "medium") == {Ask(0, Rank.NINE)}


def test_medium_otherwise_tries_the_rank_it_asked_for_least_recently():
    game = deal("classic", "7H 2C", "8C 9S", pond="2D KD 7D QD")
    game = ask(ask(game, "7"), "8")
    assert moves(game, "medium") == {Ask(1, Rank.TWO)}
    assert moves(ask(ask(game, "2"), "9"), "medium") == {Ask(1, Rank.SEVEN)}


def test_hard_does_not_take_the_last_card_in_pairs():
    # Seat 0 asks for the 7 it holds, and pairs off all else. Seat 1 then draws a 7.
    game = ask(deal("pairs", "7H 2C 9C 9D", "3C 4C 5C 6C", pond="2D 7C 8C"), "7")
    game = ask(game, "3")
    game = game._replace(turn=1)
    assert (str(game.view(0).hand), game.view(1).hand.count(Rank.SEVEN)) == ("7♥", 1)
    assert moves(game, "medium") == {Ask(0, Rank.SEVEN)}
    assert Ask(0, Rank.SEVEN) not in moves(game, "hard")


def test_cheat_sees_every_hand_but_is_never_given_a_mere_view():
    game = deal("classic", "7H 2C 3C", "8C 9S KS", "4C 4D 3D")
    assert computer_move(game, "cheat", Random(0)) == Ask(2, Rank.THREE)
    with refused(Problem.NO_SUCH_LEVEL, level="cheat"):
        choose(game.view(0), "cheat", Random(0))
    with refused(Problem.NOT_YOUR_TURN, IllegalMove):
        choose(game.view(1), "easy", Random(0))


@pytest.mark.parametrize("name", LEVELS)
def test_a_table_of_one_level_always_finishes(name):
    rng, tracker = Random(4), Tracker()
    for _ in range(40):
        rules = random_rules(rng)
        game = Game.deal(rules, rng.randint(rules.min_seats, rules.max_seats), Deck.shuffled(rng))
        while not game.over:
            game = game.play(game.turn, computer_move(game, name, rng, tracker))
            assert len(game.events) < 1500


@pytest.mark.parametrize(
    ("hero", "others", "preset", "seats", "deals", "floor"),
    [
        ("medium", "easy", "rosetta", 2, 100, 0.58),
        ("hard", "easy", "rosetta", 2, 60, 0.65),
        ("hard", "medium", "classic", 4, 30, 0.38),
        ("cheat", "hard", "classic", 2, 40, 0.6),
    ],
)
def test_the_levels_are_in_order(hero, others, preset, seats, deals, floor):
    rng = Random(5)
    shares = [
        win_share(PRESETS[preset], seats, level(hero), level(others), rng) for _ in range(deals)
    ]
    assert sum(shares) / deals > floor


@pytest.mark.parametrize("preset", ["classic", "pairs"])
def test_gentle_loses_two_games_in_three_to_a_random_player(preset):
    rng = Random(5)
    shares = [
        win_share(PRESETS[preset], 2, level("gentle"), level("easy"), rng) for _ in range(200)
    ]
    assert sum(shares) / len(shares) < 1 / 3


def test_gentle_passes_over_a_known_catch():
    game = deal("classic", "7H 2C 3C", "7C 9S KS", "4C 5C 6C", pond="QD")
    game = ask(game, "7", 2)
    assert moves(game, "medium") == {Ask(0, Rank.SEVEN)}
    assert Ask(0, Rank.SEVEN) not in moves(game, "gentle")


def test_levels_keep_their_places_for_posted_menus():
    assert LEVELS[:5] == ("easy", "medium", "hard", "cheat", "gentle")


def run(*arguments):
    done = subprocess.run([sys.executable, "-m", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_benchmark_prints_win_rates_with_intervals():
    printed = run(
        "benchmarks.levels", "cheat", "pro-like", "--deals", "20", "--tables", "pairs:3:cards=5"
    )
    assert "| pairs:3:cards=5 | " in printed
    assert " ± " in printed


def test_training_writes_weights_for_the_named_features(tmp_path):
    run("benchmarks.train", "shed", "--rounds", "1", "--output", str(tmp_path / "weights.tsv"))
    names = [line.split()[1] for line in (tmp_path / "weights.tsv").read_text().splitlines()]
    assert names == [*FEATURES, "bias", "output"]
