"""Reading a message's JSON as a person would."""

import re

from bot.ui.card_emojis import CardEmojis
from bot.ui.delivery.slots import Page
from bot.ui.render.draw import Drawer
from bot.ui.render.log import page_now


def drawn(table, slot, faces=None, note="", log=None):
    """The components that one of a table's messages should have."""
    page = Page(note, log=None if log is None else page_now(table, log))
    return Drawer(faces or CardEmojis())(table, slot, page, False).view.to_components()


def timeless(components):
    """For comparing drawings that were made at different times."""
    return re.sub(r"<t:\d+", "", repr(components))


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


def broken_limits(message):
    """Each of Discord's limits that a message, or an answer to autocomplete, goes beyond."""
    everything, text = list(parts(message.get("components") or [])), text_of(message)
    ids = [part["custom_id"] for part in everything if "custom_id" in part]
    menus = [part["options"] for part in everything if "options" in part]
    options = [option for menu in (*menus, message.get("choices", [])) for option in menu]
    sizes = {  # what is measured, with its least and its most
        "components": ([everything], 0, 40),
        "text": ([text.encode("utf-16-le")[::2]], 0, 4000),
        "bytes of text": ([text.encode()], 0, 10_000),
        "content": ([message.get("content") or ""], 0, 2000),
        "block of text": ([p["content"].strip() for p in everything if p["type"] == 10], 1, 4000),
        "row": ([part["components"] for part in everything if part["type"] == 1], 1, 5),
        "id": (ids, 1, 100),
        "label": ([part["label"].strip() for part in everything if "label" in part], 1, 80),
        "placeholder": ([part.get("placeholder") or "" for part in everything], 0, 150),
        "menu": (menus, 1, 25),
        "choices": ([message.get("choices", [])], 0, 25),
        "option": ([v for o in options for v in o.values() if isinstance(v, str)], 1, 100),
    }
    broken = [
        name
        for name, (measured, least, most) in sizes.items()
        if not all(least <= len(one) <= most for one in measured)
    ]
    distinct = [ids, *([option["value"] for option in menu] for menu in menus)]
    return broken + ["repeated id or value"] * any(len(set(one)) < len(one) for one in distinct)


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
