"""A game at one moment. Its rules' `Variant` says what each move does.

These hold after the deal and after every move:

- Each card in play is in exactly one hand, one laid set or the pond.
- The game is over, or the seat to play has at least one legal ask.
- `events` holds public facts only, and only ever grows.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .cards import Card, Deck, Hand, Rank
from .errors import IllegalMove, Problem
from .events import Event
from .moves import Move
from .rules import Rules
from .variants.step import Step
from .views import SeatView, TableView


class Game(NamedTuple):
    """A game at one moment, hidden cards included. Players are given `view` or `table`."""

    rules: Rules
    deck: Deck
    pond: int  # the last this many of the deck's cards in play are still to be drawn
    masks: tuple[int, ...]  # each seat's hand, as `Hand.mask`
    drawn: tuple[tuple[Card, ...], ...]
    sets: tuple[tuple[Rank, ...], ...]
    events: tuple[Event, ...]
    turn: int
    over: bool

    def __repr__(self) -> str:
        return f"<Game of {self.seats} seats after {len(self.events)} events>"

    @staticmethod
    def deal(rules: Rules, seats: int, deck: Deck) -> Game:
        """Deal one card at a time from seat 0, which asks first."""
        variant = rules.variant
        variant.check_seats(rules, seats)
        cards = variant.in_play(deck)
        dealt = min(len(cards), seats * variant.hand_size(rules, seats))
        masks = [Hand(cards[seat:dealt:seats]).mask for seat in range(seats)]
        step = Step(rules, cards, len(cards) - dealt, masks, ((),) * seats, ((),) * seats, [], 0)
        variant.begin(step)
        return _after(step, rules, deck, ())

    @property
    def seats(self) -> int:
        return len(self.masks)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, several on a tie, and none until the game is over."""
        return self.table.winners

    @property
    def table(self) -> TableView:
        sizes = tuple(map(int.bit_count, self.masks))
        table = TableView(self.rules, self.turn, sizes, self.sets, self.pond, self.events, ())
        if self.over:
            return table._replace(winners=tuple(s for s, p in enumerate(table.places) if p == 1))
        return table

    def hand(self, seat: int) -> Hand:
        if not 0 <= seat < len(self.masks):
            raise IndexError(seat)
        return Hand(self.masks[seat])

    def view(self, seat: int) -> SeatView:
        return SeatView(seat, self.hand(seat), self.drawn[seat], self.table)

    def play(self, seat: int, move: Move) -> Game:
        """Return the game after this move, or raise `IllegalMove` with the reason."""
        if self.over:
            raise IllegalMove(Problem.GAME_OVER)
        if seat != self.turn:
            raise IllegalMove(Problem.NOT_YOUR_TURN)
        rules, deck, pond, masks, drawn, sets, events, _, _ = self
        variant = rules.variant
        step = Step(rules, variant.in_play(deck), pond, list(masks), drawn, sets, [], seat)
        variant.play(step, move)
        return _after(step, rules, deck, events)

    def history(self) -> Iterator[tuple[Game, Move]]:
        """Each earlier moment of this game, with the move that was made from it."""
        game = Game.deal(self.rules, self.seats, self.deck)
        while len(game.events) < len(self.events):
            move = self.rules.variant.move_of(self.events[len(game.events)])
            yield game, move
            game = game.play(game.turn, move)


def _after(step: Step, rules: Rules, deck: Deck, earlier: tuple[Event, ...]) -> Game:
    masks, events = tuple(step.masks), earlier + tuple(step.events)
    return Game(rules, deck, step.pond, masks, step.drawn, step.sets, events, step.turn, step.over)
