"""What happened, as everyone at the table saw it."""

from typing import NamedTuple

from .cards import Card, Rank
from .kinds import equal_by_kind


@equal_by_kind
class Asked(NamedTuple):
    """A seat asked another for a rank, and got this many cards. None means "Go fish!"."""

    seat: int
    target: int
    rank: Rank
    got: int


@equal_by_kind
class AskedCard(NamedTuple):
    """A seat asked another for one card, and got it (1) or did not (0)."""

    seat: int
    target: int
    card: Card
    got: int

    @property
    def rank(self) -> Rank:
        return self.card.rank


@equal_by_kind
class Drew(NamedTuple):
    """A seat drew from the pond: fishing if it follows a miss, else refilling an empty hand."""

    seat: int
    amount: int
    shown: Card | None


@equal_by_kind
class Laid(NamedTuple):
    """A seat laid down one set."""

    seat: int
    rank: Rank


@equal_by_kind
class Passed(NamedTuple):
    """A seat had nobody to ask."""

    seat: int


AnyAsked = Asked | AskedCard
Event = Asked | AskedCard | Drew | Laid | Passed
