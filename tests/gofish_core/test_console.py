"""The console game as lines in and output out."""

from random import Random

import pytest

from gofish_core import PRESETS, Deck
from gofish_core.cards import CARDS
from gofish_core.console.drawing import Style
from gofish_core.console.screen import Clear, Pause
from gofish_core.console.setup import Setup
from gofish_core.console.sitting import Sitting
from gofish_core.text import Words
from tests.decks import Stacker, stacked

PLAIN, DRAWN = Style(), Style(plain=False)


def sitting(*hands, style=PLAIN, players=(), pond="", **house):
    rules = PRESETS["classic"].changed(cards=len(hands[0].split()), **house)
    computers = len(hands) - max(1, len(players))
    setup = Setup(rules, computers, players, deck=stacked(*hands, pond=pond))
    return Sitting(Words(), setup, style, Random(0))


def shown(game):
    marked = ("<clear>" if isinstance(item, Clear) else item for item in game.output())
    return "\n".join([*(item for item in marked if isinstance(item, str)), game.prompt])


def enter(game, line):
    game.output()
    game.enter(line)
    return shown(game)


@pytest.mark.parametrize(
    "lines", [["7 coral"], ["Coral, 7s"], ["ask c for sevens"], ["7", "2"], ["2", "7", "cor"]]
)
def test_with_several_opponents_name_one_or_be_asked(lines):
    game = sitting("7H 2C", "8C 9C", "7C 3C")
    *first, last = lines
    for line in first:
        assert "1 Marlin, 2 Coral" in enter(game, line)
    assert "You asked Coral for 7s and got 1." in enter(game, last)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("7 nemo", "one of these names: Marlin, Coral."),
        ("9", "You hold no 9s"),
        ("7 8", "more than one rank"),
        ("", "not a rank"),
        ("7" * 300, "over 200"),
        ("h", "to catch"),
        ("?", "get a hint"),
        ("Help!", "get a hint"),
    ],
)
def test_a_line_that_is_no_ask_costs_no_turn(line, why):
    game = sitting("7H 2C", "8C 9C", "7C 3C")
    assert why in enter(game, line)
    assert "You asked Coral for 7s and got 1." in enter(game, "7 coral")


def test_a_set_is_laid_by_choice():
    game = sitting("7H 7C 2C", "8C 9C 3C", set_size=2, laying="choice")
    assert "type lay 7" in shown(game)
    assert "You laid a pair of 7s." in enter(game, "lay 7")


def test_everything_fits_a_narrow_terminal():
    game = sitting("2C 3C 4C 5C 6C 7C 10C", "2D 3D 4D 5D 6D 7D 8D", style=Style(False, False, 30))
    lines = shown(game).splitlines()
    assert max(map(len, lines)) <= 30
    assert sum(line.count("┌") for line in lines) == 7


def test_people_take_turns_and_see_only_their_own_cards():
    game = sitting("7H 2C", "8C 9C", "4D 5D", players=("Ann", "Marlin"), pond="KD QS JS")
    assert " of " not in shown(game).partition("New game")[2]
    assert "Your hand: 2 of clubs, 7 of hearts" in enter(game, "")
    assert "You drew the King of diamonds." in enter(game, "7 marlin")
    assert enter(game, "").startswith("<clear>\nPass the keyboard to Marlin.")
    assert "hand" not in enter(game, "h") + enter(game, "7")
    second = enter(game, "")
    assert "Ann asked you for 7s. Go fish! Ann drew a card." in second
    assert "Your hand: 8 of clubs, 9 of clubs" in second
    assert "King" not in second
    enter(game, "8 ann")
    assert enter(game, "").startswith("<clear>")
    third = enter(game, "")
    assert "Marlin asked you for 8s" in third
    assert "Coral asked" in third
    assert "Queen" not in third
    assert enter(game, "n").startswith("<clear>")


def test_a_shared_game_ends_in_public_and_by_name():
    house = {"set_size": 2, "winner": "first-out"}
    game = sitting("7H 2C", "7C 2D", "3C 4C", players=("Ann", "Bob", "Cy"), **house)
    for line in ("", "7 bob", "2 bob"):
        enter(game, line)
    end = enter(game, "")
    assert end.startswith("<clear>\nAnn asked Bob for 7s")
    assert "It is a tie between Ann and Bob." in end


@pytest.mark.parametrize("style", [PLAIN, DRAWN])
def test_nine_computers_are_paced_with_the_result_and_hand_in_view(style):
    game = Sitting(Words(), Setup(PRESETS["pairs"].changed(cards=4), 9), style, Random(1))
    game.output()
    game.enter("7 pike")
    rows, screens = [], []
    for item in game.output():
        if isinstance(item, Pause):
            screens.append(rows + item.lines)
        else:
            rows.append(item)
    assert len(screens) == (0 if style.plain else 9)
    for screen in [] if style.plain else [*screens, rows]:
        in_view = "\n".join(screen[-23:])
        assert "You asked Pike for 7s" in in_view
        assert "Your hand:" in in_view


def test_a_shuffled_deal_that_is_over_at_once_is_dealt_again():
    rng = Stacker()
    rng.stack(stacked("7H 7C", "8C 9C"))
    setup = Setup(PRESETS["pairs"].changed(cards=2, laying="deal"))
    assert "Game over" not in shown(Sitting(Words(), setup, PLAIN, rng))


def test_rules_that_end_every_deal_do_not_deal_for_ever():
    setup = Setup(PRESETS["classic"].changed(cards=26, ending="short"))
    assert "Game over" in shown(Sitting(Words(), setup, PLAIN, Random(0)))


@pytest.mark.parametrize(
    "lines",
    [
        ["3d marlin"],
        ["Marlin, do you have the 3 of diamonds?"],
        ["3 marlin", "diamonds"],
        ["3", "♦", "1"],
    ],
)
def test_in_authors_an_ask_names_a_card(lines):
    game = Sitting(
        Words(), Setup(PRESETS["authors"], 2, deck=Deck(CARDS[4:] + CARDS[:4])), PLAIN, Random(0)
    )
    said = [enter(game, line) for line in lines]
    assert "You asked Marlin for the 3 of diamonds" in said[-1]
