"""Fair opponents that exist only to train and measure the computer levels."""

import os
from random import Random

from gofish_core import LEVELS, Ask, Asked, Game, Move, Rank, SeatView, choose
from gofish_core.computer import Tracker
from gofish_core.computer.hard import best_ask
from gofish_core.computer.matches import Entrant, Player, level
from gofish_core.computer.odds import Odds


class Opponent:
    """Lays its sets at once, and asks from its own seat's view."""

    def __call__(self, game: Game, rng: Random, tracker: Tracker) -> Move:
        view = game.view(game.turn)
        return view.legal_lays[0] if view.legal_lays else self.ask(view, rng, tracker)

    def ask(self, view: SeatView, rng: Random, tracker: Tracker) -> Move:
        raise NotImplementedError


class ProLike(Opponent):
    """The strategy of BSD fish in pro mode, without its peeking."""

    def __init__(self) -> None:
        self.read = 0
        self.heard: set[Ask] = set()
        self.tried: set[Rank] = set()

    def ask(self, view: SeatView, rng: Random, tracker: Tracker) -> Move:
        events, hand, targets = view.table.events, view.hand, view.targets
        self.heard |= {Ask(e.seat, e.rank) for e in events[self.read :] if isinstance(e, Asked)}
        self.read = len(events)
        if due := [ask for ask in self.heard if hand.count(ask.rank) and ask.target in targets]:
            ask = rng.choice(sorted(due))
            self.heard.remove(ask)
            return ask
        if rng.random() < 1 / 3:
            return Ask(rng.choice(targets), max(hand.ranks, key=hand.count))
        if self.tried.issuperset(hand.ranks):
            self.tried.clear()
        rank = min(set(hand.ranks) - self.tried)
        self.tried.add(rank)
        return Ask(rng.choice(targets), rank)


class Picky(Opponent):
    """Medium, but it never asks a player who is known to lack the rank."""

    def ask(self, view: SeatView, rng: Random, tracker: Tracker) -> Move:
        move = choose(view, "medium", rng, tracker)
        if isinstance(move, Ask) and not tracker.holds(move.target, move.rank):
            possible = [seat for seat in view.targets if tracker.room[seat][move.rank]]
            return Ask(rng.choice(possible or view.targets), move.rank)
        return move


class Counter(Opponent):
    """Asks for the likeliest catch, plus 0.3 for each further card it holds of the rank."""

    def ask(self, view: SeatView, rng: Random, tracker: Tracker) -> Move:
        odds = Odds(view, tracker)

        def score(ask: Ask) -> tuple[bool, float]:
            chance = odds.chance(ask.target, ask.rank)
            useful = bool(chance or view.table.pond)
            return useful, chance + self.taste(odds, ask.rank) + rng.random() / 1000

        return max((Ask(t, rank) for t in view.targets for rank in view.hand.ranks), key=score)

    def taste(self, odds: Odds, rank: Rank) -> float:
        return 0.3 * odds.held[rank]


class Sly(Counter):
    """A counter that takes its sure sets first, and waits while the pond may hold a rank."""

    def taste(self, odds: Odds, rank: Rank) -> float:
        holds = odds.tracker.holds
        ambush = not holds(odds.view.seat, rank) and any(holds(t, rank) for t in odds.targets)
        patience = 0.6 * ambush * min(1.0, odds.in_pond(rank))
        return 0.2 * odds.held[rank] + (not odds.unseen[rank]) - patience


class Earlier(Opponent):
    """`hard` with other weights: `EARLIER=weights.tsv python -m benchmarks.levels hard earlier`."""

    def ask(self, view: SeatView, rng: Random, tracker: Tracker) -> Move:
        return best_ask(Odds(view, tracker), os.environ["EARLIER"])


class Forgetful(Opponent):
    """Remembers the last dozen events, and otherwise asks for the rank of a random card."""

    def ask(self, view: SeatView, rng: Random, tracker: Tracker) -> Move:
        tracker.follow(view.table)
        for event in reversed(view.table.events[-12:]):
            if isinstance(event, Asked) and event.seat != view.seat:
                ask = Ask(event.seat, event.rank)
                legal = view.hand.count(ask.rank) and ask.target in view.targets
                if legal and tracker.holds(ask.target, ask.rank):
                    return ask
        return Ask(rng.choice(view.targets), rng.choice(list(view.hand)).rank)


class Mixed:
    """In each game, each seat is a different draw from these players."""

    KINDS = ("easy", "medium", "hard", "pro-like", "picky", "counter", "sly", "forgetful")

    def __init__(self) -> None:
        self.player: Player | None = None

    def __call__(self, game: Game, rng: Random, tracker: Tracker) -> Move:
        self.player = self.player or ENTRANTS[rng.choice(self.KINDS)]()
        return self.player(game, rng, tracker)


# `crowd` never trains against pro-like, picky or forgetful; the other networks meet the first two.
ENTRANTS: dict[str, Entrant] = {name: level(name) for name in LEVELS} | {
    "pro-like": ProLike,
    "picky": Picky,
    "counter": Counter,
    "sly": Sly,
    "forgetful": Forgetful,
    "earlier": Earlier,
    "mixed": Mixed,
}
