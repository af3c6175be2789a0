"""Go Fish proper: ask for a rank, and after a miss draw from the pond."""

from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from ..cards import RANKS, Hand, Rank, held_ranks
from ..errors import GoFishError, IllegalMove, Problem
from ..events import Asked, Passed
from ..moves import Ask, AskCard, Lay, Move
from ..options import MAX_SEATS, RuleValues
from .step import Step
from .variant import Variant

_REFILL_AT_ONCE = {"one": 1, "seven": 7}
_ASKS = [[Ask(target, rank) for rank in RANKS] for target in range(MAX_SEATS)]
_asked = cache(Asked)

# These three options depend on each other. No other combination makes a game.
_ENDGAMES = [
    {"ending": ending, "refill": refill, "winner": winner}
    for ending, refill, winner in (
        ("all-sets", "turn", "most-sets"),
        ("all-sets", "one", "most-sets"),
        ("all-sets", "seven", "most-sets"),
        ("empty-hand", "never", "most-sets"),
        ("empty-hand", "never", "first-out"),
        ("short", "never", "most-sets"),
    )
]


class Pond(Variant):
    name = "pond"
    has_pond = True
    asks_name_cards = False

    def check_rules(self, rules: RuleValues) -> None:
        super().check_rules(rules)
        if rules.winner == "first-out" and rules.ending != "empty-hand":
            raise GoFishError(Problem.FIRST_OUT_NEEDS_EMPTY_HAND)
        if rules.ending == "all-sets" and rules.refill == "never":
            raise GoFishError(Problem.ALL_SETS_NEEDS_REFILL)
        if rules.ending != "all-sets" and rules.refill != "never":
            raise GoFishError(Problem.REFILL_NEEDS_ALL_SETS)

    def implied(self, rules: RuleValues, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Of the endgames that fit the changes, the one nearest to these rules."""
        values = rules._asdict() | dict(changes)
        fitting = [end for end in _ENDGAMES if all(changes.get(k, v) == v for k, v in end.items())]
        # If none fits, the refusal should blame only the options that were asked for.
        clash = {"winner": changes.get("winner", "most-sets")}
        return max(fitting, key=lambda end: len(end.items() & values.items()), default=clash)

    def hand_size(self, rules: RuleValues, seats: int) -> int:
        return rules.cards or (7 if seats == 2 else 5)

    def max_seats(self, rules: RuleValues) -> int:
        return min(MAX_SEATS, len(self.deck) // self.hand_size(rules, MAX_SEATS))

    def check_seats(self, rules: RuleValues, seats: int) -> None:
        if not self.min_seats <= seats <= MAX_SEATS:
            raise GoFishError(Problem.SEAT_RANGE, seats=seats)
        if seats > (most := self.max_seats(rules)):
            raise GoFishError(Problem.DECK_TOO_SMALL, seats=seats, cards=rules.cards, most=most)

    def score(self, rules: RuleValues, sets: int, cards: int) -> int:
        return -cards if rules.winner == "first-out" else sets

    def ranks(self, rules: RuleValues, hand: int, pond: int) -> tuple[Rank, ...]:
        # Free asks stop with the pond, or players could miss on purpose for ever.
        return held_ranks(hand) if rules.must_hold or not pond else self._every_rank

    @cached_property
    def _every_rank(self) -> tuple[Rank, ...]:
        return Hand(self.deck).ranks

    def asks(
        self, rules: RuleValues, hand: int, pond: int, targets: Sequence[int]
    ) -> list[Ask | AskCard]:
        ranks = list(map(int, self.ranks(rules, hand, pond)))  # plain integers index faster
        return [_ASKS[target][rank] for target in targets for rank in ranks]

    def lays(self, rules: RuleValues, hand: int) -> list[Lay]:
        return list(map(Lay, self.complete_sets(rules, hand))) if rules.laying == "choice" else []

    def begin(self, step: Step) -> None:
        seats = range(len(step.masks))
        if step.rules.laying == "deal":
            for seat in seats:
                self.lay_all(step, seat)
        self._finish(step, 0, *seats)

    def play(self, step: Step, move: Move) -> None:
        if not 0 <= move.rank < len(RANKS):
            raise IllegalMove(Problem.NOT_A_RANK)
        if isinstance(move, Ask):
            self._ask(step, step.turn, move.target, RANKS[move.rank])
        elif not isinstance(move, Lay):
            raise IllegalMove(Problem.NAME_A_RANK)
        elif step.rules.laying != "choice":
            raise IllegalMove(Problem.SETS_LAY_THEMSELVES)
        elif move not in self.lays(step.rules, step.masks[step.turn]):
            raise IllegalMove(Problem.NO_SUCH_SET)
        else:
            self.lay(step, step.turn, RANKS[move.rank])
            self._finish(step, step.turn, step.turn)

    def _ask(self, step: Step, seat: int, target: int, rank: Rank) -> None:
        self.check_ask(step, target, rank)
        rules, got = step.rules, step.take(seat, target, 15 << rank * 4)
        step.events.append(_asked(seat, target, rank, got))
        again = got and rules.catch_again
        if not got and step.pond:
            top = step.deck[-step.pond]
            again = rules.draw_again and top.rank == rank
            step.draw(seat, 1, top if again else None)
        if rules.laying != "choice":
            self.lay_all(step, seat)
        following = target if not got and rules.after_miss == "asked" else seat + 1
        self._finish(step, seat if again else following, target, seat)

    def _finish(self, step: Step, turn: int, *changed: int) -> None:
        """Lay and refill the changed hands in the order given, then find who plays next."""
        rules, masks = step.rules, step.masks
        if rules.laying == "choice":
            for seat in changed:
                self._lay_if_only_sets(step, seat)
        elif all(masks) and (step.pond or rules.ending != "short"):  # as after most moves
            step.turn = turn % len(masks)
            return
        if rules.refill in _REFILL_AT_ONCE:
            for seat in changed:
                self._refill(step, seat)
        while not (over := self._over(step)):
            turn %= len(masks)
            if not masks[turn] and step.pond:
                step.draw(turn, 1)
                continue
            if masks[turn]:
                if masks.count(0) < len(masks) - 1:
                    break
                step.events.append(Passed(turn))
                if rules.laying == "first-ask":  # it may never get that first ask
                    self.lay_all(step, turn)
                    self._refill(step, turn)
            turn += 1
        step.turn, step.over = turn % len(masks), over

    def _lay_if_only_sets(self, step: Step, seat: int) -> None:
        hand = Hand(step.masks[seat])
        if not any(hand.count(rank) % step.rules.set_size for rank in hand.ranks):
            self.lay_all(step, seat)

    def _refill(self, step: Step, seat: int) -> None:
        amount = _REFILL_AT_ONCE.get(step.rules.refill)
        while amount and step.pond and not step.masks[seat]:
            step.draw(seat, amount)
            if step.rules.laying == "choice":
                self._lay_if_only_sets(step, seat)
            else:
                self.lay_all(step, seat)

    def _over(self, step: Step) -> bool:
        """Lay the sets that an empty pond forces down, and say whether that ends the game."""
        if not step.pond and step.rules.laying == "choice":
            for seat in range(len(step.masks)):
                self.lay_all(step, seat)
        if step.rules.ending == "all-sets":
            return not step.pond and not any(step.masks)
        return not all(step.masks) or (step.rules.ending == "short" and not step.pond)
