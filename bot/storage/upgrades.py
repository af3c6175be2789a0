"""Turns the fields of each older save format into those of the next."""

from typing import Any

_Fields = dict[str, Any]
_UNCHANGED = ("id", "options", "active", "host_active", "since", "version", "rated", "ending")
_EVENTS, _FAMILY = 5, 10  # their positions among the fields of a game, and of its rules


def upgraded(table: _Fields, format: int) -> _Fields:
    return _from_2(_from_1(table) if format == 1 else table)


def with_family(options: _Fields) -> _Fields:
    """Before format 3, a flag among the rules' values stood for `authors`."""
    if len(rules := options.get("rules", ())) > _FAMILY:
        rules[_FAMILY] = "authors" if rules[_FAMILY] else "pond"
    return options


def _from_2(old: _Fields) -> _Fields:
    """Flags stood for a table's occasion, and the daily deal was in channel 0."""
    new = old | {"options": with_family(old["options"]), "notice_version": old.get("notice")}
    players = old.get("seats", []) + old.get("former", [])
    # A result that has been counted stays as it is.
    new["played"] = bool(old.get("ending")) or any(player.get("asks") for player in players)
    if daily := old.get("daily"):
        day, seed = daily
        return new | {"venue": ["panel"], "occasion": ["Daily", {"day": day, "seed": seed}]}
    return new | {"occasion": ["Challenge" if old.get("duel") else "Casual", {}]}


def _from_1(old: _Fields) -> _Fields:
    """Numbers stood for computers, forgotten people and DMs."""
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
