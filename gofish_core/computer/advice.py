"""Hints during a game and a review after it, from what the player could see."""

from collections.abc import Container, Iterator
from itertools import takewhile
from typing import NamedTuple

from ..events import AnyAsked, Asked, AskedCard, Drew
from ..game import Game
from ..moves import Ask, AskCard
from ..views import SeatView
from .levels import mind_for
from .mind import FAR, Hint, Lesson, Option, Reason
from .tracker import Tracker

__all__ = ["Hint", "Moment", "Option", "Reason", "Review", "hint", "review", "reviewing"]

MOMENTS = 3  # in a review


class Moment(NamedTuple):
    """An ask that was clearly worse than another. Moves count from 1, as in `Game.history`."""

    number: int
    event: int  # how many events came before it
    made: Option  # its `since` is the move that left its target without the rank
    better: Option  # its `since` is the move that showed its target to have the rank or card
    reason: Reason | None  # how the player could have known of the better ask, if they could
    holders: tuple[int, ...]  # who had the rest of a set, if the better ask led surely to one
    set_size: int


class Review(NamedTuple):
    """How many asks a player made, and the few that mattered most, in the order of play."""

    asks: int
    moments: tuple[Moment, ...]


def hint(view: SeatView, tracker: Tracker | None = None) -> Hint:
    """The move that `hard` would make on this seat's turn, with its odds and a true reason."""
    return mind_for(view.table.rules).hint(view, tracker or Tracker())


def review(game: Game, seat: int, own: Container[int] | None = None) -> Review:
    """How a seat played. `own` holds the event numbers of the asks to count, if not all."""
    *_, whole = reviewing(game, seat, own)
    return whole


def reviewing(game: Game, seat: int, own: Container[int] | None = None) -> Iterator[Review]:
    """The review so far after each move, for a caller that cannot wait for all of it at once."""
    so_far, tracker = Review(0, ()), Tracker()
    numbers: dict[int, int] = {}  # of the moves, by their first event
    found: dict[int, tuple[tuple[bool, bool, float], Moment]] = {}  # the best one for each rank
    for number, (before, move) in enumerate(game.history(), 1):
        yield so_far
        event = len(before.events)
        numbers[event] = number
        if before.turn != seat or not isinstance(move, Ask | AskCard):
            continue
        if own is not None and event not in own:
            continue
        so_far = so_far._replace(asks=so_far.asks + 1)
        if _cost_nothing(before, move):
            continue
        view = before.view(seat)
        for lesson in mind_for(game.rules).lessons(view, move, tracker):
            if moment := _moment(view, move, lesson, numbers):
                rank = moment.better.ask.rank
                weight = bool(moment.holders), rank not in game.sets[seat], lesson.gap
                if rank not in found or weight > found[rank][0]:
                    found[rank] = weight, moment
                most = sorted(found.values(), key=lambda entry: entry[0])[-MOMENTS:]
                so_far = so_far._replace(moments=tuple(sorted(entry[1] for entry in most)))
                break
    yield so_far


def _cost_nothing(before: Game, move: Ask | AskCard) -> bool:
    """Whether the ask kept the turn, won the game, or caught the rest of a set."""
    seat, size = before.turn, before.rules.set_size
    after = before.play(seat, move)
    asked, held = after.events[len(before.events)], before.hand(seat).count(move.rank)
    assert isinstance(asked, AnyAsked)
    if held % size + asked.got >= size:
        return True
    if after.over:
        return seat in after.winners
    return after.turn == seat


def _moment(
    view: SeatView, move: Ask | AskCard, lesson: Lesson, numbers: dict[int, int]
) -> Moment | None:
    """The lesson with the facts that the player could have known, or None if there are none."""
    events, better = view.table.events, lesson.better
    made, ask = Option(move, lesson.chance), better.ask
    reason = Reason.DEDUCED if better.chance == 1 else None
    latest = True  # nothing later has touched the better ask's rank
    for index in reversed(range(len(events))):
        match events[index]:
            case AskedCard(_, _, card, 1) if isinstance(ask, AskCard) and card == ask.card:
                reason, better = Reason.SEEN, better._replace(since=numbers[index])
                break
            case Asked(seat, _, ask.rank) if seat == ask.target and latest:
                # Where a bluff is allowed, the ask alone cannot be what made a catch sure.
                if (better.chance == 1) == view.table.rules.must_hold:
                    reason = Reason.ASKED if better.chance == 1 else Reason.CLAIMED
                    better = better._replace(since=numbers[index])
        latest = latest and getattr(events[index], "rank", None) != ask.rank
    if made.chance < FAR:
        made = made._replace(since=numbers.get(_denial(view, move), 0))
    if not reason and made.chance and not made.since:
        return None
    number, size = numbers[len(events)], view.table.rules.set_size
    return Moment(number, len(events), made, better, reason, lesson.holders, size)


def _denial(view: SeatView, move: Ask | AskCard) -> int:
    """The event that left the target without the rank, or -1 if it has asked for it since."""
    events = view.table.events
    for index, event in reversed(list(enumerate(events))):
        if isinstance(event, Asked) and event.rank == move.rank:
            if event.seat == move.target:
                break
            if event.target == move.target:
                # A catch that empties a hand may refill it within the same move.
                rest = takewhile(lambda e: not isinstance(e, Asked), events[index + 1 :])
                drew = any(isinstance(e, Drew) and e.seat == move.target for e in rest)
                return -1 if drew else index
    return -1
