"""One locale's words. Babel extracts them with the keywords `say`, `count:1,2` and `phrase`."""

import gettext
import os
from collections.abc import Iterable
from typing import NamedTuple

from ..cards import Card, Rank
from ..errors import GoFishError

LOCALES = os.path.join(os.path.dirname(__file__), "locales")


def phrase(text: str) -> str:
    """Mark a message in a table for extraction. `Words.say` translates it when it is used."""
    return text


class RankName(NamedTuple):
    """The forms of a rank's name. A sentence picks its own, as in `{rank.many}`."""

    one: str
    many: str


_RANKS = (
    (phrase("2"), phrase("2s")),
    (phrase("3"), phrase("3s")),
    (phrase("4"), phrase("4s")),
    (phrase("5"), phrase("5s")),
    (phrase("6"), phrase("6s")),
    (phrase("7"), phrase("7s")),
    (phrase("8"), phrase("8s")),
    (phrase("9"), phrase("9s")),
    (phrase("10"), phrase("10s")),
    (phrase("Jack"), phrase("Jacks")),
    (phrase("Queen"), phrase("Queens")),
    (phrase("King"), phrase("Kings")),
    (phrase("Ace"), phrase("Aces")),
)
_CARD_OF_SUIT = (
    phrase("{rank.one} of clubs"),
    phrase("{rank.one} of diamonds"),
    phrase("{rank.one} of hearts"),
    phrase("{rank.one} of spades"),
)


class Words:
    """Turns data into one locale's text. Whatever its catalogue lacks is said in English.

    `spelled` is for a reader who wants words in place of symbols, such as `Jack` for `J`.
    """

    def __init__(self, locale: str = "en", folder: str = LOCALES, spelled: bool = False) -> None:
        self.locale, self.spelled = locale, spelled
        self._catalogue = (
            gettext.NullTranslations()  # the messages are English, and a search slows the start
            if locale == "en"
            else gettext.translation("gofish", folder, [locale.replace("-", "_")], fallback=True)
        )
        self._ranks = [RankName(*map(self._catalogue.gettext, forms)) for forms in _RANKS]

    def say(self, message: str, /, **facts: object) -> str:
        """Translate a message, and fill in its facts."""
        return self._catalogue.gettext(message).format(**facts)

    def count(self, one: str, many: str, n: int, /, **facts: object) -> str:
        """Like `say`, in the plural form that suits `n`, which the message may show as `{n}`."""
        return self._catalogue.ngettext(one, many, n).format(n=n, **facts)

    def rank(self, rank: Rank) -> RankName:
        return self._ranks[rank]

    def symbol(self, rank: Rank) -> str:
        """A rank where it stands alone, as in a list or on a button."""
        return self._ranks[rank].one if self.spelled else str(rank)

    def card(self, card: Card) -> str:
        return self.say(_CARD_OF_SUIT[card.suit], rank=self.rank(card.rank))

    def face(self, card: Card) -> str:
        """A card where it stands alone. The selector keeps its suit from becoming an emoji."""
        return self.card(card) if self.spelled else f"{self.symbol(card.rank)}{card.suit}\ufe0e"

    def cards(self, n: int) -> str:
        return self.count("{n} card", "{n} cards", n)

    def sets(self, n: int, size: int) -> str:
        if size == 2:
            return self.count("{n} pair", "{n} pairs", n)
        return self.count("{n} book", "{n} books", n)

    def series(self, items: Iterable[object]) -> str:
        """`a, b, c`."""
        return self.say(", ").join(map(str, items))

    def listed(self, items: Iterable[str]) -> str:
        """`a`, `a and b`, `a, b and c`."""
        names = list(items)
        if len(names) < 2:
            return "".join(names)
        return self.say("{rest} and {last}", rest=self.series(names[:-1]), last=names[-1])

    def ranks_meant(self, start: str) -> list[Rank]:
        """The rank that a text is, or else each whose name it begins."""
        try:
            return [Rank.parse(start)]
        except GoFishError:
            start = start.strip().casefold()
            return [
                r for r in Rank if any(n.casefold().startswith(start) for n in (r.name, str(r)))
            ]
