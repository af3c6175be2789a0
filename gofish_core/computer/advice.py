"""Hints during a game and a review after it, from what the player could see."""

from collections.abc import Container, Iterator
from enum import Enum, auto
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..events import AnyAsked, Asked, AskedCard, Drew
from ..game import Game
from ..moves import Ask, AskCard, Move
from ..views import SeatView
from .authors import best_asks
from .deduction import Deduction
from .hard import best_ask, scores
from .odds import Odds
from .tracker import Tracker

MOMENTS = 3  # in a review
CLEAR = 5.0  # a smaller gap between two of `hard`'s scores costs no measurable share of wins
FAR = 0.3  # the least gap between two chances that is worth telling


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
    STUCK = auto()  # every ask is a sure miss, and the pond is empty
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


class Option(NamedTuple):
    """An ask that was open to the player, as it looked from their seat."""

    ask: Ask | AskCard
    chance: float
    since: int = 0  # the number of the move that told of it, if one did


class Moment(NamedTuple):
    """An ask that was clearly worse than another. Moves count from 1, as in `Game.history`."""

    number: int
    event: int  # how many events came before it
    made: Option  # `since` left its target without the rank
    better: Option  # `since` showed that its target had the rank or card
    reason: Reason | None  # what told of the better ask, if the lesson is not only in `made`
    holders: tuple[int, ...]  # who had the rest of a set, if the better ask led surely to one
    set_size: int


class Review(NamedTuple):
    """How many asks a player made, and the few that mattered most, in the order of play."""

    asks: int
    moments: tuple[Moment, ...]


class _Lesson(NamedTuple):
    """A moment before its facts are looked up."""

    chance: float  # of the ask that was made
    better: Option
    holders: tuple[int, ...]
    gap: float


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
    pond = odds.view.table.pond
    likeliest = max(odds.chance(target, held) for held in odds.view.hand.ranks)
    if pond and odds.view.table.rules.winner == "first-out" and chance < likeliest / 2:
        return Reason.RACE
    if chance == 0 and not pond:
        return Reason.STUCK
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
    so_far, tracker = Review(0, ()), Tracker()
    numbers: dict[int, int] = {}  # of the moves, by their first event
    found: dict[int, tuple[tuple[bool, bool, float], Moment]] = {}  # a rank teaches only once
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
        if isinstance(move, AskCard):
            lessons = _card_lessons(Deduction(view), move)
        else:
            lessons = _rank_lessons(Odds(view, tracker), move)
        for lesson in lessons:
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


def _rank_lessons(odds: Odds, move: Ask) -> Iterator[_Lesson]:
    """The asks that were clearly better than this one, best first."""
    scored, chance = scores(odds), odds.chance(*move)
    ranked = sorted(scored, key=scored.__getitem__, reverse=True)
    if move == ranked[0]:
        return  # a hint would have advised it
    # `hard` scores only a few targets, so another gets the benefit of any score like it.
    alike = (a for a in ranked if a.rank == move.rank and odds.chance(*a) < chance + FAR)
    like = move if move in scored else next(alike, None)
    worth = scored[like] if like else scored[ranked[-1]] - CLEAR
    # In a race to run out, a catch helps its target too, so only `hard` can judge a sure pair.
    race = odds.view.table.rules.winner == "first-out"
    for ask in ranked:
        gap, holders = scored[ask] - worth, _sure_set(odds, ask)
        if holders and (ask.rank != move.rank or chance < 1) and (gap >= CLEAR or not race):
            yield _Lesson(chance, Option(ask, 1.0), holders, gap)
    for ask in ranked:
        gap, better = scored[ask] - worth, Option(ask, odds.chance(*ask))
        if gap >= CLEAR and better.chance - chance >= FAR:
            yield _Lesson(chance, better, (), gap)


def _sure_set(odds: Odds, ask: Ask) -> tuple[int, ...]:
    """Who surely had the rest of a set that this ask would have begun to take in one turn."""
    table, (target, rank) = odds.view.table, ask
    rules, sure = table.rules, odds.at_least(target, rank)
    short = rules.set_size - odds.held[rank]
    if not sure or short <= 0:
        return ()
    if sure >= short:
        return (target,)
    if not rules.catch_again or rules.ending != "all-sets":
        return ()  # the first catch would end the turn, or might end the game
    holders = tuple(seat for seat in odds.targets if odds.at_least(seat, rank))
    return holders if sum(odds.at_least(seat, rank) for seat in holders) >= short else ()


def _card_lessons(known: Deduction, move: AskCard) -> Iterator[_Lesson]:
    """`hard`'s ask, if it led surely to a book or was far likelier than this one."""
    view, best = known.view, next(best_asks(known))
    chance, better = known.chance(*move), Option(best, known.chance(*best))
    cards, gap = view.cards(best.rank), better.chance - chance
    holders = [seat for card in cards if (seat := known.holder(card)) is not None]
    if len(holders) == len(cards) and (view.table.rules.catch_again or len(cards) == 1):
        yield _Lesson(chance, better, tuple(sorted(set(holders))), gap)
    elif gap >= FAR:
        yield _Lesson(chance, better, (), gap)


def _moment(
    view: SeatView, move: Ask | AskCard, lesson: _Lesson, numbers: dict[int, int]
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
