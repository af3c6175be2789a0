"""Authors: the whole deck is dealt, and an ask names one card."""

from collections.abc import Sequence
from functools import cache

from ..cards import CARDS, RANKS, Card, Rank
from ..errors import GoFishError, IllegalMove, Problem
from ..events import AskedCard
from ..moves import Ask, AskCard, Lay, Move
from ..options import MAX_SEATS, RuleValues
from .step import Step
from .variant import Variant

_ASKS = [[AskCard(target, card) for card in CARDS] for target in range(MAX_SEATS)]
_asked = cache(AskedCard)


class Authors(Variant):
    name = "authors"
    options = ("catch_again", "after_miss")
    fixed_option = Problem.FIXED_RULE
    has_pond = False
    asks_name_cards = True
    # Each of two players would know the other's hand, and the first would take every book.
    min_seats = 3

    def check_seats(self, rules: RuleValues, seats: int) -> None:
        if not self.min_seats <= seats <= MAX_SEATS:
            raise GoFishError(Problem.EXACT_SEAT_RANGE, seats=seats)

    def cards(self, hand: int, rank: Rank) -> list[Card]:
        held = hand >> rank * 4 & 15
        return [CARDS[rank * 4 + suit] for suit in range(4) if held and not held >> suit & 1]

    def asks(
        self, rules: RuleValues, hand: int, pond: int, targets: Sequence[int]
    ) -> list[Ask | AskCard]:
        ranks = self.ranks(rules, hand, pond)
        numbers = [card.number for rank in ranks for card in self.cards(hand, rank)]
        return [_ASKS[target][number] for target in targets for number in numbers]

    def begin(self, step: Step) -> None:
        for seat in range(len(step.masks)):
            self.lay_all(step, seat)
        _pass_turn(step, 0)

    def play(self, step: Step, move: Move) -> None:
        seat, (target, card) = step.turn, self._checked(step, move)
        got = step.take(seat, target, 1 << card.number)
        step.events.append(_asked(seat, target, card, got))
        self.lay_all(step, seat)
        # The last two players cannot miss, so by turns they would swap one card for ever.
        if got and (step.rules.catch_again or sum(map(bool, step.masks)) <= 2):
            _pass_turn(step, seat)
        else:
            _pass_turn(step, target if not got and step.rules.after_miss == "asked" else seat + 1)

    def _checked(self, step: Step, move: Move) -> tuple[int, Card]:
        """The seat and the card that a legal move asks for."""
        if not 0 <= move.rank < len(RANKS):
            raise IllegalMove(Problem.NOT_A_RANK)
        if isinstance(move, Lay):
            raise IllegalMove(Problem.SETS_LAY_THEMSELVES)
        if isinstance(move, AskCard) and move.card not in CARDS:
            raise IllegalMove(Problem.NOT_A_CARD, text=str(move.card))
        self.check_ask(step, move.target, rank := RANKS[move.rank])
        askable = self.cards(step.masks[step.turn], rank)
        if isinstance(move, Ask):
            raise IllegalMove(Problem.NAME_A_SUIT, rank=rank, askable=askable)
        if (card := CARDS[move.card.number]) not in askable:
            raise IllegalMove(Problem.ALREADY_HELD, card=card, askable=askable)
        return move.target, card


def _pass_turn(step: Step, turn: int) -> None:
    """To this seat, or to the next that holds cards. The game is over if none does."""
    masks, step.over = step.masks, not any(step.masks)
    while not step.over and not masks[turn % len(masks)]:
        turn += 1
    step.turn = turn % len(masks)
