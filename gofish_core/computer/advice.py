"""Hints during a game and a review after it, from what the player could see."""

from collections.abc import Container, Iterator
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from ..cards import Rank
from ..events import Asked, AskedCard, Laid
from ..game import Game
from ..moves import Ask, AskCard, Move
from ..views import SeatView
from .authors import best_asks
from .deduction import Deduction
from .hard import best_ask
from .odds import Odds
from .tracker import Tracker


class Reason(Enum):
    """Why a move is advised."""

    SAFE = auto()  # a laid set cannot be lost
    ASKED = auto()  # the target asked for the rank, and still has it
    SEEN = auto()  # the target was seen to take the very card
    DEDUCED = auto()  # the play proves in some other way that the target has it
    CLAIMED = auto()  # the target asked for it, where a bluff is allowed
    RACE = auto()  # a catch would help the target to run out
    QUIET = auto()  # a sure miss, for a rank that the player is known to hold
    MISS = auto()  # any other sure miss
    DRAWN = auto()  # the target has drawn since it was last asked for the rank
    GROUP = auto()  # the player holds several
    OPEN = auto()  # nothing rules it out


class Hint(NamedTuple):
    """An advised move. It tells of the player's hand, so its `repr` hides the move."""

    move: Move
    reason: Reason
    chance: float  # that the move succeeds; 0 or 1 only when that is certain
    held: int  # cards of the rank in the player's hand
    turns_ago: int = 0  # since the target asked for the rank, for `ASKED` and `CLAIMED`

    def __repr__(self) -> str:
        return f"<Hint {self.reason.name}>"


class LetGo(NamedTuple):
    """A sure set that was not taken: at which of the player's asks, from 1, and from whom."""

    number: int
    target: int | None  # None if the cards were in several hands
    rank: Rank


class Review(NamedTuple):
    """How many asks a player made, how many `hard` agreed with, and the sets let go."""

    asks: int
    agreed: int
    let_go: tuple[LetGo, ...]
    set_size: int


def hint(view: SeatView, tracker: Tracker | None = None) -> Hint:
    """The move that `hard` would make on this seat's turn, with its odds and a true reason."""
    if lays := view.legal_lays:
        return Hint(lays[0], Reason.SAFE, 1.0, view.hand.count(lays[0].rank))
    if view.table.rules.exact:
        return _card_hint(view)
    odds = Odds(view, tracker)
    target, rank = ask = best_ask(odds)
    reason, turns = _reason(odds, ask), 0
    if reason in (Reason.ASKED, Reason.CLAIMED):
        since = view.table.events[odds.tracker.asked[target][rank] :]
        askers = [event.seat for event in since if isinstance(event, Asked)] + [view.seat]
        turns = sum(one != other for one, other in pairwise(askers))
    return Hint(ask, reason, odds.chance(target, rank), odds.held[rank], turns)


def _card_hint(view: SeatView) -> Hint:
    known = Deduction(view)
    ask = next(best_asks(known))
    chance, held = known.chance(*ask), view.hand.count(ask.rank)
    if chance < 1:
        return Hint(ask, Reason.GROUP if held > 1 else Reason.OPEN, chance, held)
    seen = any(isinstance(e, AskedCard) and e.got and e.card == ask.card for e in view.table.events)
    return Hint(ask, Reason.SEEN if seen else Reason.DEDUCED, chance, held)


def _reason(odds: Odds, ask: Ask) -> Reason:
    tracker, (target, rank) = odds.tracker, ask
    chance, asked = odds.chance(target, rank), tracker.asked[target][rank]
    if chance == 1:
        # "Still has them" is true only if the rank has not been asked for, or laid, since.
        since = odds.view.table.events[asked + 1 :]
        touched = any(getattr(event, "rank", None) == rank for event in since)
        still_held = asked >= 0 and tracker.known[target][rank] and not touched
        return Reason.ASKED if still_held else Reason.DEDUCED
    likeliest = max(odds.chance(target, held) for held in odds.view.hand.ranks)
    if odds.view.table.rules.winner == "first-out" and chance < likeliest / 2:
        return Reason.RACE
    if chance == 0:
        return Reason.QUIET if tracker.known[odds.view.seat][rank] else Reason.MISS
    if tracker.claimed[target][rank]:
        return Reason.CLAIMED
    if tracker.denied[target][rank]:
        return Reason.DRAWN
    return Reason.GROUP if odds.held[rank] > 1 else Reason.OPEN


def review(game: Game, seat: int, own: Container[int] | None = None) -> Review:
    """How a seat played. `own` holds the event numbers of the asks to count, if not all."""
    *_, whole = reviewing(game, seat, own)
    return whole


def reviewing(game: Game, seat: int, own: Container[int] | None = None) -> Iterator[Review]:
    """The review so far after each move, for a caller that cannot wait for all of it at once."""
    asks = agreed = 0
    let_go: dict[Rank, LetGo] = {}
    size, tracker = game.rules.set_size, Tracker()
    for before, move in game.history():
        yield Review(asks, agreed, tuple(let_go.values()), size)
        if before.turn != seat or not isinstance(move, Ask | AskCard):
            continue
        if own is not None and len(before.events) not in own:
            continue
        if isinstance(move, AskCard):
            known = Deduction(before.view(seat))
            asks += 1
            agreed += move in best_asks(known)
            for rank, holder in _books_let_go(known, before.play(seat, move)):
                let_go.setdefault(rank, LetGo(asks, holder, rank))
            continue
        odds = Odds(before.view(seat), tracker)
        best = best_ask(odds)
        asks += 1
        agreed += move == best
        after = before.play(seat, move)
        if after.over or after.turn == seat:
            continue  # the turn goes on, so nothing is lost yet
        if game.rules.winner == "first-out" and odds.chance(*move) == 1:
            continue  # one sure pair sheds as much as another
        for target in odds.targets:
            for rank in odds.view.hand.ranks:
                sure = odds.at_least(target, rank)
                # Taking the last card of a shedding game hands over the win.
                trap = game.rules.winner == "first-out" and sure == before.table.hand_sizes[target]
                if rank != move.rank and 0 < size - odds.held[rank] <= sure and not trap:
                    let_go.setdefault(rank, LetGo(asks, target, rank))
    yield Review(asks, agreed, tuple(let_go.values()), size)


def _books_let_go(known: Deduction, after: Game) -> Iterator[tuple[Rank, int | None]]:
    """Each book that was sure this turn if the ask ended it, and who had the rest if one did."""
    view = known.view
    if after.turn == view.seat or isinstance(after.events[-1], Laid):
        return  # the turn goes on, or ended with a book
    for rank in view.ranks:
        cards = view.cards(rank)
        if after.rules.catch_again or len(cards) == 1:
            holders = {known.holder(card) for card in cards}
            if None not in holders:
                yield rank, holders.pop() if len(holders) == 1 else None
