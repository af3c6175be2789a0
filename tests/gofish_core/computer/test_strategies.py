from random import Random

import pytest

import gofish_core
from gofish_core import PRESETS, Ask, Deck, Game, Odds, Rank, SeatView, evaluate
from gofish_core.computer import matches


def first(view):
    assert type(view) is SeatView
    asks = view.legal_asks
    return Random(len(view.table.events)).choice(asks)


def test_a_strategy_is_at_par_against_itself():
    result = evaluate(first, against=first, rules=PRESETS["pairs"], seats=3, deals=4)
    assert result.interval == pytest.approx((1 / 3, 1 / 3))


def test_a_seed_repeats_its_result():
    one, same, other = (evaluate(first, "easy", seats=2, deals=9, seed=n) for n in (1, 1, 2))
    assert one == same != other
    assert one.interval[0] < one.rate < one.interval[1]


def test_the_interval_is_of_the_mean_over_deals():
    assert str(matches.win_rate([0, 1] * 50)) == "50.0 ± 9.8"


@pytest.mark.parametrize("move", [None, (1, Rank.TWO), Ask(0, Rank.TWO)])
def test_an_illegal_move_is_named(move):
    with pytest.raises(ValueError, match=r"chose .* in seat 0, which is not in view\.legal_asks"):
        evaluate(lambda view: move)


def test_a_game_without_end_is_an_error(monkeypatch):
    def stubborn(view):
        return view.legal_asks[0]

    monkeypatch.setattr(matches, "LONGEST", 500)
    with pytest.raises(ValueError, match="did not end"):
        evaluate(stubborn, against=stubborn, rules="authors")


@pytest.mark.parametrize("bad", [{"against": "x"}, {"rules": "x"}, {"seats": 1}, {"deals": 1}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(ValueError, match=r"\w"):
        evaluate(first, **bad)


def test_the_odds_refuse_a_game_that_they_cannot_read():
    with pytest.raises(ValueError, match="authors"):
        Odds(Game.deal(PRESETS["authors"], 3, Deck()).view(0))


def test_other_names_are_still_missing():
    assert not hasattr(gofish_core, "odds")
