"""Every computer level for the rules under which an ask names a card."""

from collections.abc import Iterator
from math import prod
from random import Random

from ..cards import Card, Rank
from ..events import AskedCard, Laid
from ..game import Game
from ..moves import AskCard
from ..views import SeatView
from .deduction import Deduction


def exact_ask(view: SeatView, level: str, rng: Random, game: Game | None = None) -> AskCard:
    """The ask that this level makes. Only `cheat` is given the game."""
    events = view.table.events
    # Events since the last book. Asks at random would take thousands to finish a game.
    wait = next((n for n, e in enumerate(reversed(events)) if isinstance(e, Laid)), len(events))
    # If a catch ends the turn, players who never miss can take one card to and fro for ever.
    if not view.table.rules.catch_again and wait > 20 and rng.random() < 0.2:
        return _any(view, rng)
    if game is not None:
        return _cheat(game, view, rng)
    match level:
        case "gentle" if rng.random() > (wait - 30) / 60:
            fewest = min(view.ranks, key=lambda rank: (view.hand.count(rank), rng.random()))
            return AskCard(rng.choice(view.targets), rng.choice(view.cards(fewest)))
        case "easy" if rng.random() > wait / 80:
            return _any(view, rng)
        case "hard":
            return next(best_asks(Deduction(view), rng))
    return _medium(view, rng)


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
        if holders[ask.card] is not None or known.possible(*ask):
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
            seat, target, card, got = event
            denied |= {(seat, card), (target, card)}
            shown.add((seat, card.rank))
            if got:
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
