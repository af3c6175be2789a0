"""The computer levels. All but `cheat` see one seat's view, as a person does."""

from random import Random

from ..errors import GoFishError, IllegalMove, Problem
from ..game import Game
from ..moves import Ask, Move
from ..views import SeatView
from .tracker import Tracker

LEVELS = ("easy", "medium", "hard", "cheat")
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


_FAIR = {"easy": _easy, "medium": _medium, "hard": _hard}
