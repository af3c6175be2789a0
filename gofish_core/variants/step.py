"""The working copy that a variant changes while it carries out a deal or a move."""

from dataclasses import dataclass
from functools import cache

from ..cards import Card, Rank
from ..events import Drew, Event, Laid
from ..options import RuleValues

# There are few different events, and finding one again is faster than making it.
_drew, _laid = cache(Drew), cache(Laid)


@dataclass(slots=True, repr=False)
class Step:
    """As `Game`, but `deck` has only the cards in play, and `events` only the new ones."""

    rules: RuleValues
    deck: tuple[Card, ...]
    pond: int
    masks: list[int]
    drawn: tuple[tuple[Card, ...], ...]
    sets: tuple[tuple[Rank, ...], ...]
    events: list[Event]
    turn: int
    over: bool = False

    def take(self, seat: int, target: int, wanted: int) -> int:
        """Give a seat whichever of these cards the target holds. Return how many there were."""
        caught = self.masks[target] & wanted
        self.masks[target] ^= caught
        self.masks[seat] |= caught
        return caught.bit_count()

    def draw(self, seat: int, amount: int, shown: Card | None = None) -> None:
        top = len(self.deck) - self.pond
        cards = self.deck[top : top + amount]
        self.pond -= len(cards)
        for rank, suit in cards:
            self.masks[seat] |= 1 << rank * 4 + suit
        self.drawn = (*self.drawn[:seat], self.drawn[seat] + cards, *self.drawn[seat + 1 :])
        self.events.append(_drew(seat, len(cards), shown))

    def lay(self, seat: int, rank: Rank, cards: int) -> None:
        """Put these cards of a seat's hand down, as one set."""
        self.masks[seat] ^= cards
        self.sets = (*self.sets[:seat], (*self.sets[seat], rank), *self.sets[seat + 1 :])
        self.events.append(_laid(seat, rank))
