"""What a player can do on their turn."""

from typing import NamedTuple

from .cards import Card, Rank
from .kinds import equal_by_kind


@equal_by_kind
class Ask(NamedTuple):
    """Ask another seat for a rank."""

    target: int
    rank: Rank


@equal_by_kind
class AskCard(NamedTuple):
    """Ask another seat for one card, where the rules are `exact`."""

    target: int
    card: Card

    @property
    def rank(self) -> Rank:
        return self.card.rank


@equal_by_kind
class Lay(NamedTuple):
    """Lay down a complete set, where the rules leave that to the player."""

    rank: Rank


Move = Ask | AskCard | Lay
