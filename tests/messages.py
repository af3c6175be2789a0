"""Reading a message's JSON as a person would."""

import re

from bot.ui.card_emojis import CardEmojis
from bot.ui.delivery.slots import Page
from bot.ui.render.draw import Drawer


def drawn(table, slot, faces=None, note="", log=None):
    """The components that one of a table's messages should have."""
    return Drawer(faces or CardEmojis())(
        table, slot, Page(note, log=log), False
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


_ASK = re.compile(
    r"❌\xa0no (?P<missed>\w+) from (?P<lacker>[^,✅❌🔻📚🍀]+)"
    r"|(?:✅\xa0|🔻\xa0took your )(?P<rank>\w+)(?:×(?P<n>\d))?(?: from (?P<giver>[^,✅❌🔻📚🍀]+))?"
)
_FACES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


def story_of(message):
    """Each ask that a message tells of, as a sentence such as `Ann asked Bob for 7s and got 1.`"""
    asks = []
    for line in text_of(message).replace("**", "").splitlines():
        asker, _, turn = line.partition(": ")
        for ask in _ASK.finditer(turn):
            target, rank = ask["lacker"] or ask["giver"] or "you", ask["missed"] or ask["rank"]
            got = ". Go fish!" if ask["missed"] else f" and got {ask['n'] or 1}."
            asks.append(f"{asker} asked {target.strip()} for {_FACES.get(rank, rank)}s{got}")
    return "\n".join(asks)
