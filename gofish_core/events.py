"""What happened, as everyone at the table saw it.

Each kind has a different number of fields, so events of two kinds never compare equal.
"""

from typing import NamedTuple

from .cards import Card, Rank


class Asked(NamedTuple):
    """A seat asked another for a rank, and got this many cards. None means "Go fish!"."""

    seat: int
    target: int
    rank: Rank
    got: int


class Drew(NamedTuple):
    """A seat drew from the pond: fishing if it follows a miss, else refilling an empty hand."""

    seat: int
    amount: int
    shown: Card | None


class Laid(NamedTuple):
    """A seat laid down one set."""

    seat: int
    rank: Rank


class Passed(NamedTuple):
    """A seat had nobody to ask."""

    seat: int


Event = Asked | Drew | Laid | Passed
