import re
from random import Random

from gofish_core import Asked, Hand, Rank
from gofish_core.computer.advice import hint, review
from tests.decks import ask, deal, random_play, random_rules

NAMES = [f"P{seat}" for seat in range(10)]


def bob_has_shown_a_seven():
    # Bob shows a 7 by asking Cy for one, and Ann holds the other three.
    game = deal("classic", "7D 7H 7S 2C", "7C 3D 9H 9D", "4C 5C 6C 8C", pond="KD QD JD")
    return ask(ask(ask(game, "2", 1), "7", 2), "5", 1)


def test_a_hint_gives_the_ask_its_odds_and_why():
    assert hint(bob_has_shown_a_seven().view(0), ["Ann", "Bob", "Cy"]) == (
        "Ask Bob for 7s: a sure catch. Bob asked for 7s 2 turns ago and still has them."
    )


def test_a_hint_to_miss_on_purpose_says_why():
    game = ask(deal("pairs", "7H 2C 9C 9D", "3C 4C 5C 6C", pond="2D 7C 8C"), "7")
    game = ask(game, "3")._replace(turn=1)
    assert "would bring P0 closer to running out" in hint(game.view(1), NAMES)


def test_every_reason_is_true():
    rng, kinds = Random(0), set()
    for _ in range(60):
        rules = random_rules(rng)
        for game in list(random_play(rules, rng.randint(2, min(4, rules.max_seats)), rng))[:-1:2]:
            said = hint(game.view(game.turn), NAMES)
            if match := re.match(r"Ask P(\d) for (\w+):", said):
                seat, rank = int(match[1]), Rank.parse(match[2])
                held = Hand(game.masks[seat]).count(rank)
                asks = [event for event in game.events if isinstance(event, Asked)]
                claims = {
                    "sure catch": held,
                    "still has them": held,
                    "proves that": held,
                    "sure miss": not held and game.pond,
                    "asked for": any(
                        (e.seat, e.rank) == (seat, rank) for e in asks if "ago" in said
                    )
                    or any((e.target, e.rank) == (seat, rank) for e in asks if "since" in said),
                    "already hold two": game.view(game.turn).hand.count(rank) == 2,
                }
                for claim, true in claims.items():
                    if claim in said:
                        kinds.add(claim)
                        assert true, said
    assert len(kinds) == 6


def test_a_review_names_the_sure_books_let_go():
    game = deal("classic", "7S 7H 4C", "7C 3D 9H", "7D 5C 6C", pond="KD QD JD")
    game = ask(ask(ask(ask(game, "4", 1), "7", 2), "9", 2), "5", 0)
    assert review(ask(game, "4", 1), 0, NAMES)[1:] == [
        "On your ask 2, you let a sure book of 7s go: P1 had the rest."
    ]
    assert review(ask(game, "7", 1), 0, NAMES)[1:] == ["You missed no sure book."]


def test_a_review_counts_only_the_asks_made_in_person():
    game = ask(bob_has_shown_a_seven(), "7", 1)
    assert review(game, 0, NAMES, {len(game.events) - 2}) == [
        "You and the hard computer agreed on 1 of your 1 asks.",
        "You missed no sure book.",
    ]
    assert review(game, 0, NAMES, set()) == ["You made no asks, so there is nothing to review."]
