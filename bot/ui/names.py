"""People's names, made safe to show."""

import re
import unicodedata
from functools import lru_cache

from ..storage.records import Player, Table
from . import phrases
from .wording import WORDS

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|^[-+#]|(?<=\d)\.(?= |$)")
_TRIGGERS = re.compile(r"[@<:]|\.(?=\w)")  # of pings, emoji and links


def clean(name: str) -> str:
    """A name as it is stored: one line, without direction marks or towers of accents."""
    kept, marks = [], 0
    for character in " ".join(name.split()):
        kind = unicodedata.category(character)
        marks = marks + 1 if kind[0] == "M" else 0
        if (kind not in ("Cc", "Cf", "Cs") or character == "\u200d") and marks < 4:
            kept.append(character)
    return "".join(kept)[:32].strip() or phrases.NAMELESS


@lru_cache(1024)
def escape(name: str) -> str:
    """A name as message text: no markup, ping or link, and it cannot turn its line around."""
    text = _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", name))
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in name):
        return f"\u2068{text}\u2069"
    return text


def label(table: Table, player: Player) -> str:
    """A seat's name, with a computer's level. It is plain text, for a button or a menu."""
    if player.user:
        return player.name
    return WORDS.say("{name} ({level})", name=player.name, level=table.options.level)


def short(table: Table, player: Player) -> str:
    """A seat's name where room is tight. A cheat is called one everywhere."""
    return label(table, player) if table.options.level == "cheat" else player.name


def in_sentences(table: Table) -> list[str]:
    return [escape(short(table, player)) for player in table.seats]
