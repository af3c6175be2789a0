"""Every transition of a game.

These hold after the deal and after every move:

- Each of the 52 cards is in exactly one hand, one laid set or the pond.
- The game is over, or the seat to play has at least one legal ask.
- `events` holds public facts only, and only ever grows.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .cards import CARDS, RANKS, Card, Deck, Hand, Rank, complete_sets
from .errors import IllegalMove, Problem
from .events import Asked, AskedCard, Drew, Event, Laid, Passed
from .moves import Ask, AskCard, Lay, Move
from .rules import Rules
from .views import SeatView, TableView

_REFILL_AT_ONCE = {"one": 1, "seven": 7}


class Game(NamedTuple):
    """A game at one moment, hidden cards included. Players are given `view` or `table`."""

    rules: Rules
    deck: Deck
    pond: int  # the last this many cards of the deck are still to be drawn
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
        rules.check_seats(seats)
        dealt = min(len(deck), seats * rules.hand_size(seats))
        masks = tuple(Hand(deck[seat:dealt:seats]).mask for seat in range(seats))
        empty = ((),) * seats
        step = _Step(Game(rules, deck, len(deck) - dealt, masks, empty, empty, (), 0, False))
        if rules.laying == "deal":
            for seat in range(seats):
                step.lay_all(seat)
        return step.finish(0, *range(seats))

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
        if not 0 <= move.rank < len(RANKS):
            raise IllegalMove(Problem.NOT_A_RANK)
        if isinstance(move, Lay):
            return self._lay(seat, move)
        if isinstance(move, Ask):
            return self._ask(seat, move.target, RANKS[move.rank])
        if not self.rules.exact:
            raise IllegalMove(Problem.NAME_A_RANK)
        if move.card not in CARDS:
            raise IllegalMove(Problem.NOT_A_CARD, text=str(move.card))
        return self._ask(seat, move.target, RANKS[move.rank], CARDS[move.card.number])

    def history(self) -> Iterator[tuple[Game, Move]]:
        """Each earlier moment of this game, with the move that was made from it."""
        game = Game.deal(self.rules, self.seats, self.deck)
        while len(game.events) < len(self.events):
            move = _move(self.events[len(game.events)])
            yield game, move
            game = game.play(game.turn, move)

    def _lay(self, seat: int, move: Lay) -> Game:
        if self.rules.laying != "choice":
            raise IllegalMove(Problem.SETS_LAY_THEMSELVES)
        if move not in self.view(seat).legal_lays:
            raise IllegalMove(Problem.NO_SUCH_SET)
        step = _Step(self)
        step.lay(seat, RANKS[move.rank])
        return step.finish(seat, seat)

    def _ask(self, seat: int, target: int, rank: Rank, card: Card | None = None) -> Game:
        rules, masks, wanted = self.rules, self.masks, 15 << rank * 4
        if target == seat:
            raise IllegalMove(Problem.ASKED_YOURSELF)
        if not 0 <= target < len(masks):
            raise IllegalMove(Problem.NO_SUCH_SEAT)
        if not masks[target]:
            raise IllegalMove(Problem.TARGET_EMPTY)
        # Free asks stop with the pond, or players could miss on purpose for ever.
        if not masks[seat] & wanted and (rules.must_hold or not self.pond):
            problem = Problem.MUST_HOLD if rules.must_hold else Problem.MUST_HOLD_NOW
            raise IllegalMove(problem, rank=rank, choices=self.hand(seat).ranks)
        if rules.exact:
            askable = self.view(seat).cards(rank)
            if card is None:
                raise IllegalMove(Problem.NAME_A_SUIT, rank=rank, askable=askable)
            if card not in askable:
                raise IllegalMove(Problem.ALREADY_HELD, card=card, askable=askable)
            wanted = 1 << card.number

        step = _Step(self)
        caught = masks[target] & wanted
        got = caught.bit_count()
        step.events.append(
            AskedCard(seat, target, card, got) if card else Asked(seat, target, rank, got)
        )
        again = False
        if caught:
            step.masks[target] ^= caught
            step.masks[seat] |= caught
            again = rules.catch_again
        elif self.pond:
            top = self.deck[-self.pond]
            again = rules.draw_again and top.rank == rank
            step.draw(seat, 1, top if again else None)
        if rules.laying != "choice":
            step.lay_all(seat)
        # The last two players cannot miss, so by turns they would swap one card for ever.
        if rules.exact and caught and sum(map(bool, step.masks)) <= 2:
            again = True
        following = target if not caught and rules.after_miss == "asked" else seat + 1
        return step.finish(seat if again else following, target, seat)


def _move(event: Event) -> Move:
    """The move that began with this event."""
    if isinstance(event, AskedCard):
        return AskCard(event.target, event.card)
    assert isinstance(event, Asked | Laid), "a move begins with an ask or a set"
    return Ask(event.target, event.rank) if isinstance(event, Asked) else Lay(event.rank)


class _Step:
    """A working copy of a game while one move and all that follows from it are carried out."""

    __slots__ = ("drawn", "events", "game", "masks", "pond", "rules", "sets")

    def __init__(self, game: Game) -> None:
        self.game, self.rules, self.pond = game, game.rules, game.pond
        self.masks, self.drawn, self.sets = list(game.masks), game.drawn, game.sets
        self.events: list[Event] = []

    def draw(self, seat: int, amount: int, shown: Card | None = None) -> None:
        top = 52 - self.pond
        cards = self.game.deck[top : top + amount]
        self.pond -= len(cards)
        for rank, suit in cards:
            self.masks[seat] |= 1 << rank * 4 + suit
        self.drawn = (*self.drawn[:seat], self.drawn[seat] + cards, *self.drawn[seat + 1 :])
        self.events.append(Drew(seat, len(cards), shown))

    def lay(self, seat: int, rank: Rank) -> None:
        held = kept = self.masks[seat] & 15 << rank * 4
        for _ in range(self.rules.set_size):
            kept &= kept - 1
        self.masks[seat] ^= held ^ kept
        self.sets = (*self.sets[:seat], (*self.sets[seat], rank), *self.sets[seat + 1 :])
        self.events.append(Laid(seat, rank))

    def lay_all(self, seat: int) -> None:
        while ranks := complete_sets(self.masks[seat], self.rules.set_size):
            self.lay(seat, ranks[0])

    def finish(self, turn: int, *changed: int) -> Game:
        """Settle the changed hands in the order given, then find who plays next."""
        rules, masks, game = self.rules, self.masks, self.game
        if rules.laying == "choice":
            for seat in changed:
                self._lay_if_only_sets(seat)
        if not all(masks) and rules.refill in _REFILL_AT_ONCE:
            for seat in changed:
                self._refill(seat)
        while not (over := self._over()):
            turn %= len(masks)
            if not masks[turn] and self.pond:
                self.draw(turn, 1)
                continue
            if masks[turn]:
                if masks.count(0) < len(masks) - 1:
                    break
                self.events.append(Passed(turn))
                if rules.laying == "first-ask":  # it may never get that first ask
                    self.lay_all(turn)
                    self._refill(turn)
            turn += 1
        events = game.events + tuple(self.events)
        turn %= len(masks)
        return Game(
            rules, game.deck, self.pond, tuple(masks), self.drawn, self.sets, events, turn, over
        )

    def _lay_if_only_sets(self, seat: int) -> None:
        hand = Hand(self.masks[seat])
        if not any(hand.count(rank) % self.rules.set_size for rank in hand.ranks):
            self.lay_all(seat)

    def _refill(self, seat: int) -> None:
        amount = _REFILL_AT_ONCE.get(self.rules.refill)
        while amount and self.pond and not self.masks[seat]:
            self.draw(seat, amount)
            if self.rules.laying == "choice":
                self._lay_if_only_sets(seat)
            else:
                self.lay_all(seat)

    def _over(self) -> bool:
        """Lay the sets that an empty pond forces down, and say whether that ends the game."""
        if not self.pond and self.rules.laying == "choice":
            for seat in range(len(self.masks)):
                self.lay_all(seat)
        if self.rules.ending == "all-sets":
            return not self.pond and not any(self.masks)
        return not all(self.masks) or (self.rules.ending == "short" and not self.pond)
