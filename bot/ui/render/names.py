"""People's names, made safe to show."""

import re
import unicodedata
from functools import lru_cache

from gofish_core.text import Words, phrase
from gofish_core.text.rules import level_name

from ...model import AnyTable, Computer, Player, Presence, TableFacts
from ...tables.seating import as_seen
from ...tables.standings import has_forfeited

_MARKUP = re.compile(r"[\\*_~`|\[\]<>]|^[-+#]|(?<=\d)\.(?= |$)")
_TRIGGERS = re.compile(r"[@<:]|\.(?=\w)")  # of pings, emoji and links
# Unseen, but part of a spelling: joiners, Mongolian's vowel separator, and the tags in a flag.
_SPELLING = re.compile("[\u200c\u200d\u180e\U000e0020-\U000e007f]")
_STORY_NAME = 12
FORFEITED = phrase("{name} (forfeited)")
_ABSENT = {
    Presence.INVITED: phrase("{name} (invited)"),
    Presence.AWAY: phrase("{name} (away; a computer plays)"),
    Presence.LEFT: phrase("{name} (left; a computer plays)"),
    Presence.REMOVED: phrase("{name} (removed; a computer plays)"),
}


@lru_cache(1024)
def clean(name: str, words: Words) -> str:
    """A name as it is stored: one visible line, without direction marks or towers of accents."""
    kept, marks = [], 0
    for character in " ".join(name.split()):
        kind = unicodedata.category(character)
        marks = marks + 1 if kind[0] == "M" else 0
        if (kind not in ("Cc", "Cf", "Cs") or _SPELLING.match(character)) and marks < 4:
            kept.append(character)
    cleaned = "".join(kept)[:32].strip()
    return cleaned if as_seen(cleaned) else words.say("Player")


@lru_cache(1024)
def escape(name: str) -> str:
    """A name as message text: no markup, ping or link, and no reversal of the text around it."""
    text = _TRIGGERS.sub("\\g<0>\u200b", _MARKUP.sub(r"\\\g<0>", name))
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in name):
        return f"\u2068{text}\u2069"
    return text


def label(words: Words, table: TableFacts, player: Player) -> str:
    """A seat's name, with a computer's level. It is plain text, for a button or a menu."""
    if not isinstance(player, Computer):
        return player.name
    level = level_name(words, table.options.level)
    return words.say("{name} ({level})", name=player.name, level=level)


def short(words: Words, table: TableFacts, player: Player) -> str:
    """A seat's name where room is tight. A cheat is called one everywhere."""
    return label(words, table, player) if table.options.level == "cheat" else player.name


def in_sentences(words: Words, table: TableFacts, move: int) -> list[str]:
    return [escape(short(words, table, player)) for player in holders(table, move)]


def holders(table: TableFacts, move: int) -> list[Player]:
    """Who had each seat at a move."""
    seats, players = list(table.seats), table.seats + table.former
    later = [(lost, player) for player in players for lost in player.unseated if lost.move > move]
    for lost, player in sorted(later, key=lambda entry: entry[0].move)[::-1]:
        seats[lost.seat] = player
    return seats


def in_story(words: Words, table: TableFacts, players: list[Player]) -> list[str]:
    """Long names cut short, in the first way that tells each from the others."""
    cuts = [_cuts(player.name) for player in players]
    taken = [cut for own in cuts for cut in own]
    return [
        escape(next((cut for cut in own if taken.count(cut) == 1), None) or short(words, table, p))
        for p, own in zip(players, cuts, strict=True)
    ]


def _cuts(name: str) -> tuple[str, ...]:
    """Without its end, or else without its middle."""
    if len(name) <= _STORY_NAME:
        return ()
    return f"{name[: _STORY_NAME - 1]}…", f"{name[: _STORY_NAME - 4]}…{name[-3:]}"


def in_lists(words: Words, table: AnyTable, player: Player) -> str:
    """A seat's name with who is playing it."""
    name = escape(label(words, table, player))
    if isinstance(player, Computer):
        return f"🤖 {name}"
    if player.presence in _ABSENT:
        return words.say(_ABSENT[player.presence], name=name)
    return words.say(FORFEITED, name=name) if has_forfeited(table, player) else name
