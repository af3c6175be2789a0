import pickle
import struct

import pytest

from gofish_core import PRESETS, Ask, Card, GoFishError, IllegalMove, Problem, Rank
from gofish_core.computer.advice import Hint, Moment, Option, Reason, Review
from gofish_core.text import Words
from gofish_core.text.advice import hint_text, review_text
from gofish_core.text.errors import explain
from gofish_core.text.narration import narrate, outcome, waiting_sets
from gofish_core.text.rules import rules_in_brief, rules_name
from tests.decks import ask, deal

ENGLISH = Words()
NAMES = ["Ann", "Bob", "Cy"]


def test_each_reader_is_told_their_own_side():
    game = deal("classic", "7H 7S 2C", "7C 7D 9S", "3C 4C 5C", pond="KD 9H")
    game = ask(ask(ask(game, "7", 1), "2", 2), "9", 0)
    assert narrate(ENGLISH, game.table, NAMES) == [
        "Ann asked Bob for 7s and got 2. Ann laid a book of 7s.",
        "Ann asked Cy for 2s. Go fish! Ann drew a card.",
        "Bob asked Ann for 9s. Go fish! Bob drew the 9 of hearts, just what they asked for!",
    ]
    assert narrate(ENGLISH, game.view(0), NAMES, 2) == [
        "You asked Cy for 2s. Go fish! You drew the King of diamonds.",
        "Bob asked you for 9s. Go fish! Bob drew the 9 of hearts, just what they asked for!",
    ]


def test_a_refill_names_the_card_to_its_owner_alone():
    game = ask(deal("classic", "7H", "7C", pond="2C"), "7")
    assert "Bob had no cards and drew 1." in narrate(ENGLISH, game.view(0), NAMES)
    assert narrate(ENGLISH, game.view(1), NAMES)[-1].endswith("so you drew the 2 of clubs.")


def test_each_players_lay_has_its_own_line():
    game = deal("australian", "7H 7C 2C", "8C 8D 3C")
    assert narrate(ENGLISH, game.view(0), NAMES) == [
        "You laid a pair of 7s.",
        "Bob laid a pair of 8s.",
    ]


def test_a_dealt_pair_that_waits_is_explained_until_it_is_laid():
    game = deal("pairs", "7H 7C 2C", "8C 9D 3C")
    assert "after your first ask" in waiting_sets(ENGLISH, game.view(0))
    assert not waiting_sets(ENGLISH, game.view(1))
    assert not waiting_sets(ENGLISH, ask(game, "2").view(0))


def test_outcomes_and_rules_are_plain_words():
    assert outcome(ENGLISH, ["Bob"], me=True) == "It is a tie between you and Bob."
    assert (
        rules_in_brief(ENGLISH, PRESETS["classic"].changed(cards=6))
        == "Everyone is dealt 6 cards. A set is a book of four. Most sets wins."
    )
    assert "Nine cards each" in rules_in_brief(ENGLISH, PRESETS["rosetta"])
    assert rules_name(ENGLISH, PRESETS["classic"].changed(cards=6)) == "house"


@pytest.mark.parametrize(
    ("winners", "me", "said"),
    [
        ((1,), 1, "You win!"),
        ((1,), 0, "Bob wins!"),
        ((0, 1), None, "It is a tie between Ann and Bob."),
        ((0, 1, 2), 1, "It is a tie between you, Ann and Cy."),
    ],
)
def test_each_reader_is_told_who_won(winners, me, said):
    assert outcome(ENGLISH, [NAMES[s] for s in winners if s != me], me in winners) == said


def test_advice_is_in_whole_sentences_with_real_plurals():
    assert hint_text(ENGLISH, Hint(Ask(1, Rank.JACK), Reason.CLAIMED, 0.95, 1, 1), NAMES) == (
        "Ask Bob for Jacks: about 95% to catch. "
        "Bob asked for Jacks one turn ago, though these rules allow a bluff."
    )
    made, better = Option(Ask(2, Rank.SEVEN), 0.1, 3), Option(Ask(1, Rank.JACK), 0.95, 5)
    moment = Moment(9, 20, made, better, Reason.CLAIMED, (), 2)
    assert review_text(ENGLISH, Review(4, (moment, moment)), NAMES)[:2] == [
        "Here are the 2 moments that mattered most.",
        "Move 9: you asked Cy for 7s. Cy had none after move 3, so it was only about 10% to catch. "
        "It was better to ask Bob for Jacks: about 95% to catch. "
        "Bob had asked for Jacks on move 5, though these rules allow a bluff.",
    ]
    assert review_text(ENGLISH, Review(0, ()), NAMES) == [
        "You made no asks, so there is nothing to review."
    ]


@pytest.mark.parametrize("problem", Problem)
def test_every_problem_has_a_sentence(problem):
    card = Card.parse("7H")
    facts = dict.fromkeys(
        ["text", "count", "option", "value", "seats", "cards", "most", "level"], 7
    )
    error = GoFishError(problem, card=card, missing=[card], rank=card.rank, names=NAMES, **facts)
    assert explain(ENGLISH, error).endswith(".")


def test_an_error_is_english_and_hides_its_facts_from_its_repr():
    with pytest.raises(IllegalMove) as caught:
        ask(deal("classic", "7H KC", "8C 9S"), "9")
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == "You hold no 9s, so ask for a rank you hold: 7, K."
    assert repr(error) == f"IllegalMove({Problem.MUST_HOLD!r})"


def compiled(messages):
    """A .mo file: a header, the length and offset of each string, then the strings."""
    strings = [text.encode() for text in (*messages, *messages.values())]
    size, offset, index = len(messages), 28 + 16 * len(messages), b""
    for string in strings:
        index += struct.pack("<2I", len(string), offset)
        offset += len(string) + 1
    header = struct.pack("<7I", 0x950412DE, 0, size, 28, 28 + 8 * size, 0, 0)
    return header + index + b"\0".join(strings) + b"\0"


def test_a_catalogue_is_used_with_its_own_plural_rule(tmp_path):
    rule = "n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2"
    messages = {
        "": f"Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=3; plural={rule};\n",
        "{n} card\0{n} cards": "{n} карта\0{n} карты\0{n} карт",
        "Jack": "валет",
        "{rank.one} of clubs": "{rank.one} треф",
        "The game is over.": "Игра окончена.",
    }
    folder = tmp_path / "ru" / "LC_MESSAGES"
    folder.mkdir(parents=True)
    (folder / "gofish.mo").write_bytes(compiled(messages))
    words, error = Words("ru", str(tmp_path)), IllegalMove(Problem.GAME_OVER)
    assert [words.cards(n) for n in (1, 3, 11, 21)] == ["1 карта", "3 карты", "11 карт", "21 карта"]
    assert words.card(Card.parse("JC")) == "валет треф"
    assert (explain(words, error), str(error)) == ("Игра окончена.", "The game is over.")
    assert words.sets(21, 4) == "21 books"
    assert Words("fr", str(tmp_path)).cards(3) == "3 cards"
