"""Go Fish: the rules, the views each player may see, and computer players."""

from typing import TYPE_CHECKING

from .cards import Card, Deck, Hand, Rank, Suit
from .computer import LEVELS, choose
from .errors import GoFishError, IllegalMove, Problem
from .events import Asked, AskedCard, Drew, Event, Laid, Passed
from .game import Game
from .moves import Ask, AskCard, Lay, Move
from .rules import PRESETS, Rules
from .views import SeatView, TableView

if TYPE_CHECKING:
    from .computer.strategies import Odds, evaluate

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

if not TYPE_CHECKING:  # or a type checker would accept any name at all

    def __getattr__(name: str) -> object:
        """Load these on first use, so that the console's first screen does not wait for them."""
        if name not in ("Odds", "evaluate"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .computer import strategies

        return getattr(strategies, name)
