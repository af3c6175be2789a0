"""What the computer must know to play and teach one family of games."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from ..game import Game
from ..moves import Ask, AskCard, Move
from ..views import SeatView
from .tracker import Tracker

FAR = 0.3  # the least gap between two chances that is worth telling


class Reason(Enum):
    """Why a move is advised."""

    SAFE = auto()  # a laid set cannot be lost
    ASKED = auto()  # the target asked for the rank, and still has it
    SEEN = auto()  # the target was seen to take the very card
    DEDUCED = auto()  # the play proves in some other way that the target has it
    CLAIMED = auto()  # the target asked for it, where a bluff is allowed
    RACE = auto()  # a catch would help the target to run out
    QUIET = auto()  # a sure miss, for a rank that the player is known to hold
    MISS = auto()  # any other sure miss
    STUCK = auto()  # every ask is a sure miss, and the pond is empty
    DRAWN = auto()  # the target has drawn since it was last asked for the rank
    GROUP = auto()  # the player holds several
    OPEN = auto()  # nothing rules it out


class Hint(NamedTuple):
    """An advised move. It tells of the player's hand, so its `repr` hides the move."""

    move: Move
    reason: Reason
    chance: float  # that the move succeeds; 0 or 1 only when that is certain
    held: int  # cards of the rank in the player's hand
    turns_ago: int = 0  # since the target asked for the rank, for `ASKED` and `CLAIMED`

    def __repr__(self) -> str:
        return f"<Hint {self.reason.name}>"


class Option(NamedTuple):
    """An ask that was open to the player, as it looked from their seat."""

    ask: Ask | AskCard
    chance: float
    since: int = 0  # the number of the move that told of it, if one did


class Lesson(NamedTuple):
    """An ask that was better than the one made, before a review looks up how it could be known."""

    chance: float  # of the ask that was made
    better: Option
    holders: tuple[int, ...]  # who had the rest of a set, if the better ask led surely to one
    gap: float  # by how much it was better


class Mind(ABC):
    """Each view is that of the seat to play."""

    @abstractmethod
    def choose(self, view: SeatView, level: str, rng: Random, tracker: Tracker) -> Move:
        """The move of a fair level."""

    @abstractmethod
    def cheat(self, game: Game, view: SeatView, rng: Random) -> Move:
        """The move of the level that sees every hand."""

    @abstractmethod
    def hint(self, view: SeatView, tracker: Tracker) -> Hint:
        """The move of `hard`, with its odds and a true reason."""

    @abstractmethod
    def lessons(self, view: SeatView, made: Ask | AskCard, tracker: Tracker) -> Iterator[Lesson]:
        """The asks that were clearly better than this one, best first."""
