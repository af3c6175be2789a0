"""Every computer level, and the advice, for the games in which an ask names a rank."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from ..events import Asked
from ..game import Game
from ..moves import Ask, AskCard, Move
from ..views import SeatView
from .hard import best_ask, scores
from .mind import FAR, Hint, Lesson, Mind, Option, Reason
from .odds import Odds
from .tracker import Tracker

CLEAR = 5.0  # a smaller gap between two of `hard`'s scores costs no measurable share of wins


class PondMind(Mind):
    def choose(self, view: SeatView, level: str, rng: Random, tracker: Tracker) -> Move:
        lays = view.legal_lays
        return lays[0] if lays else _FAIR[level](view, rng, tracker)

    def cheat(self, game: Game, view: SeatView, rng: Random) -> Move:
        lays = view.legal_lays
        return lays[0] if lays else _cheat(game, view, rng)

    def hint(self, view: SeatView, tracker: Tracker) -> Hint:
        if lays := view.legal_lays:
            return Hint(lays[0], Reason.SAFE, 1.0, view.hand.count(lays[0].rank))
        ask = best_ask(odds := Odds(view, tracker))
        reason, turns = _reason(odds, ask), 0
        if reason in (Reason.ASKED, Reason.CLAIMED):
            since = view.table.events[tracker.asked[ask.target][ask.rank] :]
            askers = [event.seat for event in since if isinstance(event, Asked)] + [view.seat]
            turns = sum(one != other for one, other in pairwise(askers))
        return Hint(ask, reason, odds.chance(ask.target, ask.rank), odds.held[ask.rank], turns)

    def lessons(self, view: SeatView, made: Ask | AskCard, tracker: Tracker) -> Iterator[Lesson]:
        assert isinstance(made, Ask)
        return _lessons(Odds(view, tracker), made)


def _gentle(view: SeatView, rng: Random, tracker: Tracker) -> Ask:
    table, hand = view.table, view.hand
    # With no pond only a catch moves the game on, so it cannot always try to miss.
    if not table.pond and rng.random() < 0.25:
        return _easy(view, rng, tracker)
    tracker.follow(table)
    asked = tracker.asked[view.seat]
    if table.rules.winner == "first-out" and rng.random() < 0.25:
        # Catching a rank that it lacks helps the other player to run out.
        lacked = [Ask(t, r) for t in view.targets for r in view.ranks if not hand.count(r)]
        if lacked:
            laid = [rank for sets in table.sets for rank in sets]
            return min(lacked, key=lambda ask: (laid.count(ask.rank), rng.random()))

    def harm(ask: Ask) -> tuple[bool, bool, int, float, float]:
        target, rank = ask.target, ask.rank
        repeat = asked[rank] == max(asked) >= 0  # the same rank twice running looks like a fault
        known, likely = tracker.holds(target, rank), tracker.share[target][rank]
        return known, repeat, hand.count(rank), likely, rng.random()

    return min((Ask(target, rank) for target in view.targets for rank in hand.ranks), key=harm)


def _easy(view: SeatView, rng: Random, tracker: Tracker) -> Ask:
    return Ask(rng.choice(view.targets), rng.choice(view.hand.ranks))


def _medium(view: SeatView, rng: Random, tracker: Tracker) -> Ask:
    tracker.follow(view.table)
    hand, targets = view.hand, view.targets
    catches = [Ask(t, rank) for rank in hand.ranks for t in targets if tracker.holds(t, rank)]
    if catches:
        return max(catches, key=lambda ask: (hand.count(ask.rank), rng.random()))
    rank = min(hand.ranks, key=lambda rank: (tracker.asked[view.seat][rank], rng.random()))
    return Ask(rng.choice(targets), rank)


def _hard(view: SeatView, rng: Random, tracker: Tracker) -> Ask:
    return best_ask(Odds(view, tracker))


def _cheat(game: Game, view: SeatView, rng: Random) -> Ask:
    hands = [game.hand(seat) for seat in range(game.seats)]

    def worth(ask: Ask) -> tuple[bool, bool, int, float]:
        got = hands[ask.target].count(ask.rank)
        gives_win = game.rules.winner == "first-out" and got == len(hands[ask.target])
        safe = not gives_win or not game.pond  # with no pond, waiting cannot help
        return safe, got > 0, got + view.hand.count(ask.rank), rng.random()

    return max((Ask(t, rank) for t in view.targets for rank in view.hand.ranks), key=worth)


_FAIR = {"easy": _easy, "medium": _medium, "hard": _hard, "gentle": _gentle}


def _reason(odds: Odds, ask: Ask) -> Reason:
    tracker, target, rank = odds.tracker, ask.target, ask.rank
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


def _lessons(odds: Odds, move: Ask) -> Iterator[Lesson]:
    scored, chance = scores(odds), odds.chance(move.target, move.rank)
    ranked = sorted(scored, key=scored.__getitem__, reverse=True)
    if move == ranked[0]:
        return  # a hint would have advised it
    # `hard` scores only a few targets. An ask of another gets the best score of a similar one.
    alike = (
        a for a in ranked if a.rank == move.rank and odds.chance(a.target, a.rank) < chance + FAR
    )
    like = move if move in scored else next(alike, None)
    worth = scored[like] if like else scored[ranked[-1]] - CLEAR
    # In a race to run out, a catch helps its target too, so only `hard` can judge a sure pair.
    race = odds.view.table.rules.winner == "first-out"
    for ask in ranked:
        gap, holders = scored[ask] - worth, _sure_set(odds, ask)
        if holders and (ask.rank != move.rank or chance < 1) and (gap >= CLEAR or not race):
            yield Lesson(chance, Option(ask, 1.0), holders, gap)
    for ask in ranked:
        gap, better = scored[ask] - worth, Option(ask, odds.chance(ask.target, ask.rank))
        if gap >= CLEAR and better.chance - chance >= FAR:
            yield Lesson(chance, better, (), gap)


def _sure_set(odds: Odds, ask: Ask) -> tuple[int, ...]:
    """Who surely had the rest of a set that this ask would have begun to take in one turn."""
    table, target, rank = odds.view.table, ask.target, ask.rank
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
