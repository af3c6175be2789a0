"""Discord's message components as plain data, and what a button's `custom_id` says."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Component = dict[str, Any]

TEXT_LIMIT = 4000  # characters in all the text of one message
PRIMARY, SECONDARY, SUCCESS, DANGER = 1, 2, 3, 4
BLUE, GREEN, GOLD, GREY = 0x2E86DE, 0x2BA84A, 0xF1B434, 0x80848E

_TAP = re.compile(r"([a-z_]{1,16})((?::[0-9]{1,19}){0,6})")


class Tap(NamedTuple):
    """A button's action and its numbers. They name a game and a move, never a card."""

    action: str
    numbers: tuple[int, ...]

    @staticmethod
    def parse(custom_id: str) -> "Tap | None":
        if not (match := _TAP.fullmatch(custom_id)):
            return None
        numbers = tuple(map(int, match[2].split(":")[1:]))
        return Tap(match[1], numbers) if all(n < 1 << 63 for n in numbers) else None


def tap(action: str, *numbers: int) -> str:
    return ":".join((action, *map(str, numbers)))


def text(*lines: str) -> Component:
    return {"type": 10, "content": "\n".join(filter(None, lines))}


def button(label: str, custom_id: str, style: int = SECONDARY, enabled: bool = True) -> Component:
    made = {"type": 2, "style": style, "label": label, "custom_id": custom_id}
    return made if enabled else made | {"disabled": True}


def rows(buttons: Sequence[Component]) -> list[Component]:
    """Buttons in as few rows as will hold them, evenly filled."""
    count = -(-len(buttons) // 5)
    across = -(-len(buttons) // count) if count else 1
    starts = range(0, len(buttons), across)
    return [{"type": 1, "components": list(buttons[i : i + across])} for i in starts]


def select(custom_id: str, entries: Mapping[str, str], chosen: int | None, hint: str) -> Component:
    """A menu of labels and their descriptions. Its values are their places."""
    options = [
        {"label": label, "description": about, "value": str(place), "default": place == chosen}
        for place, (label, about) in enumerate(entries.items())
    ]
    menu = {"type": 3, "custom_id": custom_id, "options": options}
    return {"type": 1, "components": [menu | {"placeholder": hint} if hint else menu]}


def picture(filename: str, alt_text: str) -> Component:
    item = {"media": {"url": f"attachment://{filename}"}, "description": alt_text}
    return {"type": 12, "items": [item]}


def rule() -> Component:
    return {"type": 14}


def card(colour: int, *parts: Component) -> list[Component]:
    """A whole message: one container with a coloured edge."""
    shown = [part for part in parts if part.get("content") != ""]
    return [{"type": 17, "accent_color": colour, "components": shown}]


def length(*lines: str) -> int:
    """The room that lines take up, counting an emoji as two characters as Discord may."""
    return sum(len(line.encode("utf-16-le")) // 2 + 1 for line in lines)
