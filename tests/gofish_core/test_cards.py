from random import Random

import pytest

from gofish_core import Card, Deck, Hand, Problem, Rank
from tests.decks import cards, deal
from tests.gofish_core.refusals import refused

SPELLINGS = {
    "7": ["7", " 7 ", "7s", "7's", "7’s", "seven", "SEVENS", "7h", "7♥", "7♥️", "7?", "7s ?", "７"],
    "6": ["sixes", "six"],
    "10": ["10", "t", "ten", "10s", "１０", "th"],
    "J": ["j", "jack", "Jacks"],
    "A": ["a", "ace", "aces", "As"],
    "2": ["2", "twos"],
}


@pytest.mark.parametrize("rank", SPELLINGS)
def test_a_rank_is_read_as_people_type_it(rank):
    assert {str(Rank.parse(text)) for text in SPELLINGS[rank]} == {rank}


@pytest.mark.parametrize("text", ["1", "11", "joker", "7 8", "", "?", "7x"])
def test_anything_else_is_not_a_rank(text):
    with refused(Problem.NOT_A_RANK):
        Rank.parse(text)


def test_cards_and_hands_read_well_and_sorted():
    hand = Hand(cards("KD 7H 10S 7C"))
    assert str(hand) == "7♣ 7♥ 10♠ K♦"
    assert (len(hand), hand.count(Rank.SEVEN)) == (4, 2)
    assert Card.parse("td") not in hand
    assert f"{Rank.TWO} {Rank.ACE}" == "2 A"


@pytest.mark.parametrize("gap", [" ", ",", ", ", "\n", "\r\n", "\t", ";", '","'])
def test_a_deck_is_read_with_any_separator(gap):
    deck = Deck.shuffled(Random(1))
    assert Deck.parse(gap.join(map(str, deck))) == deck


@pytest.mark.parametrize(
    ("text", "problem", "facts"),
    [
        (str(Deck()).replace("A♠", ""), Problem.DECK_SHORT, {"missing": (Card.parse("AS"),)}),
        (str(Deck()).replace("A♠", "2c"), Problem.DECK_REPEATS, {"card": Card.parse("2C")}),
        (str(Deck()).replace("A♠", "1S"), Problem.NOT_A_CARD, {"text": "1S"}),
        ("", Problem.DECK_EMPTY, {}),
    ],
)
def test_a_bad_deck_names_its_fault(text, problem, facts):
    with refused(problem, **facts):
        Deck.parse(text)


def test_no_repr_shows_a_card():
    game = deal("classic", "7H 8H", "9D 2C")
    assert [repr(thing) for thing in (game, game.deck, game.view(0), game.view(0).hand)] == [
        "<Game of 2 seats after 0 events>",
        "<Deck>",
        "<SeatView of seat 0>",
        "<Hand of 2>",
    ]
