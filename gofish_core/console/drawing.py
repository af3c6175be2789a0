"""Hands and the table as a terminal shows them, or as plain words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import phrases as shared
from ..cards import Card, Hand, Suit
from ..views import TableView
from ..wording import card_name, counted
from . import phrases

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

    def inline(self, cards: Iterable[Card]) -> str:
        text = ", ".join(map(card_name, cards)) if self.plain else " ".join(map(str, cards))
        return text or phrases.NOTHING

    def hand(self, hand: Hand, new: Hand) -> str:
        if self.plain:
            return phrases.YOUR_HAND.format(cards=self.inline(hand))
        faces = [self._face(card, card in new) for card in hand]
        across = max(1, (self.width + 1) // (_CARD_WIDTH + 1))
        lines = [phrases.YOUR_HAND.format(cards="").rstrip()]
        for start in range(0, len(faces), across):
            rows = zip(*faces[start : start + across], strict=True)
            lines += filter(None, (" ".join(row).rstrip() for row in rows))
        return "\n".join(lines)

    def _face(self, card: Card, new: bool) -> list[str]:
        ink = _RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else _BLACK
        if self.colour:
            rows = [f"{card.rank!s:<5}", f"  {card.suit}  ", f"{card.rank!s:>5}"]
        else:
            rows = ["┌───┐", f"│{card.rank!s:<3}│", f"│ {card.suit} │", "└───┘"]
        mark = phrases.NEW_MARK if new else ""
        return [*(self._paint(row, ink) for row in rows), mark.center(_CARD_WIDTH)]

    def _paint(self, text: str, code: str) -> str:
        return f"\x1b[{code}m{text}\x1b[0m" if self.colour else text


def seat_lines(table: TableView, names: Sequence[str], order: Iterable[int]) -> list[str]:
    """Each seat's number of cards, and the sets it has laid."""
    lines = []
    for seat in order:
        sets = counted(len(table.sets[seat]), shared.SETS[table.rules.set_size])
        if table.sets[seat]:
            sets = phrases.LAID.format(
                sets=sets, ranks=" ".join(map(str, sorted(table.sets[seat])))
            )
        cards = counted(table.hand_sizes[seat], shared.CARDS)
        lines.append(phrases.SEAT.format(name=names[seat], cards=cards, sets=sets))
    return lines
