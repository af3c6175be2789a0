"""Ranks, suits, cards, hands and decks, and how people type them."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache
from random import Random
from typing import NamedTuple
from unicodedata import normalize

from .errors import GoFishError, Problem

_SYMBOLS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Rank(IntEnum):
    """A rank. Its value is its place in the order, from 0 for two to 12 for ace."""

    TWO, THREE, FOUR, FIVE, SIX, SEVEN, EIGHT, NINE, TEN, JACK, QUEEN, KING, ACE = range(13)

    def __str__(self) -> str:
        return _SYMBOLS[self]

    def __bool__(self) -> bool:
        return True

    @staticmethod
    def parse(text: str) -> Rank:
        """Read a rank as people type it: `7`, `sevens`, `7's?`, `7h` and so on."""
        rank = _rank_spellings().get(_fold(text).rstrip("? "))
        if rank is None:
            raise GoFishError(Problem.NOT_A_RANK)
        return rank


class Suit(IntEnum):
    """A suit. It matters only where an ask names a card."""

    CLUBS, DIAMONDS, HEARTS, SPADES = range(4)

    def __str__(self) -> str:
        return "♣♦♥♠"[self]


class Card(NamedTuple):
    """One of the 52 cards."""

    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    @property
    def number(self) -> int:
        """The card's place in `CARDS`, and its bit in a hand's mask."""
        return self.rank * 4 + self.suit

    @staticmethod
    def parse(text: str) -> Card:
        """Read `7H`, `10s`, `TD` or `Q♠`."""
        card = _card_spellings().get(_fold(text))
        if card is None:
            raise GoFishError(Problem.NOT_A_CARD, text=text[:20])
        return card


RANKS = tuple(Rank)
CARDS = tuple(Card(rank, suit) for rank in RANKS for suit in Suit)

# A mask has four bits for each rank. This has the lowest bit of each four.
_EACH_RANK = 0x1111111111111


def held_ranks(mask: int) -> tuple[Rank, ...]:
    """The ranks that a mask of cards has at least one of, lowest first."""
    return _ranks((mask | mask >> 1 | mask >> 2 | mask >> 3) & _EACH_RANK)


def complete_sets(mask: int, size: int) -> tuple[Rank, ...]:
    """The ranks that a mask has a pair (size 2) or a book (size 4) of."""
    both, either = mask & mask >> 1, mask | mask >> 1
    found = both & both >> 2 if size == 4 else both | both >> 2 | either & either >> 2
    return _ranks(found & _EACH_RANK)


@cache
def _ranks(flags: int) -> tuple[Rank, ...]:
    return tuple(rank for rank in RANKS if flags >> rank * 4 & 1)


class Hand:
    """A set of cards that iterates in order. Its `repr` hides them, so logs cannot leak one."""

    __slots__ = ("_mask",)

    def __init__(self, cards: Iterable[Card] | int = 0) -> None:
        """Make a hand from cards, or from a mask of their numbers."""
        self._mask = cards if isinstance(cards, int) else sum({1 << c.number for c in cards})

    @property
    def mask(self) -> int:
        return self._mask

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """Each rank held, once, lowest first."""
        return held_ranks(self._mask)

    def count(self, rank: Rank) -> int:
        return (self._mask >> rank * 4 & 15).bit_count()

    def sets(self, size: int) -> tuple[Rank, ...]:
        """The ranks of which it holds a pair (size 2) or a book (size 4)."""
        return complete_sets(self._mask, size)

    def __iter__(self) -> Iterator[Card]:
        rest = self._mask
        while rest:
            yield CARDS[(rest & -rest).bit_length() - 1]
            rest &= rest - 1

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __sub__(self, other: Hand) -> Hand:
        return Hand(self._mask & ~other._mask)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Hand) and self._mask == other._mask

    def __hash__(self) -> int:
        return self._mask

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return f"<Hand of {len(self)}>"


class Deck(tuple[Card, ...]):
    """All 52 cards, top card first."""

    __slots__ = ()

    def __new__(cls, cards: Iterable[Card] = CARDS) -> Deck:
        deck = super().__new__(cls, cards)
        distinct = set(deck)
        if len(distinct) < len(deck):
            twice = next(card for card in deck if deck.count(card) > 1)
            raise GoFishError(Problem.DECK_REPEATS, card=twice)
        if not deck:
            raise GoFishError(Problem.DECK_EMPTY)
        if len(deck) < len(CARDS):
            missing = tuple(card for card in CARDS if card not in distinct)
            raise GoFishError(Problem.DECK_SHORT, count=len(deck), missing=missing)
        return deck

    @staticmethod
    def shuffled(rng: Random) -> Deck:
        return Deck(sorted(CARDS, key=lambda _: rng.random()))

    @staticmethod
    def parse(text: str) -> Deck:
        """Read 52 cards separated by spaces, commas, semicolons or lines."""
        words = text.translate(dict.fromkeys(map(ord, ",;\"'\ufeff"), " ")).split()
        return Deck(map(Card.parse, words))

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        return "<Deck>"


def _fold(text: str) -> str:
    # Phones type curly apostrophes, and add a variation selector to a suit.
    plain = normalize("NFKC", text).translate({0x2019: "'", 0xFE0E: None, 0xFE0F: None})
    return plain.strip().casefold()


@cache
def _card_spellings() -> dict[str, Card]:
    return {
        f"{rank}{suit}".casefold(): card
        for card in CARDS
        for rank in (str(card.rank), str(card.rank).replace("10", "T"))
        for suit in (card.suit.name[0], card.suit, "♧♢♡♤"[card.suit])
    }


@cache
def _rank_spellings() -> dict[str, Rank]:
    spellings = {text: card.rank for text, card in _card_spellings().items()}
    for rank in RANKS:
        for name in (str(rank), rank.name):
            spellings |= {name.casefold() + ending: rank for ending in ("", "s", "'s")}
    return spellings | {"t": Rank.TEN, "sixes": Rank.SIX}
