"""The save format: a table as MessagePack, with the actual cards and the full rule values."""

from collections.abc import Callable
from functools import cache
from typing import Any, assert_never

import msgspec
from msgspec import Struct

from gofish_core import Asked, AskedCard, Deck, Drew, Event, Game, Hand, Laid, Passed, Rules
from gofish_core.cards import CARDS, RANKS

from ..model import Addresses, Table, TableFacts
from . import format1
from .errors import NewerSave, Unreadable

FORMAT = 2

encode = msgspec.msgpack.encode
_NUMBERS = {card: card.number for card in CARDS}
_ASKED, _DREW, _LAID, _PASSED, _ASKED_CARD = range(5)


class _Cards(Struct, array_like=True):
    deck: bytes
    pond: int
    masks: tuple[int, ...]
    drawn: tuple[bytes, ...]
    sets: tuple[bytes, ...]
    events: list[bytes]
    turn: int
    over: bool


class _Save(TableFacts):
    cards: _Cards | None = None
    seen: tuple[int, ...] = ()


_ADDRESSES = msgspec.msgpack.Decoder(Addresses)
_READERS: dict[int, Callable[[Any], _Save]] = {
    1: lambda state: msgspec.convert(format1.upgrade(state), _Save),
    2: msgspec.msgpack.Decoder(_Save).decode,
}


def dump(table: Table) -> bytes:
    save, number = _Save(*table.facts), _NUMBERS.__getitem__
    if game := table.game:
        save.seen = tuple(hand.mask for hand in table.seen)
        save.cards = _Cards(
            bytes(map(number, game.deck)),
            game.pond,
            game.masks,
            tuple(bytes(map(number, drawn)) for drawn in game.drawn),
            tuple(map(bytes, game.sets)),
            list(map(_pack, game.events)),
            game.turn,
            game.over,
        )
    return encode(save)


def load(table_id: int, format: int, state: bytes, addresses: bytes | None) -> Table:
    if format > FORMAT:
        raise NewerSave
    try:
        save = _READERS[format](state)
        table, rules = Table(*save.facts), Rules(*save.options.rules)
        if save.cards:
            table.game, table.seen = _game(rules, save.cards), list(map(Hand, save.seen))
        if addresses:
            table.addresses = _ADDRESSES.decode(addresses)
    except msgspec.DecodeError, ValueError, LookupError, TypeError:
        raise Unreadable(table_id) from None  # the cause could quote a hand
    return table


def _game(rules: Rules, cards: _Cards) -> Game:
    held = sum(len(Hand(mask)) for mask in cards.masks)
    if held + sum(map(len, cards.sets)) * rules.set_size + cards.pond != len(CARDS):
        raise ValueError
    return Game(
        rules,
        Deck([CARDS[number] for number in cards.deck]),
        cards.pond,
        cards.masks,
        tuple(tuple(CARDS[number] for number in drawn) for drawn in cards.drawn),
        tuple(tuple(RANKS[rank] for rank in sets) for sets in cards.sets),
        tuple(map(_unpack, cards.events)),
        cards.turn,
        cards.over,
    )


@cache
def _pack(event: Event) -> bytes:
    """An event's kind, then its fields."""
    match event:
        case Asked():
            return bytes((_ASKED, *event))
        case AskedCard(seat, target, card, got):
            return bytes((_ASKED_CARD, seat, target, card.number, got))
        case Drew(seat, amount, shown):
            return bytes((_DREW, seat, amount, *([shown.number] if shown else [])))
        case Laid():
            return bytes((_LAID, *event))
        case Passed():
            return bytes((_PASSED, *event))
        case _:
            assert_never(event)


@cache
def _unpack(packed: bytes) -> Event:
    kind, seat, *rest = packed
    if kind == _ASKED:
        return Asked(seat, rest[0], RANKS[rest[1]], rest[2])
    if kind == _ASKED_CARD:
        return AskedCard(seat, rest[0], CARDS[rest[1]], rest[2])
    if kind == _DREW:
        return Drew(seat, rest[0], CARDS[rest[1]] if rest[1:] else None)
    if kind == _LAID:
        return Laid(seat, RANKS[rest[0]])
    if kind == _PASSED:
        return Passed(seat)
    raise ValueError
