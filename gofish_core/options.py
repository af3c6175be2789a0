"""The options that rules are made of, as plain values. `Rules` checks them."""

from typing import Any, NamedTuple

MIN_SEATS, MAX_SEATS = 2, 10

# Every value each option may take.
OPTIONS: dict[str, tuple[Any, ...]] = {
    "cards": (None, *range(1, 27)),
    "set_size": (4, 2),
    "must_hold": (True, False),
    "catch_again": (True, False),
    "draw_again": (True, False),
    "laying": ("deal", "first-ask", "choice"),
    "refill": ("turn", "one", "seven", "never"),
    "ending": ("all-sets", "empty-hand", "short"),
    "winner": ("most-sets", "first-out"),
    "after_miss": ("next", "asked"),
}


class RuleValues(NamedTuple):
    """They are saved by position, so add only at the end."""

    cards: int | None = None  # None deals seven to two players and five to more
    set_size: int = 4
    must_hold: bool = True
    catch_again: bool = True
    draw_again: bool = True
    laying: str = "deal"
    refill: str = "turn"
    ending: str = "all-sets"
    winner: str = "most-sets"
    after_miss: str = "next"
    family: str = "pond"  # the name of its `Variant`, which only a preset sets
