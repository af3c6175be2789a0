"""Computers, hints and reviews where an ask names a card."""

from dataclasses import astuple
from itertools import product
from random import Random

import pytest

from gofish_core import PRESETS, AskedCard, Deck, Game, Rank, choose
from gofish_core.cards import CARDS
from gofish_core.computer.advice import Reason, hint, review
from gofish_core.computer.deduction import Deduction
from gofish_core.computer.matches import win_share
from gofish_core.text import Words
from gofish_core.text.advice import hint_text, review_text
from tests.decks import random_play

AUTHORS = PRESETS["authors"]


def could_end_so(holders, asks):
    """Whether a rank's asks, undone one at a time, could have left its suits with these seats."""
    holders = list(holders)
    for seat, target, card, got in map(astuple, reversed(asks)):
        if len(set(holders)) == 1 or (got and holders[card.suit] != seat):
            return False
        if got:
            holders[card.suit] = target
        elif holders[card.suit] in (seat, target):
            return False
        if seat not in holders:
            return False
    return len(set(holders)) > 1


def brute_force(view):
    """Each seat and card that go together in any deal that fits what this seat saw."""
    sizes, own, deals = view.table.hand_sizes, set(view.hand), [()]
    ranks = [rank for rank in Rank if not any(rank in sets for sets in view.table.sets)]
    for rank in ranks:
        asks = [e for e in view.table.events if isinstance(e, AskedCard) and e.rank == rank]
        seats = [[view.seat] if card in own else view.targets for card in CARDS[rank * 4 :][:4]]
        fitting = [way for way in product(*seats) if could_end_so(way, asks)]
        longer = (deal + way for deal in deals for way in fitting)
        deals = [deal for deal in longer if all(deal.count(s) <= sizes[s] for s in deal[-4:])]
    cards = [card for card in CARDS if card.rank in ranks]
    return cards, {pair for deal in deals for pair in zip(deal, cards, strict=True)}


@pytest.mark.parametrize("seats", [3, 4, 5, 7])
def test_deduction_proves_just_what_brute_force_does(seats):
    rng = Random(seats)
    for _ in range(4):
        for game in list(random_play(AUTHORS, seats, rng))[:-1:2]:
            if sum(game.table.hand_sizes) > 16:
                continue
            view = game.view(game.turn)
            known, (cards, pairs) = Deduction(view), brute_force(view)
            for card in cards:
                holders = [seat for seat in range(seats) if (seat, card) in pairs]
                assert known.holder(card) == (holders[0] if len(holders) == 1 else None)
                assert [seat for seat in range(seats) if known.possible(seat, card)] == holders


def player(level):
    return lambda: lambda game, rng, _: choose(game.view(game.turn), level, rng)


@pytest.mark.parametrize(
    ("better", "worse"), [("easy", "gentle"), ("medium", "easy"), ("hard", "medium")]
)
def test_the_levels_are_in_order(better, worse):
    rng = Random(0)
    assert sum(win_share(AUTHORS, 4, player(better), player(worse), rng) for _ in range(4)) > 1.6


@pytest.mark.parametrize("level", ["gentle", "easy"])
def test_tables_of_weak_players_end(level):
    rng = Random(1)
    for seats, again in product((3, 6, 10), (True, False)):
        game = Game.deal(AUTHORS.changed(catch_again=again), seats, Deck.shuffled(rng))
        while not game.over:
            game = game.play(game.turn, choose(game.view(game.turn), level, rng))
            assert len(game.events) < 1000


def test_every_hint_is_true_and_names_the_card():
    rng, words, reasons = Random(2), Words(), set()
    for seats in (3, 4, 6):
        for game in list(random_play(AUTHORS, seats, rng))[:-1]:
            advice = hint(game.view(game.turn))
            target, card = advice.move.target, advice.move.card
            assert advice.move in game.view(game.turn).legal_asks
            assert advice.chance > 0
            assert (advice.chance == 1) == (advice.reason in (Reason.SEEN, Reason.DEDUCED))
            assert advice.chance < 1 or card in game.hand(target)
            assert words.card(card) in hint_text(words, advice, "ABCDEF")
            reasons.add(advice.reason)
    assert reasons == {Reason.SEEN, Reason.DEDUCED, Reason.GROUP, Reason.OPEN}


def test_a_review_agrees_with_hard_and_finds_the_books_that_easy_let_go():
    rng, levels = Random(3), ("hard", "easy", "easy", "easy")
    game = Game.deal(AUTHORS, 4, Deck.shuffled(rng))
    while not game.over:
        game = game.play(game.turn, choose(game.view(game.turn), levels[game.turn], rng))
    best, careless = review(game, 0), review(game, 1)
    assert best.moments == ()
    assert "You let a sure book" in "".join(review_text(Words(), careless, "ABCD"))
