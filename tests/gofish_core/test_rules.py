from itertools import product

import pytest

from gofish_core import PRESETS, Deck, Game, Rules
from gofish_core.rules import OPTIONS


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
    ("preset", "seats", "why"),
    [
        ("rosetta", 6, "only to 5"),
        ("pairs", 8, "only to 7"),
        ("classic", 1, "2 to 10"),
        ("classic", 11, "2 to 10"),
    ],
)
def test_a_deal_that_does_not_fit_is_refused(preset, seats, why):
    with pytest.raises(ValueError, match=why):
        Game.deal(PRESETS[preset], seats, Deck())


def test_endings_that_make_no_game_are_refused_when_built():
    built = 0
    for refill, ending, winner in product(OPTIONS["refill"], OPTIONS["ending"], OPTIONS["winner"]):
        try:
            Rules(refill=refill, ending=ending, winner=winner)
            built += 1
        except ValueError as error:
            assert "empty" in str(error)
    assert built == 6


def test_options_that_depend_on_a_house_rule_follow_it():
    short = PRESETS["pairs"].changed(ending="short")
    assert (short.winner, short.refill, short.set_size) == ("most-sets", "never", 2)
    assert PRESETS["rosetta"].changed(cards=5).refill == "one"
    with pytest.raises(ValueError, match="Running out can only win"):
        PRESETS["classic"].changed(ending="short", winner="first-out")
    with pytest.raises(ValueError, match="set_size cannot be 3"):
        Rules(set_size=3)
