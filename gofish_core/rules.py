"""The options a game is played under, and the named presets."""

from typing import Any, NamedTuple

from .errors import GoFishError, Problem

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
EXACT_OPTIONS = ("catch_again", "after_miss")  # all that can change when asks name a card

# These three options depend on each other. No other combination makes a game.
_ENDGAMES = [
    {"ending": ending, "refill": refill, "winner": winner}
    for ending, refill, winner in (
        ("all-sets", "turn", "most-sets"),
        ("all-sets", "one", "most-sets"),
        ("all-sets", "seven", "most-sets"),
        ("empty-hand", "never", "most-sets"),
        ("empty-hand", "never", "first-out"),
        ("short", "never", "most-sets"),
    )
]


class _Values(NamedTuple):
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
    exact: bool = False  # the whole deck is dealt and asks name a card; only a preset sets it


class Rules(_Values):
    """One value for each of `OPTIONS`. Rules that could not play to an end raise `GoFishError`."""

    __slots__ = ()

    def __init__(self, *_: Any, **__: Any) -> None:
        for option, value in zip(self._fields, self, strict=True):
            if value not in OPTIONS.get(option, (True, False)):
                raise GoFishError(Problem.BAD_OPTION, option=option, value=value)
            fixed = self.exact and option in OPTIONS and option not in EXACT_OPTIONS
            if fixed and value != self._field_defaults[option]:
                raise GoFishError(Problem.FIXED_RULE, option=option)
        if self.winner == "first-out" and self.ending != "empty-hand":
            raise GoFishError(Problem.FIRST_OUT_NEEDS_EMPTY_HAND)
        if self.ending == "all-sets" and self.refill == "never":
            raise GoFishError(Problem.ALL_SETS_NEEDS_REFILL)
        if self.ending != "all-sets" and self.refill != "never":
            raise GoFishError(Problem.REFILL_NEEDS_ALL_SETS)

    def changed(self, **changes: Any) -> Rules:
        """These rules with house rules on top. Options that depend on a change follow it."""
        values = self._asdict() | changes
        if values["exact"] != self.exact:
            raise GoFishError(Problem.BAD_OPTION, option="exact", value=values["exact"])
        if self.exact:
            return Rules(**values)
        fitting = [end for end in _ENDGAMES if all(changes.get(k, v) == v for k, v in end.items())]
        clash = {"winner": changes.get("winner", "most-sets")}  # blame only what was asked for
        nearest = max(fitting, key=lambda end: len(end.items() & values.items()), default=clash)
        return Rules(**values | nearest)

    @property
    def preset(self) -> str | None:
        """The name of the preset that these rules are, or None for house rules."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)

    def hand_size(self, seats: int) -> int:
        """The largest hand that is dealt."""
        if self.exact:
            return -(-52 // seats)
        return self.cards or (7 if seats == 2 else 5)

    @property
    def min_seats(self) -> int:
        # Each of two players would know the other's hand, and the first would take every book.
        return 3 if self.exact else MIN_SEATS

    @property
    def max_seats(self) -> int:
        return MAX_SEATS if self.exact else min(MAX_SEATS, 52 // self.hand_size(MAX_SEATS))

    def check_seats(self, seats: int) -> None:
        """Raise `GoFishError` if this many seats cannot be dealt."""
        if self.exact and not self.min_seats <= seats <= MAX_SEATS:
            raise GoFishError(Problem.EXACT_SEAT_RANGE, seats=seats)
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise GoFishError(Problem.SEAT_RANGE, seats=seats)
        if seats > self.max_seats:
            raise GoFishError(
                Problem.DECK_TOO_SMALL, seats=seats, cards=self.cards, most=self.max_seats
            )


_CLASSIC = Rules()
PRESETS = {
    "classic": _CLASSIC,
    "pairs": _CLASSIC.changed(
        cards=7,
        set_size=2,
        must_hold=False,
        catch_again=False,
        draw_again=False,
        laying="first-ask",
        winner="first-out",
    ),
    "rosetta": _CLASSIC.changed(cards=9, draw_again=False, refill="one"),
    "australian": _CLASSIC.changed(cards=7, set_size=2, refill="seven"),
    "authors": Rules(after_miss="asked", exact=True),
}
