"""Hands and the table as a terminal shows them, or as plain words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..cards import Card, Hand, Suit
from ..text import Words
from ..views import TableView

_CARD_WIDTH = 5
_RED, _BLACK, _BOLD = "38;5;160;48;5;231", "38;5;16;48;5;231", "1"


class Style(NamedTuple):
    """How to draw. Plain is ASCII words, with no wrapping and no colour."""

    plain: bool = True
    colour: bool = False
    width: int = 80

    def bold(self, text: str) -> str:
        return self._paint(text, _BOLD)

    def wrap(self, text: str) -> str:
        """Break a line between words. (`textwrap` would add a tenth to the start-up time.)"""
        if self.plain or len(text) <= self.width:
            return text
        cut = text.rfind(" ", 0, self.width + 1)
        return text if cut < 1 else f"{text[:cut]}\n{self.wrap(text[cut + 1 :])}"

    def inline(self, words: Words, cards: Iterable[Card]) -> str:
        return words.series(map(words.card, cards)) if self.plain else " ".join(map(str, cards))

    def hand(self, words: Words, hand: Hand, new: Hand) -> str:
        if self.plain:
            return words.say("Your hand: {cards}", cards=self.inline(words, hand))
        mark = words.say("new")
        faces = [self._face(card, mark if card in new else "") for card in hand]
        across = max(1, (self.width + 1) // (_CARD_WIDTH + 1))
        lines = [words.say("Your hand:")]
        for start in range(0, len(faces), across):
            rows = zip(*faces[start : start + across], strict=True)
            lines += filter(None, (" ".join(row).rstrip() for row in rows))
        return "\n".join(lines)

    def _face(self, card: Card, mark: str) -> list[str]:
        ink = _RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else _BLACK
        if self.colour:
            rows = [f"{card.rank!s:<5}", f"  {card.suit}  ", f"{card.rank!s:>5}"]
        else:
            rows = ["┌───┐", f"│{card.rank!s:<3}│", f"│ {card.suit} │", "└───┘"]
        return [*(self._paint(row, ink) for row in rows), mark.center(_CARD_WIDTH)]

    def _paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour else text


def seat_lines(
    words: Words, table: TableView, names: Sequence[str], order: Iterable[int]
) -> list[str]:
    """Each seat's number of cards, and the sets it has laid."""
    lines = []
    for seat in order:
        laid = table.sets[seat]
        facts = {
            "name": names[seat],
            "cards": words.cards(table.hand_sizes[seat]),
            "sets": words.sets(len(laid), table.rules.set_size),
        }
        if laid:
            ranks = " ".join(map(str, sorted(laid)))
            lines.append(words.say("{name}: {cards}, {sets} ({ranks})", ranks=ranks, **facts))
        else:
            lines.append(words.say("{name}: {cards}, {sets}", **facts))
    return lines
