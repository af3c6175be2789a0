"""All that one seat can prove about the other hands when asks name a card."""

from contextlib import suppress
from functools import cached_property

from ..cards import RANKS, Card
from ..events import AskedCard, Laid
from ..views import SeatView
from .deals import Deal, TooLongError, Ways, find, holding, narrowed, placed, spread, way_of


class Deduction:
    """Where the cards in play can be. A proof is looked for only when a question needs it."""

    def __init__(self, view: SeatView) -> None:
        self.view, self._sizes = view, view.table.hand_sizes
        self._seats = len(self._sizes)
        ways = _read(view)
        self._ways = narrowed(ways, self._sizes) or ways
        self._deals: list[Deal] = []  # those found so far, which answer most later questions

    def candidates(self, card: Card) -> list[int]:
        """The seats that are not yet ruled out. `possible` may rule out more."""
        return list(spread(self._ways[card.rank], self._seats).holders[card.suit])

    def possible(self, seat: int, card: Card) -> bool:
        """Whether any deal that fits the play has this card in this hand."""
        return self._fits(card, placed(self._seats)[card.suit][seat])

    def holder(self, card: Card) -> int | None:
        """The seat that is proved to hold this card, if any is."""
        seats = self.candidates(card)
        if len(seats) == 1:
            return seats[0]
        if self._deals:
            seat = self._deals[-1][card.number]
        else:
            seat = next(seat for seat in seats if self.possible(seat, card))
        return None if self._fits(card, ~placed(self._seats)[card.suit][seat]) else seat

    def chance(self, seat: int, card: Card) -> float:
        """That the seat holds the card: 0 or 1 when that is proved, and otherwise an estimate."""
        if (holder := self.holder(card)) is not None:
            return float(holder == seat)
        if not self.possible(seat, card):
            return 0.0
        return min(0.99, max(0.01, self.estimates[card.number][seat]))

    @cached_property
    def estimates(self) -> dict[int, dict[int, float]]:
        """By card number and candidate: its share of the ways, scaled to fit the hand sizes."""
        room = list(self._sizes)
        shares: dict[int, dict[int, float]] = {}
        counts: dict[int, dict[int, int]] = {}
        for rank, ways in self._ways.items():
            for card, holders in enumerate(spread(ways, self._seats).holders, rank * 4):
                if len(holders) > 1:
                    counts[card] = holders
                else:
                    [seat] = holders
                    shares[card] = {seat: 1.0}
                    room[seat] -= 1
        weights = [1.0] * self._seats
        for _ in range(4):
            filled = [1e-9] * self._seats
            for card, holders in counts.items():
                total = sum(n * weights[seat] for seat, n in holders.items())
                shares[card] = {seat: n * weights[seat] / total for seat, n in holders.items()}
                for seat, share in shares[card].items():
                    filled[seat] += share
            weights = [w * r / f for w, r, f in zip(weights, room, filled, strict=True)]
        return shares

    def _fits(self, card: Card, wanted: int) -> bool:
        rank, deals = card.rank, self._deals
        if any(way_of(deal, rank, self._seats) & wanted for deal in deals):
            return True
        with suppress(TooLongError):  # what is not disproved stays possible
            ways = self._ways | {rank: self._ways[rank] & wanted}
            deal = find(ways, self._sizes, deals[-1] if deals else {})
            if deal is None:
                return False
            deals.append(deal)
        return True


def _read(view: SeatView) -> Ways:
    """Each unlaid rank's ways, from the asks for it and the seat's own hand."""
    table, seats = view.table, len(view.table.hand_sizes)
    cards, counts = placed(seats), holding(seats)
    # A book goes down at once, so a rank that is still in play was never all in one hand.
    split = (1 << seats**4) - 1 - sum(row[4] for row in counts)
    some = [split & ~row[0] for row in counts]
    laid = {event.rank for event in table.events if isinstance(event, Laid)}
    ways = {rank: split for rank in RANKS if rank not in laid}
    for event in table.events:
        if isinstance(event, AskedCard) and event.card.rank in ways:
            seat, target, (rank, suit) = event.seat, event.target, event.card
            left = ways[rank] & some[seat] & ~cards[suit][seat]
            if event.got:  # changing the card's digit from the target to the asker shifts every bit
                run = seats**suit
                ways[rank] = (left & cards[suit][target]) >> target * run << seat * run & split
            else:
                ways[rank] = left & ~cards[suit][target]
    mask = view.hand.mask
    for rank in ways:
        for number, row in enumerate(cards, rank * 4):
            ways[rank] &= row[view.seat] if mask >> number & 1 else ~row[view.seat]
    return ways
