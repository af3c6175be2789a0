"""Reads save format 1, in which numbers stood for computers, forgotten people and DMs."""

from typing import Any

import msgspec

_Fields = dict[str, Any]
_UNCHANGED = ("id", "options", "active", "host_active", "since", "version", "rated", "ending")
_EVENTS = 5  # the place of the events among a game's fields


def upgrade(state: bytes) -> _Fields:
    """The same table with the fields of format 2."""
    old = msgspec.msgpack.decode(state, type=_Fields)
    new = {key: old[key] for key in _UNCHANGED if key in old}
    new |= {
        "venue": ["server" if old["guild"] else "bot_dm", old["channel"], old["guild"] or None],
        "now": old["saved"],
        "notice": old["version"] if old.get("pinged") else None,
        "rematch_of": old.get("rematch_of"),
    }
    for group in ("seats", "former"):
        new[group] = [_player(player, old) for player in old.get(group, [])]
    if cards := old.get("game"):
        cards[_EVENTS] = list(map(_event, cards[_EVENTS]))
        new |= {"cards": cards, "seen": [player.get("seen", 0) for player in old["seats"]]}
    return new


def _player(old: _Fields, table: _Fields) -> _Fields:
    user, notices = old["user"], enumerate(table.get("notices", []))
    # Fields that a kind of player does not have are ignored.
    return old | {
        "type": "Person" if user > 0 else "Forgotten" if user else "Computer",
        "unseated": [[old["seat"], old.get("until", 0)]] if "seat" in old else [],
        "presence": old.get("status", "here"),
        "dealt_in": old.get("starter", False),
        "forfeit": old.get("quit"),
        "resigned": "quit" in old and old.get("status") != "away",
        "remarks": [[move, order, kind] for order, (move, kind, who) in notices if who == user],
        "opener": user == table["host"],
        "profile": {"in_words": old.get("words", False)},
    }


def _event(code: int) -> bytes:
    kind, seat, details = code % 4, code // 4 % 10, code // 40
    asked = details // 65, details // 5 % 13, details % 5
    drew = details % 8, *([details // 8 - 1] if details >= 8 else [])
    return bytes((kind, seat, *(asked, drew, (details,), ())[kind]))
