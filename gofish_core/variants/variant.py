"""What a family of games decides, with the answers that most families share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from ..cards import CARDS, Card, Deck, Rank, complete_sets, held_ranks
from ..errors import GoFishError, IllegalMove, Problem
from ..events import Asked, AskedCard, Event, Laid
from ..moves import Ask, AskCard, Lay, Move
from ..options import MAX_SEATS, MIN_SEATS, OPTIONS, RuleValues
from .step import Step


class Variant(ABC):
    """It owns the deck, what a set is, the legal moves, the step and the sides.

    It holds no state. A hand is given as its `Hand.mask`.
    """

    name: ClassVar[str]  # saved games hold it
    options: ClassVar[tuple[str, ...]] = tuple(OPTIONS)  # those that house rules may change
    fixed_option: ClassVar[Problem] = Problem.BAD_OPTION  # the refusal of a change to any other
    deck: ClassVar[frozenset[Card]] = frozenset(CARDS)
    has_pond: ClassVar[bool]
    asks_name_cards: ClassVar[bool]
    min_seats: ClassVar[int] = MIN_SEATS

    def in_play(self, deck: Deck) -> tuple[Card, ...]:
        """This variant's cards, in the order of a shuffled deck."""
        return deck if len(self.deck) == len(deck) else tuple(filter(self.deck.__contains__, deck))

    # Rules and seats

    def check_rules(self, rules: RuleValues) -> None:
        """Raise `GoFishError` if these values do not make a game."""
        for option in OPTIONS:
            value = getattr(rules, option)
            if option not in self.options and value != rules._field_defaults[option]:
                raise GoFishError(self.fixed_option, option=option, value=value)

    def implied(self, rules: RuleValues, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The other options that must change along with these."""
        return {}

    def hand_size(self, rules: RuleValues, seats: int) -> int:
        """The largest hand that is dealt. What is left of the deck is the pond."""
        return -(-len(self.deck) // seats)

    def max_seats(self, rules: RuleValues) -> int:
        return MAX_SEATS

    @abstractmethod
    def check_seats(self, rules: RuleValues, seats: int) -> None:
        """Raise `GoFishError` if this many seats cannot be dealt."""

    # Sides

    def sides(self, seats: int) -> tuple[tuple[int, ...], ...]:
        """The groups of seats that win or lose together."""
        return tuple((seat,) for seat in range(seats))

    def score(self, rules: RuleValues, sets: int, cards: int) -> int:
        """The score of a side with so many sets laid and cards held. The highest wins."""
        return sets

    # Sets

    def complete_sets(self, rules: RuleValues, hand: int) -> tuple[Rank, ...]:
        return complete_sets(hand, rules.set_size)

    def lay(self, step: Step, seat: int, rank: Rank) -> None:
        """A set is cards of one rank. From a hand with more, the lowest suits go."""
        held = kept = step.masks[seat] & 15 << rank * 4
        for _ in range(step.rules.set_size):
            kept &= kept - 1
        step.lay(seat, rank, held ^ kept)

    def lay_all(self, step: Step, seat: int) -> None:
        while ranks := self.complete_sets(step.rules, step.masks[seat]):
            self.lay(step, seat, ranks[0])

    # Legal moves

    def targets(self, seat: int, hand_sizes: Sequence[int]) -> list[int]:
        """The seats that may be asked. `check_ask` must refuse every other, with its reason."""
        return [other for other, size in enumerate(hand_sizes) if size and other != seat]

    def ranks(self, rules: RuleValues, hand: int, pond: int) -> tuple[Rank, ...]:
        """The ranks that this hand may ask for."""
        return held_ranks(hand)

    def cards(self, hand: int, rank: Rank) -> list[Card]:
        """The single cards of a rank that this hand may ask for."""
        return []

    @abstractmethod
    def asks(
        self, rules: RuleValues, hand: int, pond: int, targets: Sequence[int]
    ) -> list[Ask | AskCard]:
        """Every ask that this hand may make of these seats."""

    def lays(self, rules: RuleValues, hand: int) -> list[Lay]:
        return []

    def check_ask(self, step: Step, target: int, rank: Rank) -> None:
        """Raise `IllegalMove` unless the seat to play may ask this seat about this rank."""
        if target == step.turn:
            raise IllegalMove(Problem.ASKED_YOURSELF)
        if not 0 <= target < len(step.masks):
            raise IllegalMove(Problem.NO_SUCH_SEAT)
        if not step.masks[target]:
            raise IllegalMove(Problem.TARGET_EMPTY)
        hand = step.masks[step.turn]
        if not hand >> rank * 4 & 15 and rank not in self.ranks(step.rules, hand, step.pond):
            problem = Problem.MUST_HOLD if step.rules.must_hold else Problem.MUST_HOLD_NOW
            raise IllegalMove(problem, rank=rank, choices=held_ranks(hand))

    # The step. After each, the game is over or the seat to play has a legal move

    @abstractmethod
    def begin(self, step: Step) -> None:
        """Do what follows the deal."""

    @abstractmethod
    def play(self, step: Step, move: Move) -> None:
        """Make the move of the seat to play and all that follows, or raise `IllegalMove`."""

    def move_of(self, event: Event) -> Move:
        """The move that began with this event."""
        if isinstance(event, AskedCard):
            return AskCard(event.target, event.card)
        assert isinstance(event, Asked | Laid), "a move begins with an ask or a set"
        return Ask(event.target, event.rank) if isinstance(event, Asked) else Lay(event.rank)
