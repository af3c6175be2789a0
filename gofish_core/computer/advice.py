"""Hints during a game and a review after it, from what the player could see."""

from collections.abc import Container, Sequence
from itertools import pairwise

from .. import phrases
from ..events import Asked
from ..game import Game
from ..moves import Ask
from ..views import SeatView
from ..wording import counted
from .hard import best_ask
from .odds import Odds


def hint(view: SeatView, names: Sequence[str]) -> str:
    """The move that `hard` would make on this seat's turn, with its odds and a true reason."""
    if lays := view.legal_lays:
        return phrases.HINT_LAY.format(ranks=phrases.RANKS[lays[0].rank])
    odds = Odds(view)
    target, rank = ask = best_ask(odds)
    chance = odds.chance(target, rank)
    kind = "sure" if chance == 1 else "some" if chance else "none"
    since = view.table.events[max(0, odds.tracker.asked[target][rank]) :]
    askers = [event.seat for event in since if isinstance(event, Asked)] + [view.seat]
    turns = sum(one != other for one, other in pairwise(askers))
    facts = {"name": names[target], "ranks": phrases.RANKS[rank]}
    reason = phrases.REASONS[_reason(odds, ask)].format(
        ago=counted(turns, phrases.AGO), held=phrases.NUMBERS[odds.held[rank]], **facts
    )
    chance_text = phrases.ODDS[kind].format(percent=round(100 * chance))
    return phrases.HINT_ASK.format(odds=chance_text, reason=reason, **facts)


def _reason(odds: Odds, ask: Ask) -> str:
    tracker, (target, rank) = odds.tracker, ask
    chance, asked = odds.chance(target, rank), tracker.asked[target][rank]
    if chance == 1:
        # "Still has them" is true only if the rank has not been asked for, or laid, since.
        since = odds.view.table.events[asked + 1 :]
        touched = any(getattr(event, "rank", None) == rank for event in since)
        return "asked" if asked >= 0 and tracker.known[target][rank] and not touched else "deduced"
    likeliest = max(odds.chance(target, held) for held in odds.view.hand.ranks)
    if odds.view.table.rules.winner == "first-out" and chance < likeliest / 2:
        return "race"
    if chance == 0:
        return "quiet" if tracker.known[odds.view.seat][rank] else "miss"
    if tracker.claimed[target][rank]:
        return "claimed"
    if tracker.denied[target][rank]:
        return "drawn"
    return "group" if odds.held[rank] > 1 else "open"


def review(
    game: Game, seat: int, names: Sequence[str], own: Container[int] | None = None
) -> list[str]:
    """How a seat played. `own` holds the event numbers of the asks to count, if not all."""
    asks = agreed = 0
    let_go: dict[int, str] = {}
    size = game.rules.set_size
    for before, move in game.history():
        if before.turn != seat or not isinstance(move, Ask):
            continue
        if own is not None and len(before.events) not in own:
            continue
        odds = Odds(before.view(seat))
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
                    facts = {"number": asks, "ranks": phrases.RANKS[rank], "name": names[target]}
                    let_go.setdefault(rank, phrases.REVIEW_LET_GO[size].format(**facts))
    if not asks:
        return [phrases.REVIEW_NONE]
    summary = phrases.REVIEW_AGREED.format(agreed=agreed, asks=asks)
    return [summary, *(let_go.values() or [phrases.REVIEW_CLEAN[size]])]
