from collections import Counter
from random import Random

from benchmarks.advice import check
from gofish_core import PRESETS, Ask, Deck, Game, Rank
from gofish_core.computer import computer_move
from gofish_core.computer.advice import Hint, Reason, Review, hint, review
from gofish_core.text import Words
from gofish_core.text.advice import review_text
from tests.decks import ask, deal, random_play, random_rules


def bob_has_shown_a_seven():
    # Bob shows a 7 by asking Cy for one, and Ann holds the other three.
    game = deal("classic", "7D 7H 7S 2C", "7C 3D 9H 9D", "4C 5C 6C 8C", pond="KD QD JD")
    return ask(ask(ask(game, "2", 1), "7", 2), "5", 1)


def test_a_hint_gives_the_ask_its_odds_and_why():
    advice = hint(bob_has_shown_a_seven().view(0))
    assert advice == Hint(Ask(1, Rank.SEVEN), Reason.ASKED, chance=1, held=3, turns_ago=2)
    assert repr(advice) == "<Hint ASKED>"


def test_a_hint_to_miss_on_purpose_says_why():
    game = ask(deal("pairs", "7H 2C 9C 9D", "3C 4C 5C 6C", pond="2D 7C 8C"), "7")
    game = ask(game, "3")._replace(turn=1)
    assert hint(game.view(1)).reason is Reason.RACE


def test_a_hint_never_advises_fishing_in_an_empty_pond():
    rng = Random(0)
    for _ in range(15):
        for game in random_play(PRESETS["pairs"], 7, rng):
            if not game.pond and not game.over:
                assert hint(game.view(game.turn)).reason is not Reason.RACE


def test_every_claim_is_true_of_the_real_deal():
    rng, claims = Random(0), Counter()
    house = [
        PRESETS["australian"].changed(laying="choice"),
        *(random_rules(rng) for _ in range(10)),
    ]
    for rules in [*PRESETS.values()] * 5 + house:
        claims += check(rules, rng.randint(rules.min_seats, min(4, rules.max_seats)), rng)
    rare = {Reason.STUCK, Reason.MISS, Reason.QUIET, Reason.RACE}
    assert {f"hint {reason.name}" for reason in set(Reason) - rare} <= set(claims)
    assert {"better ASKED", "better SEEN", "made had none", "set from 1"} <= set(claims)


def lesson(game):
    return review_text(Words(), review(game, 0), ["Ann", "Bob", "Cy"])


def test_a_review_names_a_sure_book_asked_of_the_wrong_player():
    assert lesson(ask(bob_has_shown_a_seven(), "7", 2)) == [
        "Here is the moment that mattered most.",
        "Move 4: you asked Cy for 7s. Cy had none after move 2, so it was a sure miss. "
        "It was better to ask Bob for 7s: a sure catch. "
        "Bob had asked for 7s on move 2 and still had them. You let a sure book go.",
    ]


def test_a_review_names_a_sure_book_split_between_two_players():
    # Bob and Cy each show a 7 by asking Di, who has none.
    game = deal("classic", "7S 7H 4C", "7C 3D 9H", "7D 5C 6C", "8C 8D 2C", pond="KD QD JD 10D AD")
    game = ask(ask(ask(ask(game, "4", 1), "7", 3), "7", 3), "8", 0)
    said = review_text(Words(), review(ask(game, "4", 2), 0), ["Ann", "Bob", "Cy", "Di"])
    assert said[1].endswith("You let a sure book go: Bob and Cy had the rest between them.")
    assert review(ask(game, "7", 1), 0).moments == ()


def test_a_review_advises_in_pairs():
    rng, moments = Random(0), []
    for _ in range(10):
        game = Game.deal(PRESETS["pairs"], 3, Deck.shuffled(rng))
        while not game.over:
            game = game.play(game.turn, computer_move(game, "easy", rng))
        moments += review(game, 0).moments
    assert Reason.CLAIMED in {moment.reason for moment in moments}


def test_a_review_never_faults_a_hint():
    rng = Random(1)
    for rules in PRESETS.values():
        game = Game.deal(rules, 3, Deck.shuffled(rng))
        while not game.over:
            mine = not game.turn and hint(game.view(0)).move
            game = game.play(game.turn, mine or computer_move(game, "medium", rng))
        assert lesson(game) == ["The review found no clear lesson in this game."]


def test_a_review_counts_only_the_asks_made_in_person():
    before = bob_has_shown_a_seven()
    game = ask(before, "7", 2)
    found = review(game, 0, {len(before.events)})
    assert (found.asks, len(found.moments)) == (1, 1)
    assert review(game, 0, set()) == Review(0, ())
