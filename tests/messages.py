"""Reading a message's JSON as a person would."""

from bot.ui.card_emojis import CardEmojis
from bot.ui.delivery.slots import Page
from bot.ui.render.draw import Drawer
from gofish_core.text import Words


def drawn(table, slot, faces=None, note=""):
    """The components that one of a table's messages should have."""
    return Drawer(Words(), faces or CardEmojis())(
        table, slot, Page(note), False
    ).view.to_components()


def parts(components):
    for part in components:
        yield part
        yield from parts(part.get("components", []))


def text_of(message):
    blocks = [
        part["content"] for part in parts(message.get("components") or []) if "content" in part
    ]
    return "\n".join(filter(None, [message.get("content"), *blocks]))


def buttons_of(message, action=""):
    """The buttons that can be tapped, by label."""
    return {
        part["label"]: part["custom_id"]
        for part in parts(message.get("components") or [])
        if part["type"] == 2 and not part.get("disabled") and part["custom_id"].startswith(action)
    }
