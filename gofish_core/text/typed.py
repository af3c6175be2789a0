"""Asks as people type them, such as "Coral, do you have any 7s?"."""

from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from unicodedata import category, combining, normalize

from ..cards import RANKS, Card, Rank, Suit
from ..errors import GoFishError, IllegalMove, Problem
from ..words import Words, phrase

# Translators: these are lists of words, between spaces. The English ones work in every language.
_ARTICLES = phrase("a an")
_FILLERS = phrase(
    "ask for from to do does you u ya have has got get any some all give gimme hand over me your "
    "please pls plz thanks thank hey hi ok okay so um now then i i'd want need would like can "
    "could may the of card cards how what about more"
)
_RANKS = (
    phrase("two twos"),
    phrase("three threes"),
    phrase("four fours"),
    phrase("five fives"),
    phrase("six sixes"),
    phrase("seven sevens"),
    phrase("eight eights"),
    phrase("nine nines"),
    phrase("ten tens"),
    phrase("jack jacks"),
    phrase("queen queens"),
    phrase("king kings"),
    phrase("ace aces"),
)
_SUITS = (
    phrase("♣ club clubs"),
    phrase("♦ diamond diamonds"),
    phrase("♥ heart hearts"),
    phrase("♠ spade spades"),
)


class Typed(NamedTuple):
    """The rank and the seat that a line names. Either may be missing."""

    rank: Rank | None
    seat: int | None


def read_ask(words: Words, text: str, names: Mapping[int, str]) -> Typed:
    """Read an ask of one of these seats, or raise `IllegalMove` if its meaning is in doubt."""
    parts, articles = split(text), vocabulary(words, _ARTICLES)
    spelled = {part: rank for part in set(parts) if (rank := read_rank(words, part))}
    known = articles | vocabulary(words, _FILLERS) | spelled.keys() | _suit_words(words).keys()
    called = {seat: split(name) for seat, name in names.items()}
    seats, in_full = _take_names(parts, called, known)
    if not seats:
        seats = _take_wordlike_name(parts, called, spelled, articles)
    # The "a" of "a 7", "a joker" or "7 a Coral" is not an Ace.
    plain = any(part in spelled and part not in articles for part in parts)
    ranks = set()
    for after, part in enumerate(parts, 1):
        article = part in articles and any(plain or (p and p not in known) for p in parts[after:])
        if part in spelled and not article:
            ranks.add(spelled[part])
    if len(ranks) > 1:
        raise IllegalMove(Problem.TWO_RANKS)
    stray = not in_full and any(part and part not in known for part in parts)
    if len(seats) > 1 or (ranks and stray):
        raise IllegalMove(Problem.NO_SUCH_NAME, names=tuple(names.values()))
    return Typed(min(ranks, default=None), min(seats, default=None))


def read_suit(words: Words, text: str) -> Suit | None:
    """The one suit that a line names. A word such as `hearts` outweighs the `s` of `7s`."""
    parts, named = split(text), _suit_words(words)
    suits = {named[part] for part in parts if part in named}
    for part in () if suits else parts:
        with suppress(GoFishError):
            suits.add(Card.parse(part).suit)
    return suits.pop() if len(suits) == 1 else None


@lru_cache(32)
def _suit_words(words: Words) -> dict[str, Suit]:
    return {word: suit for suit in Suit for word in vocabulary(words, _SUITS[suit])}


def read_rank(words: Words, word: str) -> Rank | None:
    """The rank that one word from `split` spells, in the reader's language or else in English."""
    if (rank := _spellings(words).get(word)) is not None:
        return rank
    try:
        return Rank.parse(word)
    except GoFishError:
        return None


def ranks_meant(words: Words, text: str) -> list[Rank]:
    """The rank that a text is, or else each whose name it begins."""
    start = "".join(split(text))
    if (rank := read_rank(words, start)) is not None:
        return [rank]
    return sorted({rank for name, rank in _spellings(words).items() if name.startswith(start)})


def cards_meant(words: Words, text: str, cards: Iterable[Card]) -> list[Card]:
    """Those of these cards that a text begins to name, as `7h`, `7 of he` or `7♥` does."""

    def spellings(card: Card) -> list[str]:
        suits = vocabulary(words, _SUITS[card.suit])
        return [words.card(card), *(f"{card.rank}{suit}" for suit in suits)]

    start = "".join(split(text))
    return [c for c in cards if any("".join(split(way)).startswith(start) for way in spellings(c))]


@lru_cache(32)
def _spellings(words: Words) -> dict[str, Rank]:
    """Each word for a rank. Those of the reader's language come last, so they override English."""
    english = {word: rank for rank in RANKS for word in (*_RANKS[rank].split(), str(rank).lower())}
    own = {word: rank for rank in RANKS for word in _fold(words.say(_RANKS[rank])).split()}
    shown = {_fold(name): rank for rank in RANKS for name in words.rank(rank)}
    return english | shown | own


@lru_cache(256)
def vocabulary(words: Words, message: str) -> frozenset[str]:
    """The words of a `phrase`d list, in English and in the reader's language."""
    return frozenset(_fold(f"{message} {words.say(message)}").split())


def split(text: str) -> list[str]:
    """A line's words, without case, accents or punctuation."""
    spaced = "".join(" " if category(c)[0] == "P" and c != "'" else c for c in _fold(text))
    if not spaced.isascii():  # Japanese has no spaces, but its particles are in a script apart
        runs = groupby(spaced, lambda c: "\u3041" <= c <= "\u3096")
        spaced = " ".join("".join(run) for _, run in runs)
    return [word for part in spaced.split() if (word := part.strip("'"))]


def _fold(text: str) -> str:
    plain = normalize("NFKD", text.casefold()).replace("’", "'").replace("\ufe0f", "")
    return "".join(c for c in plain if not combining(c) and category(c) != "Cf").casefold()


def _take_names(
    parts: list[str], called: Mapping[int, list[str]], known: Set[str]
) -> tuple[set[int], bool]:
    """Blank out names and their unique starts. Return the seats, and whether one was in full."""
    seats, in_full = set(), False
    for size in range(max(map(len, called.values()), default=0), 0, -1):
        for start in range(len(parts) - size + 1):
            span = parts[start : start + size]
            if not all(span) or set(span) <= known:
                continue
            whole = [seat for seat, name in called.items() if name == span]
            begun = " ".join(span)
            found = whole or [s for s, name in called.items() if " ".join(name).startswith(begun)]
            if len(found) == 1:
                seats.add(found[0])
                in_full |= bool(whole)
                parts[start : start + size] = [""] * size
    return seats, in_full


def _take_wordlike_name(
    parts: list[str],
    called: Mapping[int, list[str]],
    spelled: Mapping[str, Rank],
    articles: Set[str],
) -> set[int]:
    """Blank out a name such as Jack or May, unless the line needs it for its rank."""
    for start in range(len(parts)):
        if start and parts[start - 1] in articles:
            continue
        found = [s for s, name in called.items() if name and parts[start:][: len(name)] == name]
        if len(found) == 1:
            name = called[found[0]]
            rest = parts[:start] + parts[start + len(name) :]
            if spelled.keys() & rest or not spelled.keys() & name:
                parts[start : start + len(name)] = [""] * len(name)
                return set(found)
    return set()
