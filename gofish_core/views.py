"""What may be seen: by everyone, and by one seat."""

from typing import NamedTuple

from .cards import CARDS, RANKS, Card, Hand, Rank
from .events import AnyAsked, Event
from .moves import Ask, AskCard, Lay
from .rules import MAX_SEATS, Rules

_ASKS = [[Ask(target, rank) for rank in RANKS] for target in range(MAX_SEATS)]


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
    def places(self) -> tuple[int, ...]:
        """Each seat's place as things stand, from 1. Equal seats share the better place."""
        if self.rules.winner == "first-out":
            behind = self.hand_sizes
        else:
            behind = tuple(-len(sets) for sets in self.sets)
        return tuple(1 + sum(other < own for other in behind) for own in behind)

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
        return self.hand.ranks if table.rules.must_hold or not table.pond else RANKS

    def cards(self, rank: Rank) -> list[Card]:
        """The cards of a rank that this seat could ask for, where asks name a card."""
        held = self.hand.mask >> rank * 4 & 15
        if not held or not self.table.rules.exact:
            return []
        return [CARDS[rank * 4 + suit] for suit in range(4) if not held >> suit & 1]

    @property
    def targets(self) -> list[int]:
        """The other seats that hold cards."""
        return [s for s, size in enumerate(self.table.hand_sizes) if size and s != self.seat]

    @property
    def legal_asks(self) -> list[Ask | AskCard]:
        if not self.my_turn:
            return []
        ranks = self.ranks
        if self.table.rules.exact:
            cards = [card for rank in ranks for card in self.cards(rank)]
            return [AskCard(target, card) for target in self.targets for card in cards]
        return [_ASKS[target][rank] for target in self.targets for rank in ranks]

    @property
    def legal_lays(self) -> list[Lay]:
        rules = self.table.rules
        if rules.laying != "choice" or not self.my_turn:
            return []
        return [Lay(rank) for rank in self.hand.sets(rules.set_size)]
