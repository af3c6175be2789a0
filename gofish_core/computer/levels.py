"""The computer levels. All but `cheat` see one seat's view, as a person does."""

from random import Random

from ..errors import GoFishError, IllegalMove, Problem
from ..game import Game
from ..moves import Move
from ..rules import Rules
from ..variants.authors import Authors
from ..variants.pond import Pond
from ..views import SeatView
from .authors import AuthorsMind
from .mind import Mind
from .pond import PondMind
from .tracker import Tracker

# Add only at the end: menus that are already posted on Discord count by position.
LEVELS = ("easy", "medium", "hard", "cheat", "gentle")
DEFAULT_LEVEL = "medium"
COMPUTER_NAMES = ("Marlin", "Coral", "Finn", "Pearl", "Gill", "Sandy", "Ray", "Minnow", "Pike")
_MINDS: dict[type, Mind] = {Pond: PondMind(), Authors: AuthorsMind()}


def mind_for(rules: Rules) -> Mind:
    """The mind for these rules' variant, or else for the variant that it is built on."""
    for kind in type(rules.variant).__mro__:
        if kind in _MINDS:
            return _MINDS[kind]
    raise NotImplementedError(f"No Mind plays the family {rules.family!r}.")


def choose(view: SeatView, level: str, rng: Random, tracker: Tracker | None = None) -> Move:
    """The move that a fair computer of this level makes from this view. A tracker saves time."""
    if level == "cheat" or level not in LEVELS:
        raise GoFishError(Problem.NO_SUCH_LEVEL, level=level)
    if not view.my_turn:
        raise IllegalMove(Problem.GAME_OVER if view.table.winners else Problem.NOT_YOUR_TURN)
    return mind_for(view.table.rules).choose(view, level, rng, tracker or Tracker())


def computer_move(game: Game, level: str, rng: Random, tracker: Tracker | None = None) -> Move:
    """The move for the seat to play. Only `cheat` is shown more than that seat's view."""
    view = game.view(game.turn)
    if level == "cheat":
        return mind_for(game.rules).cheat(game, view, rng)
    return choose(view, level, rng, tracker)
