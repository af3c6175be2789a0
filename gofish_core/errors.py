"""What the game refuses, as data. `text.errors` puts it into words."""

from enum import Enum, auto
from typing import Any


class Problem(Enum):
    """Why something was refused. The comments name the facts that come with each."""

    NOT_A_RANK = auto()  # choices, if a player typed it
    NOT_A_CARD = auto()  # text
    DECK_REPEATS = auto()  # card
    DECK_SHORT = auto()  # count, missing
    DECK_EMPTY = auto()

    BAD_OPTION = auto()  # option, value
    FIRST_OUT_NEEDS_EMPTY_HAND = auto()
    ALL_SETS_NEEDS_REFILL = auto()
    REFILL_NEEDS_ALL_SETS = auto()
    FIXED_RULE = auto()  # option
    EXACT_SEAT_RANGE = auto()  # seats
    SEAT_RANGE = auto()  # seats
    DECK_TOO_SMALL = auto()  # seats, cards, most
    NO_SUCH_LEVEL = auto()  # level

    GAME_OVER = auto()
    NOT_YOUR_TURN = auto()
    ASKED_YOURSELF = auto()
    NO_SUCH_SEAT = auto()
    TARGET_EMPTY = auto()
    MUST_HOLD = auto()  # rank, choices
    MUST_HOLD_NOW = auto()  # rank, choices
    NAME_A_SUIT = auto()  # rank, askable
    NAME_A_RANK = auto()
    ALREADY_HELD = auto()  # card, askable
    SETS_LAY_THEMSELVES = auto()
    NO_SUCH_SET = auto()
    TWO_RANKS = auto()
    NO_SUCH_NAME = auto()  # names


class GoFishError(ValueError):
    """A `problem` and its `facts`. Its `str` is English, and its `repr` hides the facts."""

    def __init__(self, problem: Problem, /, **facts: Any) -> None:
        super().__init__(problem)
        self.problem, self.facts = problem, facts

    def __str__(self) -> str:
        # Imported here because `text` is built on the modules that raise this.
        from .text import Words
        from .text.errors import explain

        return explain(Words(), self)


class IllegalMove(GoFishError):
    """A refused move. Its facts may tell of the player's hand: show it to them alone."""
