"""The save format: a table as MessagePack, with the actual cards and the full rule values."""

from collections.abc import Sequence
from dataclasses import astuple
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct

from gofish_core import Asked, AskedCard, Deck, Drew, Event, Game, Hand, Laid, Passed, Rules
from gofish_core.cards import CARDS, RANKS

from ..model import Addresses, Occasion, Table, TableFacts
from .errors import NewerSave, Unreadable
from .upgrades import upgraded

FORMAT = 3

encode = msgspec.msgpack.encode
_NUMBERS = {card: card.number for card in CARDS}
_EVENTS = (Asked, Drew, Laid, Passed, AskedCard)  # stored by position, so add only at the end
_NUMBERED: dict[str, Sequence[Any]] = {"rank": RANKS, "card": CARDS, "shown": CARDS}  # by field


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


def _occasion(_: type, saved: tuple[str, dict[str, Any]]) -> Occasion:
    kind, fields = saved
    if kind not in Occasion.kinds:
        raise NewerSave
    return Occasion.kinds[kind](**fields)


_SAVE = msgspec.msgpack.Decoder(_Save, dec_hook=_occasion)


def dump(table: Table) -> bytes:
    save = _Save(**table.facts(occasion=(type(table.occasion).__name__, table.occasion)))
    number = _NUMBERS.__getitem__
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
        if format < FORMAT:
            state = encode(upgraded(msgspec.msgpack.decode(state, type=dict), format))
        save = _SAVE.decode(state)
        table, rules = Table(**save.facts()), Rules(**save.options.rules._asdict())
        if save.cards:
            table.game, table.seen = _game(rules, save.cards), list(map(Hand, save.seen))
        if addresses:
            table.addresses = msgspec.msgpack.decode(addresses, type=Addresses)
    except msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError:
        raise Unreadable(table_id) from None  # the cause could quote a hand
    return table


def _game(rules: Rules, cards: _Cards) -> Game:
    held = sum(len(Hand(mask)) for mask in cards.masks)
    if held + sum(map(len, cards.sets)) * rules.set_size + cards.pond != len(rules.variant.deck):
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
    """A byte for its kind, then one for each field that is not None."""
    values = (_NUMBERS.get(value, value) for value in astuple(event) if value is not None)
    return bytes((_EVENTS.index(type(event)), *values))


@cache
def _unpack(packed: bytes) -> Event:
    kind = _EVENTS[packed[0]]
    fields = zip(kind.__match_args__, packed[1:], strict=False)
    return kind(*(_NUMBERED.get(name, range(256))[number] for name, number in fields))
