"""What may be seen: by everyone, and by one seat."""

from typing import NamedTuple

from .cards import Card, Hand, Rank
from .events import AnyAsked, Event
from .moves import Ask, AskCard, Lay
from .rules import Rules


class TableView(NamedTuple):
    """The public facts. It has no field for a hand or for the order of the pond."""

    rules: Rules
    turn: int
    hand_sizes: tuple[int, ...]
    sets: tuple[tuple[Rank, ...], ...]
    pond: int
    events: tuple[Event, ...]
    winners: tuple[int, ...]

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The groups of seats that win or lose together."""
        return self.rules.variant.sides(len(self.sets))

    @property
    def places(self) -> tuple[int, ...]:
        """The place of each seat's side as things stand, from 1. Equals share the better one."""
        variant, scores = self.rules.variant, {}
        for side in self.sides:
            sets = sum(len(self.sets[seat]) for seat in side)
            scores[side] = variant.score(self.rules, sets, sum(self.hand_sizes[s] for s in side))
        best_first, places = sorted(scores.values(), reverse=True), [0] * len(self.sets)
        for side, score in scores.items():
            for seat in side:
                places[seat] = 1 + best_first.index(score)
        return tuple(places)

    def last_turn(self, seat: int) -> int:
        """The event at which a seat's previous turn made its last ask, or 0 if it has had none."""
        this_turn = seat == self.turn
        for index in range(len(self.events) - 1, -1, -1):
            event = self.events[index]
            if isinstance(event, AnyAsked):
                if event.seat != seat:
                    this_turn = False
                elif not this_turn:
                    return index
        return 0


class SeatView(NamedTuple):
    """The public facts and one seat's own cards: its hand, and all that it has drawn."""

    seat: int
    hand: Hand
    drawn: tuple[Card, ...]
    table: TableView

    def __repr__(self) -> str:
        return f"<SeatView of seat {self.seat}>"

    @property
    def my_turn(self) -> bool:
        return self.table.turn == self.seat and not self.table.winners

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks this seat could ask for on its turn."""
        table = self.table
        return table.rules.variant.ranks(table.rules, self.hand.mask, table.pond)

    def cards(self, rank: Rank) -> list[Card]:
        """The cards of a rank that this seat could ask for, where asks name a card."""
        return self.table.rules.variant.cards(self.hand.mask, rank)

    @property
    def askable(self) -> list[Rank | Card]:
        """Its `ranks`, then the `cards` of each."""
        return [*self.ranks, *(card for rank in self.ranks for card in self.cards(rank))]

    @property
    def targets(self) -> list[int]:
        """The seats that this one could ask."""
        return self.table.rules.variant.targets(self.seat, self.table.hand_sizes)

    @property
    def legal_asks(self) -> list[Ask | AskCard]:
        if not self.my_turn:
            return []
        seat, hand, _, table = self
        variant = table.rules.variant
        targets = variant.targets(seat, table.hand_sizes)
        return variant.asks(table.rules, hand.mask, table.pond, targets)

    @property
    def legal_lays(self) -> list[Lay]:
        rules = self.table.rules
        return rules.variant.lays(rules, self.hand.mask) if self.my_turn else []
