from itertools import product

import pytest

from gofish_core import PRESETS, Deck, Game, GoFishError, Problem, Rules
from gofish_core.options import OPTIONS
from tests.gofish_core.refusals import refused


@pytest.mark.parametrize(
    ("preset", "seats", "dealt"),
    [
        ("classic", 2, 7),
        ("classic", 3, 5),
        ("classic", 10, 5),
        ("pairs", 7, 7),
        ("rosetta", 5, 9),
        ("australian", 3, 7),
    ],
)
def test_cards_go_round_the_table_one_at_a_time(preset, seats, dealt):
    game = Game.deal(PRESETS[preset].changed(laying="first-ask"), seats, Deck())
    assert list(game.view(1).hand) == list(Deck()[1 : seats * dealt : seats])
    assert (game.turn, game.table.pond) == (0, 52 - seats * dealt)


@pytest.mark.parametrize(
    ("preset", "seats", "problem", "facts"),
    [
        ("rosetta", 6, Problem.DECK_TOO_SMALL, {"most": 5}),
        ("pairs", 8, Problem.DECK_TOO_SMALL, {"most": 7}),
        ("classic", 1, Problem.SEAT_RANGE, {"seats": 1}),
        ("classic", 11, Problem.SEAT_RANGE, {"seats": 11}),
    ],
)
def test_a_deal_that_does_not_fit_is_refused(preset, seats, problem, facts):
    with refused(problem, **facts):
        Game.deal(PRESETS[preset], seats, Deck())


def test_endings_that_make_no_game_are_refused_when_built():
    built, problems = 0, set()
    for refill, ending, winner in product(OPTIONS["refill"], OPTIONS["ending"], OPTIONS["winner"]):
        try:
            Rules(refill=refill, ending=ending, winner=winner)
            built += 1
        except GoFishError as error:
            problems.add(error.problem)
    assert built == 6
    assert problems == {
        Problem.FIRST_OUT_NEEDS_EMPTY_HAND,
        Problem.ALL_SETS_NEEDS_REFILL,
        Problem.REFILL_NEEDS_ALL_SETS,
    }


def test_options_that_depend_on_a_house_rule_follow_it():
    short = PRESETS["pairs"].changed(ending="short")
    assert (short.winner, short.refill, short.set_size) == ("most-sets", "never", 2)
    assert PRESETS["rosetta"].changed(cards=5).refill == "one"
    with refused(Problem.FIRST_OUT_NEEDS_EMPTY_HAND):
        PRESETS["classic"].changed(ending="short", winner="first-out")
    with refused(Problem.BAD_OPTION, option="set_size", value=3):
        Rules(set_size=3)


def test_rules_know_their_preset():
    assert [rules.preset for rules in PRESETS.values()] == list(PRESETS)
    assert PRESETS["classic"].changed(cards=6).preset is None
