"""What a player can do on their turn. Moves of one kind sort, so that they can break a tie."""

from dataclasses import dataclass

from .cards import Card, Rank


@dataclass(frozen=True, slots=True, order=True)
class Ask:
    """Ask another seat for a rank."""

    target: int
    rank: Rank


@dataclass(frozen=True, slots=True, order=True)
class AskCard:
    """Ask another seat for one card, where the rules are `exact`."""

    target: int
    card: Card

    @property
    def rank(self) -> Rank:
        return self.card.rank


@dataclass(frozen=True, slots=True, order=True)
class Lay:
    """Lay down a complete set, where the rules leave that to the player."""

    rank: Rank


Move = Ask | AskCard | Lay


def ask_for(target: int, wanted: Rank | Card) -> Ask | AskCard:
    return AskCard(target, wanted) if isinstance(wanted, Card) else Ask(target, wanted)
