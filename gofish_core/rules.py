"""The rules that a game is played under, and the named presets."""

from typing import Any

from .errors import GoFishError, Problem
from .options import OPTIONS, RuleValues
from .variants.authors import Authors
from .variants.pond import Pond
from .variants.variant import Variant

VARIANTS = {variant.name: variant for variant in (Pond(), Authors())}


class Rules(RuleValues):
    """One value for each of `OPTIONS`. Rules that could not play to an end raise `GoFishError`."""

    __slots__ = ()

    def __init__(self, *_: Any, **__: Any) -> None:
        if self.family not in VARIANTS:
            raise GoFishError(Problem.BAD_OPTION, option="family", value=self.family)
        for option, allowed in OPTIONS.items():
            if (value := getattr(self, option)) not in allowed:
                raise GoFishError(Problem.BAD_OPTION, option=option, value=value)
        self.variant.check_rules(self)

    def changed(self, **changes: Any) -> Rules:
        """These rules with house rules on top. Options that depend on a change follow it."""
        for option, value in changes.items():
            if option not in OPTIONS and getattr(self, option, None) != value:
                raise GoFishError(Problem.BAD_OPTION, option=option, value=value)
        house = {option: value for option, value in changes.items() if option in OPTIONS}
        return Rules(**self._asdict() | house | self.variant.implied(self, house))

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.family]

    @property
    def exact(self) -> bool:
        """Whether an ask names one card, rather than a rank."""
        return self.variant.asks_name_cards

    @property
    def preset(self) -> str | None:
        """The name of the preset that these rules are, or None for house rules."""
        return next((name for name, rules in PRESETS.items() if rules == self), None)

    def hand_size(self, seats: int) -> int:
        """The largest hand that is dealt."""
        return self.variant.hand_size(self, seats)

    @property
    def min_seats(self) -> int:
        return self.variant.min_seats

    @property
    def max_seats(self) -> int:
        return self.variant.max_seats(self)

    def check_seats(self, seats: int) -> None:
        """Raise `GoFishError` if this many seats cannot be dealt."""
        self.variant.check_seats(self, seats)


_CLASSIC = Rules()
# Add only at the end: menus that are already posted on Discord count by position.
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
    "authors": Rules(after_miss="asked", family=Authors.name),
}
