"""One locale's words. Each literal given to `say`, `count` or `phrase` is a message.

Errors speak through this file, and cards raise errors, so it knows a card only by its shape.
"""

import gettext
import os
from collections.abc import Iterable
from typing import NamedTuple, Protocol

LOCALES = os.path.join(os.path.dirname(__file__), "text", "locales")
# Each catalogue's code, and its language's own name. Menus count by position: add at the end.
LANGUAGES = {
    "en": "English",
    "es": "Español",
    "pt_BR": "Português do Brasil",
    "fr": "Français",
    "de": "Deutsch",
    "ru": "Русский",
    "ja": "日本語",
}


def language_of(locale: str) -> str | None:
    """The catalogue for a code such as `es-419` or `de_AT.UTF-8`, if there is one."""
    name = locale.lower().replace("-", "_").replace(".", "_").replace("@", "_").partition("_")[0]
    return next((code for code in LANGUAGES if code.partition("_")[0] == name), None)


def phrase(text: str) -> str:
    """Mark a message in a table for extraction. `Words.say` translates it when it is used."""
    return text


class Card(Protocol):
    @property
    def rank(self) -> int: ...
    @property
    def suit(self) -> int: ...


class Noun(str):
    """A name in each form that its language needs: `{card}` is the first, `{card:2}` the next."""

    forms: list[str]

    def __new__(cls, forms: list[str]) -> Noun:
        noun = super().__new__(cls, forms[0])
        noun.forms = forms
        return noun

    def __getnewargs__(self) -> tuple[list[str]]:  # type: ignore[override]
        return (self.forms,)

    def __format__(self, number: str) -> str:
        return self.forms[min(int(number or 1), len(self.forms)) - 1]


class RankName(NamedTuple):
    """A rank's names. A sentence picks its own, as in `{rank.many}`."""

    one: Noun
    many: Noun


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
        self._catalogue = gettext.translation("gofish", folder, [locale], fallback=True)
        self._ranks = [RankName(*map(self._noun, names)) for names in _RANKS]

    def say(self, message: str, /, **facts: object) -> str:
        """Translate a message, and fill in its facts."""
        return self._catalogue.gettext(message).format(**facts)

    def count(self, one: str, many: str, n: int, /, **facts: object) -> str:
        """Like `say`, in the plural form that suits `n`, which the message may show as `{n}`."""
        return self._catalogue.ngettext(one, many, n).format(n=n, **facts)

    def _noun(self, message: str, /, **facts: object) -> Noun:
        return Noun(self.say(message, **facts).split("|"))

    def number(self, n: int) -> str:
        return f"{n:,}".replace(",", self.say("1,000")[1:-3])

    def rank(self, rank: int) -> RankName:
        return self._ranks[rank]

    def symbol(self, rank: int) -> str:
        """A rank where it stands alone, as in a list or on a button."""
        return self._ranks[rank].one.forms[0] if self.spelled else str(rank)

    def card(self, card: Card) -> Noun:
        return self._noun(_CARD_OF_SUIT[card.suit], rank=self.rank(card.rank))

    def face(self, card: Card) -> str:
        """A card where it stands alone. The selector keeps its suit from becoming an emoji."""
        return (
            self.card(card).forms[0]
            if self.spelled
            else f"{self.symbol(card.rank)}{card.suit}\ufe0e"
        )

    def cards(self, n: int) -> str:
        return self.count("{n} card", "{n} cards", n)

    def sets(self, n: int, size: int) -> str:
        if size == 2:
            return self.count("{n} pair", "{n} pairs", n)
        return self.count("{n} book", "{n} books", n)

    def series(self, items: Iterable[object]) -> str:
        """`a, b, c`."""
        return self.say(", ").join(map(str, items))

    def listed(self, items: Iterable[str]) -> Noun:
        """`a`, `a and b`, `a, b and c`, in each form that the items have."""
        nouns = [item if isinstance(item, Noun) else Noun([item]) for item in items]
        forms = []
        for number in range(1, 1 + max((len(noun.forms) for noun in nouns), default=1)):
            *rest, last = [f"{noun:{number}}" for noun in nouns] or [""]
            forms.append(
                self.say("{rest} and {last}", rest=self.series(rest), last=last) if rest else last
            )
        return Noun(forms)
