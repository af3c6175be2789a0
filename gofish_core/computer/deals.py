"""Finds a way in which the cards could lie when all of them are dealt.

A rank's *ways* are the bits of one integer. Each bit is one way to seat its four cards: the bit's
number, written in base `seats`, has a digit for each suit.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..cards import Rank

Ways = dict[Rank, int]
Deal = dict[int, int]  # the seat of each card, by `Card.number`

_STEPS = 400  # a search this long is given up, so that a move takes bounded time


class TooLongError(Exception):
    """The search was given up, so nothing is proved."""


class Spread(NamedTuple):
    """What a rank's ways allow."""

    holders: tuple[dict[int, int], ...]  # by suit: each possible seat, and in how many ways
    least: tuple[int, ...]  # cards of the rank, by seat
    most: tuple[int, ...]


@cache
def placed(seats: int) -> list[list[int]]:
    """By suit and then seat: the ways in which that seat holds that card."""
    every = (1 << seats**4) - 1
    runs = [seats**suit for suit in range(4)]
    firsts = [every // ((1 << run * seats) - 1) * ((1 << run) - 1) for run in runs]
    return [[firsts[suit] << seat * runs[suit] for seat in range(seats)] for suit in range(4)]


@cache
def holding(seats: int) -> list[list[int]]:
    """By seat and then a number up to four: the ways in which it holds exactly that many."""
    table = []
    for cards in zip(*placed(seats), strict=True):
        row = [(1 << seats**4) - 1, 0, 0, 0, 0]
        for card in cards:
            row = [row[n] & ~card | (row[n - 1] & card if n else 0) for n in range(5)]
        table.append(row)
    return table


@lru_cache(256)
def spread(ways: int, seats: int) -> Spread:
    holders = tuple(
        {seat: both.bit_count() for seat, card in enumerate(row) if (both := ways & card)}
        for row in placed(seats)
    )
    counts = [[n for n in range(4) if ways & row[n]] for row in holding(seats)]
    return Spread(holders, tuple(c[0] for c in counts), tuple(c[-1] for c in counts))


def way_of(deal: Deal, rank: Rank, seats: int) -> int:
    """The one way in which this deal seats a rank."""
    a, b, c, d = (deal[card] for card in range(rank * 4, rank * 4 + 4))
    return 1 << a + seats * (b + seats * (c + seats * d))


def narrowed(ways: Ways, sizes: Sequence[int]) -> Ways | None:
    """Drop the ways that would overfill a hand or leave it short. None if a rank has none left."""
    seats = len(sizes)
    while all(ways.values()):
        spreads = [spread(each, seats) for each in ways.values()]
        lows = zip(*(each.least for each in spreads), strict=True)
        highs = zip(*(each.most for each in spreads), strict=True)
        before, ways = ways, dict(ways)
        for size, row, least, most in zip(sizes, holding(seats), lows, highs, strict=True):
            room, spare = size - sum(least), sum(most) - size
            if room < 0 or spare < 0:
                return None
            if room < 3 or spare < 3:
                for rank, low, high in zip(before, least, most, strict=True):
                    if high - low > room or high - low > spare:
                        ways[rank] &= sum(row[max(low, high - spare) : low + room + 1])
        if ways == before:
            return ways
    return None


def find(ways: Ways, sizes: Sequence[int], near: Deal) -> Deal | None:
    """A deal that fits the ways and the hand sizes, or None. One `near` to it saves time."""
    seats, untried = len(sizes), [(ways, near)]
    for _ in range(_STEPS):
        if not untried:
            return None
        wide, near = untried.pop()
        if not (left := narrowed(wide, sizes)) or not (deal := _match(left, sizes, near)):
            continue
        # Each card is now where it could be, but a rank's four together may not be.
        rank = next((r for r in left if not left[r] & way_of(deal, r, seats)), None)
        if rank is None:
            return deal
        likely = _split(spread(left[rank], seats), [deal[rank * 4 + suit] for suit in range(4)])
        untried += [(left | {rank: left[rank] & half}, deal) for half in (~likely, likely)]
    raise TooLongError


def _split(allowed: Spread, chosen: list[int]) -> int:
    """A subset of a rank's ways to try first, which corrects one of the wrongly chosen seats."""
    cards = placed(len(allowed.least))
    free = [suit for suit in range(4) if len(allowed.holders[suit]) > 1]
    for seat, least in enumerate(allowed.least):
        if chosen.count(seat) < least:
            return next(
                cards[s][seat] for s in free if chosen[s] != seat and seat in allowed.holders[s]
            )
    return ~cards[free[0]][chosen[free[0]]]


def _match(ways: Ways, sizes: Sequence[int], near: Deal) -> Deal | None:
    """Fill every hand, looking at the possible holders of one card at a time."""
    options = {
        card: holders
        for rank, each in ways.items()
        for card, holders in enumerate(spread(each, len(sizes)).holders, rank * 4)
    }
    hands: list[list[int]] = [[] for _ in sizes]

    def seat_card(card: int, tried: set[int]) -> bool:
        for seat in options[card]:
            if len(hands[seat]) < sizes[seat]:
                hands[seat].append(card)
                return True
        for seat in options[card]:
            if seat not in tried:
                tried.add(seat)
                for place, other in enumerate(hands[seat]):
                    if len(options[other]) > 1 and seat_card(other, tried):
                        hands[seat][place] = card
                        return True
        return False

    loose = []
    for card, holders in options.items():
        if near.get(card) in holders:
            hands[near[card]].append(card)
        else:
            loose.append(card)
    if not all(seat_card(card, set()) for card in loose):
        return None
    return {card: seat for seat, hand in enumerate(hands) for card in hand}
