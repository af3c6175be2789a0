"""The computer levels. All but `cheat` see one seat's view, as a person does."""

from random import Random

from .. import phrases
from ..cards import Hand
from ..game import Game
from ..moves import Ask, IllegalMove, Move
from ..views import SeatView
from .hard import best_ask
from .odds import Odds
from .tracker import track

LEVELS = ("easy", "medium", "hard", "cheat")
DEFAULT_LEVEL = "medium"


def choose(view: SeatView, level: str, rng: Random) -> Move:
    """The move that a fair computer of this level makes from this view."""
    if level not in _FAIR:
        raise ValueError(phrases.NO_SUCH_LEVEL.format(level=level))
    if not view.my_turn:
        raise IllegalMove(phrases.GAME_OVER if view.table.winners else phrases.NOT_YOUR_TURN)
    if lays := view.legal_lays:
        return lays[0]
    return _FAIR[level](view, rng)


def computer_move(game: Game, level: str, rng: Random) -> Move:
    """The move for the seat to play. Only `cheat` is shown more than that seat's view."""
    view = game.view(game.turn)
    if level == "cheat":
        return view.legal_lays[0] if view.legal_lays else _cheat(game, view, rng)
    return choose(view, level, rng)


def _easy(view: SeatView, rng: Random) -> Ask:
    return Ask(rng.choice(view.targets), rng.choice(view.hand.ranks))


def _medium(view: SeatView, rng: Random) -> Ask:
    tracker, hand, targets = track(view.table), view.hand, view.targets
    catches = [Ask(t, rank) for rank in hand.ranks for t in targets if tracker.holds(t, rank)]
    if catches:
        return max(catches, key=lambda ask: (hand.count(ask.rank), rng.random()))
    rank = min(hand.ranks, key=lambda rank: (tracker.asked[view.seat][rank], rng.random()))
    return Ask(rng.choice(targets), rank)


def _hard(view: SeatView, _: Random) -> Ask:
    return best_ask(Odds(view))


def _cheat(game: Game, view: SeatView, rng: Random) -> Ask:
    hands = [Hand(mask) for mask in game.masks]

    def worth(ask: Ask) -> tuple[bool, bool, int, float]:
        got = hands[ask.target].count(ask.rank)
        gives_win = game.rules.winner == "first-out" and got == len(hands[ask.target])
        safe = not gives_win or not game.pond  # with no pond, waiting cannot help
        return safe, got > 0, got + view.hand.count(ask.rank), rng.random()

    return max((Ask(t, rank) for t in view.targets for rank in view.hand.ranks), key=worth)


_FAIR = {"easy": _easy, "medium": _medium, "hard": _hard}
