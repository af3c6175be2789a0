"""The save format: a table as MessagePack, with the actual cards and the full rule values."""

from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from gofish_core import Asked, Deck, Drew, Event, Game, Laid, Passed, Rules
from gofish_core.cards import CARDS, RANKS

from .errors import NewerSave, Unreadable
from .records import Mail, Table

FORMAT = 1

encode = msgspec.msgpack.encode
_TABLE, _MAIL = msgspec.msgpack.Decoder(Table), msgspec.msgpack.Decoder(Mail)
_NUMBERS = {card: card.number for card in CARDS}


class _Cards(Struct, array_like=True):
    deck: bytes
    pond: int
    masks: tuple[int, ...]
    drawn: tuple[bytes, ...]
    sets: tuple[bytes, ...]
    events: list[int]
    turn: int
    over: bool


def dump(table: Table) -> bytes:
    game, number = table.game, _NUMBERS.__getitem__
    cards = game and _Cards(
        bytes(map(number, game.deck)),
        game.pond,
        game.masks,
        tuple(bytes(map(number, drawn)) for drawn in game.drawn),
        tuple(map(bytes, game.sets)),
        list(map(_code, game.events)),
        game.turn,
        game.over,
    )
    return encode(replace(table, game=cards, mail=Mail()))


def load(table_id: int, format: int, state: bytes, mail: bytes | None) -> Table:
    if format > FORMAT:
        raise NewerSave
    try:
        table = _TABLE.decode(state)
        rules = Rules(*table.options.rules)
        if table.game is not None:
            table.game = _game(rules, msgspec.convert(table.game, _Cards))
        if mail:
            table.mail = _MAIL.decode(mail)
    except (msgspec.DecodeError, ValueError, LookupError, TypeError):
        raise Unreadable(table_id) from None  # the cause could quote a hand
    return table


def _game(rules: Rules, cards: _Cards) -> Game:
    laid = sum(map(len, cards.sets)) * rules.set_size
    if sum(map(int.bit_count, cards.masks)) + laid + cards.pond != len(CARDS):
        raise ValueError
    return Game(
        rules,
        Deck([CARDS[number] for number in cards.deck]),
        cards.pond,
        cards.masks,
        tuple(tuple(CARDS[number] for number in drawn) for drawn in cards.drawn),
        tuple(tuple(RANKS[rank] for rank in sets) for sets in cards.sets),
        tuple(map(_event, cards.events)),
        cards.turn,
        cards.over,
    )


@cache
def _code(event: Event) -> int:
    """An event as one small number: its details, then its seat, then its kind."""
    match event:
        case Asked(_, target, rank, got):
            kind, details = 0, (target * 13 + rank) * 5 + got
        case Drew(_, amount, shown):
            kind, details = 1, (shown.number + 1 if shown else 0) * 8 + amount
        case Laid(_, rank):
            kind, details = 2, rank
        case Passed():
            kind, details = 3, 0
    return (details * 10 + event.seat) * 4 + kind


@cache
def _event(code: int) -> Event:
    kind, seat, details = code % 4, code // 4 % 10, code // 40
    if kind == 0:
        return Asked(seat, details // 65, RANKS[details // 5 % 13], details % 5)
    if kind == 1:
        return Drew(seat, details % 8, CARDS[details // 8 - 1] if details >= 8 else None)
    return Laid(seat, RANKS[details]) if kind == 2 else Passed(seat)
