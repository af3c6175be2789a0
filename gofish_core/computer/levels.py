"""The computer levels. All but `cheat` see one seat's view, as a person does."""

from random import Random

from ..errors import GoFishError, IllegalMove, Problem
from ..game import Game
from ..moves import Ask, Move
from ..views import SeatView
from .tracker import Tracker

# Add only at the end: menus that are already posted on Discord count by position.
LEVELS = ("easy", "medium", "hard", "cheat", "gentle")
DEFAULT_LEVEL = "medium"
COMPUTER_NAMES = ("Marlin", "Coral", "Finn", "Pearl", "Gill", "Sandy", "Ray", "Minnow", "Pike")


def choose(view: SeatView, level: str, rng: Random, tracker: Tracker | None = None) -> Move:
    """The move that a fair computer of this level makes from this view. A tracker saves time."""
    if level not in _FAIR:
        raise GoFishError(Problem.NO_SUCH_LEVEL, level=level)
    if not view.my_turn:
        raise IllegalMove(Problem.GAME_OVER if view.table.winners else Problem.NOT_YOUR_TURN)
    if view.table.rules.exact:
        return _exact(view, level, rng)
    if lays := view.legal_lays:
        return lays[0]
    return _FAIR[level](view, rng, tracker or Tracker())


def computer_move(game: Game, level: str, rng: Random, tracker: Tracker | None = None) -> Move:
    """The move for the seat to play. Only `cheat` is shown more than that seat's view."""
    view = game.view(game.turn)
    if level == "cheat":
        if game.rules.exact:
            return _exact(view, level, rng, game)
        return view.legal_lays[0] if view.legal_lays else _cheat(game, view, rng)
    return choose(view, level, rng, tracker)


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
        target, rank = ask
        repeat = asked[rank] == max(asked) >= 0  # the same rank twice running looks like a fault
        known, likely = tracker.holds(target, rank), tracker.share[target][rank]
        return known, repeat, hand.count(rank), likely, rng.random()

    return min((Ask(target, rank) for target in view.targets for rank in hand.ranks), key=harm)


def _exact(view: SeatView, level: str, rng: Random, game: Game | None = None) -> Move:
    from .authors import exact_ask  # the console's first screen does not wait for it

    return exact_ask(view, level, rng, game)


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
    from .hard import best_ask  # the console's first screen does not wait for these
    from .odds import Odds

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
