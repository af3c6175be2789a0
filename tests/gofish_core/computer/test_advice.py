from random import Random

from gofish_core import Ask, Asked, Lay, Rank
from gofish_core.computer.advice import Hint, LetGo, Reason, Review, hint, review
from gofish_core.text import Words
from gofish_core.text.advice import hint_text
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


def is_true(advice, game):
    rank, view = advice.move.rank, game.view(game.turn)
    if isinstance(advice.move, Lay):
        return advice.reason is Reason.SAFE and advice.move in view.legal_lays
    target = advice.move.target
    held = game.hand(target).count(rank)
    asks = [event for event in game.events if isinstance(event, Asked) and event.rank == rank]
    asked = any(event.seat == target for event in asks) and advice.turns_ago > 0
    claims = {
        Reason.ASKED: held and asked,
        Reason.DEDUCED: held,
        Reason.CLAIMED: asked and not game.rules.must_hold,
        Reason.RACE: game.rules.winner == "first-out",
        Reason.QUIET: not held and game.pond,
        Reason.MISS: not held and game.pond,
        Reason.DRAWN: any(event.target == target for event in asks),
        Reason.GROUP: advice.held == view.hand.count(rank) > 1,
        Reason.OPEN: 0 < advice.chance < 1,
    }
    return claims[advice.reason] and advice.chance != (0 if held else 1)


def test_every_reason_is_true_and_can_be_said():
    rng, words, reasons = Random(0), Words(), set()
    for _ in range(60):
        rules = random_rules(rng, exact=False)
        for game in list(random_play(rules, rng.randint(2, min(4, rules.max_seats)), rng))[:-1:2]:
            advice = hint(game.view(game.turn))
            assert is_true(advice, game), hint_text(words, advice, "ABCD")
            assert words.rank(advice.move.rank).many in hint_text(words, advice, "ABCD")
            reasons.add(advice.reason)
    assert reasons == set(Reason) - {Reason.SEEN}


def test_a_review_names_the_sure_books_let_go():
    game = deal("classic", "7S 7H 4C", "7C 3D 9H", "7D 5C 6C", pond="KD QD JD")
    game = ask(ask(ask(ask(game, "4", 1), "7", 2), "9", 2), "5", 0)
    assert review(ask(game, "4", 1), 0).let_go == (LetGo(number=2, target=1, rank=Rank.SEVEN),)
    assert review(ask(game, "7", 1), 0).let_go == ()


def test_a_review_counts_only_the_asks_made_in_person():
    game = ask(bob_has_shown_a_seven(), "7", 1)
    assert review(game, 0, {len(game.events) - 2}) == Review(1, agreed=1, let_go=(), set_size=4)
    assert review(game, 0, set()) == Review(0, agreed=0, let_go=(), set_size=4)
