"""What a player can do on their turn."""

from typing import NamedTuple

from .cards import Rank


class Ask(NamedTuple):
    """Ask another seat for a rank."""

    target: int
    rank: Rank


class Lay(NamedTuple):
    """Lay down a complete set, where the rules leave that to the player."""

    rank: Rank


Move = Ask | Lay


class IllegalMove(ValueError):
    """A refused move. Its reason may tell of the player's hand: show it to them alone."""
