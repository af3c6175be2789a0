"""The room that Discord gives one message's text, and what gives way when there is too much."""

from collections.abc import Sequence
from typing import Any

from discord import ui

TEXT_LIMIT = 4000  # characters in all the text of one message
_CUT = "…"


class StoryText(ui.TextDisplay[Any]):
    """A title and lines of story. If the message is too long, `note` replaces the oldest lines."""

    def __init__(self, title: str, lines: Sequence[str], note: str = _CUT) -> None:
        self.title, self.lines, self.note = title, lines, note
        super().__init__(joined(title, *lines))


def fit(blocks: list[ui.TextDisplay[Any]]) -> None:
    """Make a message's blocks of text fit: any story gives way first, then the longest block."""
    over = length(*(block.content for block in blocks)) - TEXT_LIMIT
    for block in sorted(blocks, key=lambda b: (not isinstance(b, StoryText), -len(b.content))):
        if over <= 0:
            return
        before = length(block.content)
        block.content = _shortened(block, before - over)
        over -= before - length(block.content)


def _shortened(block: ui.TextDisplay[Any], room: int) -> str:
    """Only whole lines go, so that no markup is left open."""
    if isinstance(block, StoryText):
        kept = last_that_fit(block.lines, room - length(block.title, block.note))
        return joined(block.title, block.note if block.lines else "", *kept)
    kept = last_that_fit(block.content.split("\n")[::-1], room - length(_CUT))
    return joined(*kept[::-1], _CUT)


def last_that_fit(lines: Sequence[str], room: int) -> Sequence[str]:
    start = len(lines)
    while start and (room := room - length(lines[start - 1])) >= 0:
        start -= 1
    return lines[start:]


def length(*lines: str) -> int:
    """The room that lines take up. Discord may count an emoji twice, and also limits the bytes."""
    sizes = (max(len(line.encode("utf-16-le")) // 2, len(line.encode()) * 4 // 9) for line in lines)
    return sum(sizes) + len(lines)


def joined(*lines: str) -> str:
    return "\n".join(filter(None, lines))
