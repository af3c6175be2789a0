"""Go Fish: the rules, the views each player may see, and computer players."""

from .cards import Card, Deck, Hand, Rank, Suit
from .computer import LEVELS, choose
from .computer.strategies import Odds, evaluate
from .errors import GoFishError, IllegalMove, Problem
from .events import Asked, AskedCard, Drew, Event, Laid, Passed
from .game import Game
from .moves import Ask, AskCard, Lay, Move
from .rules import PRESETS, Rules
from .views import SeatView, TableView

__version__ = "0.2.0"

__all__ = [
    "LEVELS",
    "PRESETS",
    "Ask",
    "AskCard",
    "Asked",
    "AskedCard",
    "Card",
    "Deck",
    "Drew",
    "Event",
    "Game",
    "GoFishError",
    "Hand",
    "IllegalMove",
    "Laid",
    "Lay",
    "Move",
    "Odds",
    "Passed",
    "Problem",
    "Rank",
    "Rules",
    "SeatView",
    "Suit",
    "TableView",
    "choose",
    "evaluate",
]
