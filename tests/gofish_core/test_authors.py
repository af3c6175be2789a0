"""The preset `authors`, and the rule that a miss passes the turn to the player asked."""

import pytest

from gofish_core import PRESETS, Ask, AskCard, AskedCard, Card, Deck, Game, Hand, Problem, Rank
from gofish_core.options import OPTIONS
from gofish_core.text import Words
from gofish_core.text.narration import narrate
from gofish_core.text.rules import preset_summary, rules_in_brief, rules_in_full
from tests.decks import ask, cards, deal
from tests.gofish_core.refusals import refused

AUTHORS, ENGLISH = PRESETS["authors"], Words()


def ending(*hands, **house):
    game = Game.deal(AUTHORS.changed(**house), len(hands), Deck())
    return game._replace(masks=tuple(Hand(cards(hand)).mask for hand in hands))


def name(game, card, target):
    return game.play(game.turn, AskCard(target, Card.parse(card)))


@pytest.mark.parametrize(("pond", "turn"), [("KD", 2), ("7D", 0)])
def test_a_miss_passes_the_turn_to_the_player_asked_unless_the_draw_is_lucky(pond, turn):
    game = deal("classic", "7H 2C", "8C 9S", "3C 4C", pond=pond, after_miss="asked")
    assert ask(game, "7", 2).turn == turn


def test_a_catch_that_ends_the_turn_passes_it_to_the_next_seat():
    game = deal("classic", "7H 2C", "8C 9S", "7C 4C", after_miss="asked", catch_again=False)
    assert ask(game, "7", 2).turn == 1


def test_the_whole_deck_is_dealt_to_three_seats_or_more():
    table = Game.deal(AUTHORS, 5, Deck()).table
    assert (table.hand_sizes, table.pond, AUTHORS.hand_size(5)) == ((11, 11, 10, 10, 10), 0, 11)
    with refused(Problem.EXACT_SEAT_RANGE, seats=2):
        Game.deal(AUTHORS, 2, Deck())


def test_only_two_rules_of_authors_can_change():
    for option in OPTIONS.keys() - {"catch_again", "after_miss"}:
        other = next(value for value in OPTIONS[option] if value != getattr(AUTHORS, option))
        with refused(Problem.FIXED_RULE, option=option):
            AUTHORS.changed(**{option: other})
    with refused(Problem.BAD_OPTION, option="exact"):
        PRESETS["classic"].changed(exact=True)


def test_a_catch_takes_one_card_and_a_miss_gives_up_the_turn():
    game = name(name(ending("7H 2C", "7C 7D 2D", "7S 2H 2S"), "7C", 1), "7D", 2)
    assert game.events[0] == AskedCard(0, 1, Card.parse("7C"), 1)
    assert (game.turn, str(game.hand(1)), game.table.last_turn(0)) == (2, "2♦ 7♦", 1)
    assert narrate(ENGLISH, game.view(2), ["Ann", "Bob", "Cy"]) == [
        "Ann asked Bob for the 7 of clubs and got it.",
        "Ann asked you for the 7 of diamonds. Go fish!",
    ]


def test_a_player_who_runs_out_is_followed_by_the_next_seat_with_cards():
    assert name(ending("7H 7C 7D", "7S", "2C 2D", "2H 2S"), "7S", 1).turn == 2


def test_the_last_two_players_always_ask_again():
    assert name(ending("7H", "7C 7D", "7S", catch_again=False), "7C", 1).turn == 1
    assert name(ending("7H", "7C 7D", "7S", catch_again=False), "7S", 2).turn == 0


def test_the_wrong_kind_of_ask_is_refused():
    game = ending("7H 7D", "7C", "7S")
    with pytest.raises(ValueError, match=r"suit too\. You can ask for: 7 of clubs, 7 of spades"):
        game.play(0, Ask(1, Rank.SEVEN))
    with refused(Problem.ALREADY_HELD, askable=cards("7C 7S")):
        name(game, "7H", 1)
    with refused(Problem.MUST_HOLD):
        name(game, "8H", 1)
    with refused(Problem.NAME_A_RANK):
        name(deal("classic", "7H", "7C"), "7C", 1)


def test_the_rules_are_told_truly():
    assert len(preset_summary(ENGLISH, "authors")) <= 85
    assert "draw" not in " ".join(rules_in_full(ENGLISH, AUTHORS)).lower()
    assert "next seat" in rules_in_brief(ENGLISH, AUTHORS.changed(after_miss="next"))
    assert "who was asked" in rules_in_brief(ENGLISH, PRESETS["pairs"].changed(after_miss="asked"))
