"""Hands and the table as a terminal shows them, or as plain words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from ..cards import Card, Hand, Suit
from ..text import Words
from ..views import TableView

_CARD_WIDTH, _FANNED_WIDTH = 5, 4
_RED, _BLACK, _BOLD = "38;5;160;48;5;231", "38;5;16;48;5;231", "1"


class Style(NamedTuple):
    """How to draw. Plain is ASCII words, with no wrapping, no colour and no waiting."""

    plain: bool = True
    colour: bool = False
    width: int = 80
    height: int = 24

    def bold(self, text: str) -> str:
        return self._paint(text, _BOLD)

    def wrap(self, text: str) -> list[str]:
        """Break a line, between words if it can. Unlike `textwrap`, it allows for wide letters."""
        if self.plain or _columns(text) <= self.width:
            return [text]
        cut = text.rfind(" ", 0, self.width + 1)
        while cut > 0 and _columns(text[:cut]) > self.width:
            cut = text.rfind(" ", 0, cut)
        if cut < 1 or (not text.isascii() and _columns(text[:cut]) < self.width // 2):
            cut = next(
                n for n in range(self.width, 0, -1) if n == 1 or _columns(text[:n]) <= self.width
            )
        return [text[:cut], *self.wrap(text[cut:].lstrip(" "))]

    def paired(self, lines: list[str]) -> list[str]:
        """A long list, two to a row where they fit."""
        if self.plain or len(lines) < 5:
            return lines
        half, rows = self.width // 2, lines[:1]
        for line in lines[1:]:
            if (gap := half - _columns(rows[-1])) > 1 and _columns(line) <= half:
                rows[-1] += " " * gap + line
            else:
                rows.append(line)
        return rows

    def inline(self, words: Words, cards: Iterable[Card]) -> str:
        return words.series(map(words.card, cards)) if self.plain else " ".join(map(str, cards))

    def hand(self, words: Words, hand: Hand, new: Hand) -> list[str]:
        """The cards side by side, or overlapping when one row would not hold them."""
        if not hand:
            return self.wrap(words.say("Your hand is empty."))
        if self.plain:
            return [words.say("Your hand: {cards}", cards=self.inline(words, hand))]
        cards, mark, lines = list(hand), words.say("new"), [words.say("Your hand:")]
        fanned = len(cards) * (_CARD_WIDTH + 1) - 1 > self.width
        across = max(1, (self.width - 1) // _FANNED_WIDTH) if fanned else len(cards)
        for start in range(0, len(cards), across):
            row = cards[start : start + across]
            faces = [
                self._face(card, mark if card in new else "", fanned and card != row[-1])
                for card in row
            ]
            gap = "" if fanned else " "
            lines += filter(None, (gap.join(parts).rstrip() for parts in zip(*faces, strict=True)))
        return lines

    def _face(self, card: Card, mark: str, covered: bool) -> list[str]:
        ink = _RED if card.suit in (Suit.HEARTS, Suit.DIAMONDS) else _BLACK
        rank, width = str(card.rank), _FANNED_WIDTH if covered else _CARD_WIDTH
        rows = ["┌───┐", f"│{rank:<3}│", f"│ {card.suit} │", f"│{rank:>3}│", "└───┘"]
        while _columns(mark) > width:
            mark = mark[:-1]
        under = " " * ((_CARD_WIDTH - _columns(mark)) // 2 * (_columns(mark) < width)) + mark
        under += " " * (width - _columns(under))
        return [*(self._paint(row[:width], ink) for row in rows), under]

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
            symbols = map(words.symbol, sorted(laid))
            ranks = words.series(symbols) if words.spelled else " ".join(symbols)
            lines.append(words.say("{name}: {cards}, {sets} ({ranks})", ranks=ranks, **facts))
        else:
            lines.append(words.say("{name}: {cards}, {sets}", **facts))
    return lines


def _columns(text: str) -> int:
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))
