"""What happened, as everyone at the table saw it."""

from dataclasses import dataclass

from .cards import Card, Rank


@dataclass(frozen=True, slots=True)
class Asked:
    """A seat asked another for a rank, and got this many cards. 0 means "Go fish!"."""

    seat: int
    target: int
    rank: Rank
    got: int


@dataclass(frozen=True, slots=True)
class AskedCard:
    """A seat asked another for one card, and got it (1) or did not (0)."""

    seat: int
    target: int
    card: Card
    got: int

    @property
    def rank(self) -> Rank:
        return self.card.rank


@dataclass(frozen=True, slots=True)
class Drew:
    """A seat drew from the pond: fishing if it follows a miss, else refilling an empty hand."""

    seat: int
    amount: int
    shown: Card | None = None


@dataclass(frozen=True, slots=True)
class Laid:
    """A seat laid down one set."""

    seat: int
    rank: Rank


@dataclass(frozen=True, slots=True)
class Passed:
    """A seat had nobody to ask."""

    seat: int


AnyAsked = Asked | AskedCard
Event = Asked | AskedCard | Drew | Laid | Passed
