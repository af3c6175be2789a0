"""Reading the command line. Whatever is wrong raises `ValueError` with one sentence."""

import argparse
from collections.abc import Collection
from typing import Any, NoReturn
from unicodedata import category

from ..cards import Deck
from ..computer import DEFAULT_LEVEL, LEVELS
from ..rules import PRESETS
from ..text import LANGUAGES, Words, language_of
from ..text.typed import split
from .flags import FLAGS, HOUSE_FLAGS, HOUSE_HELP
from .setup import Setup

DECK_LIMIT = 10_000
NAME_LIMIT = 20
_JOINERS = "\u200c\u200d"  # invisible, but some scripts and emoji need them


def language_asked(arguments: list[str]) -> str | None:
    """The language that `--lang` gives. It is read first, so that help and errors are in it."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--lang", nargs="?")
    given, _ = parser.parse_known_args(arguments)
    return language_of(str(given.lang))


def read_arguments(words: Words, arguments: list[str]) -> Setup:
    """Turn flags into a setup. `words` are those that `language_asked` has chosen."""
    parsed, unknown = _parser(words).parse_known_args(arguments)
    given = vars(parsed)
    if unknown:
        raise ValueError(words.say("{text!r} is not a flag; --help lists them.", text=unknown[0]))
    if [] in given.values():  # argparse takes the -- out of --level=--
        raise ValueError(words.say("A flag cannot have -- for its value."))
    if given["lang"] is not None and not language_of(given["lang"]):
        _one_of(words, "lang", given["lang"], LANGUAGES)
    if given["cards"] not in (None, *HOUSE_FLAGS["cards"][1]):
        raise ValueError(words.say("--cards takes a number from 1 to 26, or auto."))
    house = {
        option: values[_one_of(words, flag, given[option], values)]
        for flag, (option, values) in HOUSE_FLAGS.items()
        if given[option] is not None
    }
    rules = PRESETS[_one_of(words, "rules", given["rules"], PRESETS)].changed(**house)
    players = _names(words, given["players"] or [])
    computers = _computers(words, given["computers"], len(players))
    if given["computers"] is None:
        computers = max(computers, rules.min_seats - max(1, len(players)))
    rules.check_seats(computers + max(1, len(players)))
    level = _one_of(words, "level", given["level"], LEVELS)
    try:
        seed = None if given["seed"] is None else int(given["seed"])
    except ValueError:
        raise ValueError(words.say("--seed takes a whole number.")) from None
    deck = None if given["deck"] is None else _deck(words, given["deck"])
    return Setup(
        rules, computers, players, level, seed, deck, given["plain"], given["peek"], words.locale
    )


def _parser(words: Words) -> argparse.ArgumentParser:
    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise ValueError(words.say("The flags cannot be read: {why}.", why=message))

    shapes: dict[str, dict[str, Any]] = {
        "rules": {"type": str.lower, "metavar": _braced(PRESETS), "default": "pairs"},
        "players": {"nargs": "+", "action": "extend", "metavar": "NAME"},
        "computers": {"metavar": "N"},
        "level": {"type": str.lower, "metavar": _braced(LEVELS), "default": DEFAULT_LEVEL},
        "lang": {"metavar": _braced(LANGUAGES)},
        "seed": {"metavar": "N"},
        "deck": {"metavar": "FILE"},
        "plain": {"action": "store_true"},
        "peek": {"action": "store_true"},
    }
    about = words.say("Play Go Fish against the computer, or with others at one keyboard.")
    parser = Parser(description=about, usage=words.say("%(prog)s [options]"))
    for flag, about in FLAGS.items():
        parser.add_argument(f"--{flag}", help=words.say(about), **shapes[flag])
    add = parser.add_argument_group(words.say("house rules, on top of --rules")).add_argument
    for flag, (_, values) in HOUSE_FLAGS.items():
        metavar = "N" if flag == "cards" else _braced(values)
        add(f"--{flag}", type=str.lower, metavar=metavar, help=words.say(HOUSE_HELP[flag]))
    return parser


def _braced(choices: Collection[str]) -> str:
    return f"{{{','.join(choices)}}}"


def _one_of(words: Words, flag: str, text: str, choices: Collection[str]) -> str:
    if text not in choices:
        facts = {"flag": flag, "text": text, "choices": words.series(choices)}
        raise ValueError(words.say("--{flag} cannot be {text!r}; choose from {choices}.", **facts))
    return text


def _computers(words: Words, text: str | None, people: int) -> int:
    fewest = 0 if people > 1 else 1
    if text is None:
        return fewest
    if text not in map(str, range(fewest, 10)):
        why = words.say("--computers takes a number from 1 to 9, or 0 with two or more --players.")
        raise ValueError(why)
    return int(text)


def _names(words: Words, typed: list[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for text in typed:
        if any(category(c) in ("Cc", "Cf", "Cs", "Zl", "Zp") and c not in _JOINERS for c in text):
            raise ValueError(words.say("A name cannot have control characters in it."))
        name = " ".join(text.split())
        if not name.strip(f"{_JOINERS} "):
            raise ValueError(words.say("A name cannot be empty."))
        if len(name) > NAME_LIMIT:
            why = words.count(
                "A name cannot be over {n} character long.",
                "A name cannot be over {n} characters long.",
                NAME_LIMIT,
            )
            raise ValueError(why)
        heard = " ".join(split(name)) or name  # a typed ask could not tell "Sam" from "sam!"
        if heard in names:
            raise ValueError(words.say("Two players cannot both be called {name}.", name=name))
        names[heard] = name
    return tuple(names.values())


def _deck(words: Words, path: str) -> Deck:
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(DECK_LIMIT + 1)
    except OSError as error:
        why = words.say("Cannot read the deck {path}: {why}.", path=path, why=error.strerror)
        raise ValueError(why) from None
    except UnicodeError:
        why = words.say("The deck {path} is not UTF-8 text; save it again as UTF-8.", path=path)
        raise ValueError(why) from None
    if len(text) > DECK_LIMIT:
        why = words.count(
            "The deck {path} is over {n:,} character, far too long for 52 cards.",
            "The deck {path} is over {n:,} characters, far too long for 52 cards.",
            DECK_LIMIT,
            path=path,
        )
        raise ValueError(why)
    return Deck.parse(text)
