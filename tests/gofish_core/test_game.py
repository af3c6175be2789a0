"""Each rule, on a stacked deck."""

import copy
from functools import cache

import pytest

from gofish_core import (
    PRESETS,
    Ask,
    Asked,
    Card,
    Deck,
    Drew,
    Game,
    IllegalMove,
    Laid,
    Lay,
    Passed,
    Problem,
    Rank,
)
from tests.decks import ask, deal
from tests.gofish_core.refusals import refused

SEVEN = Rank.SEVEN


def hand(game, seat):
    return str(game.hand(seat))


def test_a_catch_takes_every_card_of_the_rank_and_asks_again():
    before = deal("classic", "7H 2C 3C", "7C 7D 9S")
    game = ask(before, "7")
    assert (hand(game, 0), hand(game, 1), game.turn) == ("2♣ 3♣ 7♣ 7♦ 7♥", "9♠", 0)
    assert game.events == (Asked(0, 1, SEVEN, 2),)
    assert hand(before, 1) == "7♣ 7♦ 9♠"


def test_a_miss_draws_in_secret_and_passes_the_turn():
    game = ask(deal("classic", "7H 2C", "8C 9S", pond="KD"), "7")
    assert (hand(game, 0), game.turn) == ("2♣ 7♥ K♦", 1)
    assert game.events[-1] == Drew(0, 1, None)


@pytest.mark.parametrize(
    ("preset", "again"),
    [("classic", True), ("australian", True), ("rosetta", False), ("pairs", False)],
)
def test_drawing_the_rank_is_shown_only_where_it_earns_an_ask(preset, again):
    game = ask(deal(preset, "7H 2C", "8C 9S", pond="7D"), "7")
    assert game.events[1] == Drew(0, 1, Card.parse("7D") if again else None)
    assert game.turn == (0 if again else 1)


def test_a_book_goes_down_at_the_deal_and_after_a_catch():
    game = deal("classic", "7H 7C 7D 2C 3C", "9C 9D 9H 9S 7S")
    assert game.sets == ((), (Rank.NINE,))
    assert ask(game, "7").sets == ((SEVEN,), (Rank.NINE,))


@pytest.mark.parametrize(
    ("seat", "move", "problem"),
    [
        (1, Ask(0, Rank.NINE), Problem.NOT_YOUR_TURN),
        (0, Ask(0, SEVEN), Problem.ASKED_YOURSELF),
        (0, Ask(2, SEVEN), Problem.NO_SUCH_SEAT),
        (0, Ask(-1, SEVEN), Problem.NO_SUCH_SEAT),
        (0, Ask(1, Rank.NINE), Problem.MUST_HOLD),
        (0, Ask(1, 13), Problem.NOT_A_RANK),
        (0, Lay(SEVEN), Problem.SETS_LAY_THEMSELVES),
    ],
)
def test_an_illegal_move_gives_its_reason(seat, move, problem):
    with refused(problem, IllegalMove):
        deal("classic", "7H 2C", "8C 9S").play(seat, move)


def test_an_empty_hand_cannot_be_asked_and_draws_on_its_turn():
    game = ask(deal("classic", "7H", "7C", "9S", pond="2C 3C"), "7", 1)
    with refused(Problem.TARGET_EMPTY, IllegalMove):
        ask(game, "7", 1)
    game = ask(game, "7", 2)
    assert (game.turn, hand(game, 1)) == (1, "3♣")


def test_a_seat_with_nobody_to_ask_passes():
    game = ask(deal("classic", "7H", "7C", pond="2C"), "7")
    assert game.events[1:] == (Passed(0), Drew(1, 1, None))
    assert game.turn == 1


def test_when_two_hands_refill_at_once_the_asked_seat_draws_first():
    game = ask(deal("rosetta", "7H 7S", "7C 7D", pond="2C 3C"), "7")
    assert (hand(game, 1), hand(game, 0), game.turn) == ("2♣", "3♣", 0)


def test_an_australian_hand_refills_to_seven_and_lays_its_pairs():
    game = ask(deal("australian", "7H 2C", "7C 2D", pond="3C 3D 3H 4C 5C 6C 8C"), "7")
    game = ask(game, "2")
    assert hand(game, 1) == "3♥ 4♣ 5♣ 6♣ 8♣"
    assert game.sets[1] == (Rank.THREE,)


def test_a_refill_that_is_laid_whole_ends_the_game():
    # Seven cards cannot pair off, so only the last of the pond can go down whole.
    game = Game.deal(PRESETS["australian"].changed(cards=24), 2, Deck())
    assert game.events[-3:] == (Drew(0, 4, None), Laid(0, Rank.ACE), Laid(0, Rank.ACE))
    assert (game.over, game.winners) == (True, (0,))


def test_in_pairs_dealt_sets_wait_for_the_first_ask_and_any_rank_may_be_asked():
    game = deal("pairs", "7H 7C 7D 2C", "9C 9D KS QS", pond="3C")
    assert game.sets == ((), ())
    game = ask(game, "K")
    assert (hand(game, 0), game.sets, game.turn) == ("2♣ 7♥ K♠", ((SEVEN,), ()), 1)


@pytest.mark.parametrize(
    ("hands", "rank", "winners"),
    [
        (("7H 2C 2D", "7C 9S KS"), "7", (0,)),
        (("7H 2C", "9C 9S"), "9", (1,)),
        (("7H", "7C"), "7", (0, 1)),
    ],
)
def test_in_pairs_whoever_runs_out_wins(hands, rank, winners):
    game = ask(deal("pairs", *hands), rank)
    assert (game.over, game.winners) == (True, winners)
    with refused(Problem.GAME_OVER, IllegalMove):
        game.play(game.turn, Ask(1 - game.turn, SEVEN))


def test_with_no_pond_a_miss_draws_nothing_and_the_rank_must_be_held():
    game = Game.deal(PRESETS["classic"].changed(cards=10, must_hold=False), 5, Deck())
    while game.pond:
        view = game.view(game.turn)
        game = game.play(
            game.turn,
            next(a for a in view.legal_asks if not game.view(a.target).hand.count(a.rank)),
        )
    view = game.view(game.turn)
    assert view.ranks == view.hand.ranks
    lacking = next(rank for rank in Rank if rank not in view.ranks)
    with refused(Problem.MUST_HOLD_NOW, IllegalMove):
        game.play(game.turn, Ask(view.targets[0], lacking))
    miss = next(a for a in view.legal_asks if not game.view(a.target).hand.count(a.rank))
    after = game.play(game.turn, miss)
    assert (after.masks, after.turn) == (game.masks, (game.turn + 1) % 5)


def test_the_short_ending_stops_at_an_empty_hand_and_most_sets_wins():
    assert ask(deal("classic", "7H 7S 2C", "7C 7D 2D", ending="short"), "7").winners == ()
    game = ask(ask(deal("classic", "7H 7S 2C", "7C 7D 2D", ending="short"), "7"), "2")
    assert (game.over, game.winners) == (True, (0,))


def test_the_short_ending_stops_with_the_pond():
    game = Game.deal(PRESETS["classic"].changed(cards=17, ending="short"), 3, Deck())
    game = game.play(0, Ask(1, Rank.TWO))
    game = game.play(0, Ask(1, Rank.TWO))
    assert (game.pond, game.over) == (0, True)


def test_by_choice_a_set_stays_until_it_is_laid_and_can_be_lost():
    game = deal("australian", "7H 7C 2C", "7D 9S KS", laying="choice")
    assert (game.sets, game.view(0).legal_lays) == (((), ()), [Lay(SEVEN)])
    laid = game.play(0, Lay(SEVEN))
    assert (laid.sets[0], laid.turn) == ((SEVEN,), 0)
    with refused(Problem.NO_SUCH_SET, IllegalMove):
        laid.play(0, Lay(Rank.TWO))
    assert hand(ask(ask(game, "2"), "7"), 1) == "7♣ 7♦ 7♥ 9♠ K♠"


def test_by_choice_sets_go_down_when_the_hand_holds_nothing_else():
    game = ask(deal("australian", "2C 3C 4C", "7D 7S 2D", laying="choice"), "2")
    assert game.events[1] == Laid(1, SEVEN)
    assert game.sets[0] == ()


def test_the_last_turn_starts_at_the_seats_last_ask_before_this_turn():
    game = deal("classic", "7H 2C 3C", "7C 2D 9S", pond="KD QD")
    game = ask(ask(ask(ask(game, "7"), "3"), "9"), "2")
    assert game.turn == 0
    assert [game.table.last_turn(seat) for seat in (0, 1)] == [1, 3]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (Ask(1, SEVEN), Laid(1, SEVEN)),
        (Lay(SEVEN), Passed(int(SEVEN))),
        (Asked(0, 1, SEVEN, 2), (0, 1, SEVEN, 2)),
        (Drew(0, 1, None), (0, 1, None)),
    ],
)
def test_two_kinds_are_never_equal(one, other):
    assert (one == other, other == one, one != other, other != one) == (False, False, True, True)
    same = copy.copy(one)
    assert (one == same, one != same, len({one, same, other})) == (True, False, 2)
    kind = cache(type)
    assert kind(one) is not kind(other)


def test_moves_and_events_cannot_be_changed():
    for made in (Ask(1, SEVEN), Lay(SEVEN), Asked(0, 1, SEVEN, 2), Laid(1, SEVEN)):
        with pytest.raises(AttributeError):
            made.rank = Rank.TWO


def test_asks_break_a_tie_between_their_scores():
    assert max((0.5, Ask(target, SEVEN)) for target in (2, 1))[1] == Ask(2, SEVEN)
