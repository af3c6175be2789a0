from gofish_core import PRESETS, wording
from tests.decks import ask, deal

NAMES = ["Ann", "Bob", "Cy"]


def test_each_reader_is_told_their_own_side():
    game = deal("classic", "7H 7S 2C", "7C 7D 9S", "3C 4C 5C", pond="KD 9H")
    game = ask(ask(ask(game, "7", 1), "2", 2), "9", 0)
    assert wording.narrate(game.table, NAMES) == [
        "Ann asked Bob for 7s and got 2. Ann laid a book of 7s.",
        "Ann asked Cy for 2s. Go fish!",
        "Bob asked Ann for 9s. Go fish! Bob drew the 9 of hearts, just what they asked for!",
    ]
    assert wording.narrate(game.view(0), NAMES, 2) == [
        "You asked Cy for 2s. Go fish! You drew the King of diamonds.",
        "Bob asked you for 9s. Go fish! Bob drew the 9 of hearts, just what they asked for!",
    ]


def test_a_refill_names_the_card_to_its_owner_alone():
    game = ask(deal("classic", "7H", "7C", pond="2C"), "7")
    assert wording.narrate(game.view(0), NAMES)[0].endswith(
        "nobody to ask. Bob had no cards and drew 1."
    )
    assert wording.narrate(game.view(1), NAMES)[0].endswith("so you drew the 2 of clubs.")


def test_the_last_turn_starts_at_the_seats_last_ask_before_this_turn():
    game = deal("classic", "7H 2C 3C", "7C 2D 9S", pond="KD QD")
    game = ask(ask(ask(ask(game, "7"), "3"), "9"), "2")
    assert game.turn == 0
    assert [wording.last_turn(game.table, seat) for seat in (0, 1)] == [1, 3]


def test_outcomes_and_rules_are_plain_words():
    tie = ask(deal("pairs", "7H", "7C"), "7").table
    assert wording.outcome(tie, NAMES, 0) == "It is a tie between you and Bob."
    assert (
        wording.rules_in_brief(PRESETS["classic"].changed(cards=6))
        == "Everyone is dealt 6 cards. A set is a book of four. Most sets wins."
    )
    assert "Nine cards each" in wording.rules_in_brief(PRESETS["rosetta"])
    assert wording.rules_name(PRESETS["classic"].changed(cards=6)) == "house"
