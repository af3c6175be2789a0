"""The pieces that messages are made of."""

from collections.abc import Sequence
from typing import Any

from discord import MediaGalleryItem, ui

from ...model import TableFacts
from .budget import fit, joined

Part = ui.Item[Any]
rule = ui.Separator

BLUE, GREEN, GOLD, GREY = 0x2E86DE, 0x2BA84A, 0xF1B434, 0x80848E


def text(*lines: str) -> Part:
    return ui.TextDisplay(joined(*lines))


def rows(buttons: Sequence[Part]) -> list[Part]:
    """Buttons in as few rows as will hold them, evenly filled."""
    count = -(-len(buttons) // 5)
    across = -(-len(buttons) // count) if count else 1
    return [ui.ActionRow(*buttons[i : i + across]) for i in range(0, len(buttons), across)]


def picture(filename: str, alt_text: str) -> Part:
    return ui.MediaGallery(MediaGalleryItem(f"attachment://{filename}", description=alt_text))


def layout(*parts: Part) -> ui.LayoutView:
    """A whole message, cut to fit. It is stopped, so that discord.py keeps nothing of it."""
    made = ui.LayoutView(timeout=None)
    for part in parts:
        made.add_item(part)
    fit([part for part in made.walk_children() if isinstance(part, ui.TextDisplay)])
    made.stop()
    return made


def card(colour: int, *parts: Part) -> ui.LayoutView:
    """A whole message in one container with a coloured edge."""
    shown = [part for part in parts if not isinstance(part, ui.TextDisplay) or part.content]
    return layout(ui.Container(*shown, accent_colour=colour))


def link(table: TableFacts, message: int | None = None) -> str:
    channel = f"https://discord.com/channels/{table.venue.server or '@me'}/{table.venue.channel}"
    return f"{channel}/{message}" if message else channel
