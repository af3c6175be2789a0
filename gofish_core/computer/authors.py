"""Every computer level, and the advice, for `authors`."""

from collections.abc import Iterator
from math import prod
from random import Random

from ..cards import Card, Rank
from ..events import AskedCard, Laid
from ..game import Game
from ..moves import Ask, AskCard
from ..views import SeatView
from .deduction import Deduction
from .mind import FAR, Hint, Lesson, Mind, Option, Reason
from .tracker import Tracker


class AuthorsMind(Mind):
    def choose(self, view: SeatView, level: str, rng: Random, tracker: Tracker) -> AskCard:
        # Asks at random would take thousands to finish a game, so weak levels improve in a lull.
        lull = _since_last_book(view)
        if _breaks_deadlock(view, rng):
            return _any(view, rng)
        match level:
            case "gentle" if rng.random() > (lull - 30) / 60:
                fewest = min(view.ranks, key=lambda rank: (view.hand.count(rank), rng.random()))
                return AskCard(rng.choice(view.targets), rng.choice(view.cards(fewest)))
            case "easy" if rng.random() > lull / 80:
                return _any(view, rng)
            case "hard":
                return next(best_asks(Deduction(view), rng))
        return _medium(view, rng)

    def cheat(self, game: Game, view: SeatView, rng: Random) -> AskCard:
        return _any(view, rng) if _breaks_deadlock(view, rng) else _cheat(game, view, rng)

    def hint(self, view: SeatView, tracker: Tracker) -> Hint:
        ask = next(best_asks(known := Deduction(view)))
        chance, held = known.chance(ask.target, ask.card), view.hand.count(ask.rank)
        if chance < 1:
            return Hint(ask, Reason.GROUP if held > 1 else Reason.OPEN, chance, held)
        taken = (e.card for e in view.table.events if isinstance(e, AskedCard) and e.got)
        return Hint(ask, Reason.SEEN if ask.card in taken else Reason.DEDUCED, chance, held)

    def lessons(self, view: SeatView, made: Ask | AskCard, tracker: Tracker) -> Iterator[Lesson]:
        """`hard`'s ask, if it led surely to a book or was far likelier than this one."""
        assert isinstance(made, AskCard)
        best = next(best_asks(known := Deduction(view)))
        chance = known.chance(made.target, made.card)
        better = Option(best, known.chance(best.target, best.card))
        cards, gap = view.cards(best.rank), better.chance - chance
        holders = [seat for card in cards if (seat := known.holder(card)) is not None]
        if len(holders) == len(cards) and (view.table.rules.catch_again or len(cards) == 1):
            yield Lesson(chance, better, tuple(sorted(set(holders))), gap)
        elif gap >= FAR:
            yield Lesson(chance, better, (), gap)


def _since_last_book(view: SeatView) -> int:
    """How many events there have been since the last book was laid."""
    events = view.table.events
    return next((n for n, e in enumerate(reversed(events)) if isinstance(e, Laid)), len(events))


def _breaks_deadlock(view: SeatView, rng: Random) -> bool:
    """Whether to ask at random. If a catch ends the turn, a card can go to and fro for ever."""
    return not view.table.rules.catch_again and _since_last_book(view) > 20 and rng.random() < 0.2


def best_asks(known: Deduction, rng: Random | None = None) -> Iterator[AskCard]:
    """The asks that `hard` likes equally and best. None of them is a sure miss."""
    view = known.view
    wanted = {rank: view.cards(rank) for rank in view.ranks}
    holders = {card: known.holder(card) for cards in wanted.values() for card in cards}
    scores: dict[AskCard, tuple[float, ...]] = {}
    for cards in wanted.values():
        scores |= _scores(known, {card: holders[card] for card in cards})
    # The order of suits would tell the table which of them the asker holds.
    asks = rng.sample(list(scores), len(scores)) if rng else list(scores)
    best = None
    for ask in sorted(asks, key=scores.__getitem__, reverse=True):
        if best is not None and scores[ask] != best:
            return
        if holders[ask.card] is not None or known.possible(ask.target, ask.card):
            best = scores[ask]
            yield ask


def _scores(known: Deduction, holders: dict[Card, int | None]) -> dict[AskCard, tuple[float, ...]]:
    """Score the asks for one rank: a sure book is highest, then a sure catch, then a guess."""
    sure = [AskCard(seat, card) for card, seat in holders.items() if seat is not None]
    if len(sure) == len(holders):
        return dict.fromkeys(sure, (2, -len(sure)))
    odds = {card: known.estimates[card.number] for card, seat in holders.items() if seat is None}
    scores: dict[AskCard, tuple[float, ...]] = dict.fromkeys(sure, (1, -len(holders)))
    for card, shares in odds.items():
        # A guess is worth its chance of a whole book: whatever stops short can be taken back.
        rest = prod(max(other.values()) for key, other in odds.items() if key != card)
        scores |= {AskCard(seat, card): (0, round(p * rest, 9)) for seat, p in shares.items()}
    return scores


def _any(view: SeatView, rng: Random) -> AskCard:
    return AskCard(rng.choice(view.targets), rng.choice(view.cards(rng.choice(view.ranks))))


def _medium(view: SeatView, rng: Random) -> AskCard:
    """Take a card that was seen to move, or else try one that has not been denied."""
    seen: dict[Card, int] = {}
    denied: set[tuple[int, Card]] = set()
    shown: set[tuple[int, Rank]] = set()
    for event in view.table.events:
        if isinstance(event, AskedCard):
            seat, target, card = event.seat, event.target, event.card
            denied |= {(seat, card), (target, card)}
            shown.add((seat, card.rank))
            if event.got:
                seen[card] = seat
                shown.discard((target, card.rank))
    targets = view.targets
    asks = [
        AskCard(target, card)
        for rank in view.ranks
        for card in view.cards(rank)
        for target in targets
        if (seen[card] == target if card in seen else (target, card) not in denied)
    ]

    def worth(ask: AskCard) -> tuple[bool, bool, int, float]:
        held = view.hand.count(ask.rank)
        return ask.card in seen, (ask.target, ask.rank) in shown, held, rng.random()

    return max(asks, key=worth)


def _cheat(game: Game, view: SeatView, rng: Random) -> AskCard:
    ranks = view.ranks
    catches = [
        AskCard(t, card) for t in view.targets for card in game.hand(t) if card.rank in ranks
    ]
    return max(catches, key=lambda ask: (view.hand.count(ask.rank), rng.random()))
