#!/usr/bin/env python3
"""Go Fish in a terminal. Needs only Python 3.11 or later."""

import os
import sys
from random import Random, SystemRandom

from gofish_core import LEVELS, PRESETS, Deck, GoFishError
from gofish_core.console.drawing import Style
from gofish_core.console.sitting import LINE_LIMIT, Setup, Sitting
from gofish_core.text import Words
from gofish_core.text.errors import explain

DECK_LIMIT = 10_000


def read_arguments(words: Words, arguments: list[str]) -> Setup:
    """Turn flags into a setup, or raise `ValueError` with one sentence."""
    import argparse  # only a run with flags waits for these
    from typing import NoReturn

    from gofish_core.console.flags import FLAGS, HOUSE_FLAGS, HOUSE_HELP

    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            raise ValueError(f"{message[:1].upper()}{message[1:]}.")

    usual, helps = Setup(), {flag: words.say(about) for flag, about in FLAGS.items()}
    about = words.say("Play Go Fish against the computer.")
    parser = Parser(description=about, usage="%(prog)s [options]")
    add = parser.add_argument
    add("--rules", type=str.lower, choices=PRESETS, default="pairs", help=helps["rules"])
    add("--computers", type=int, choices=range(1, 10), metavar="N", help=helps["computers"])
    add("--level", type=str.lower, choices=LEVELS, help=helps["level"])
    add("--seed", type=int, metavar="N", help=helps["seed"])
    add("--deck", metavar="FILE", help=helps["deck"])
    add("--plain", action="store_true", help=helps["plain"])
    add("--peek", action="store_true", help=helps["peek"])
    parser.set_defaults(computers=usual.computers, level=usual.level)
    add = parser.add_argument_group(words.say("house rules, on top of --rules")).add_argument
    for flag, (_, values) in HOUSE_FLAGS.items():
        metavar = "N" if flag == "cards" else None
        choices = None if metavar else values  # too many to list in an error
        about = words.say(HOUSE_HELP[flag])
        add(f"--{flag}", type=str.lower, choices=choices, metavar=metavar, help=about)
    given = vars(parser.parse_args(arguments))
    if [] in given.values():  # argparse takes the -- out of --level=--
        raise ValueError(words.say("A flag cannot have -- for its value."))
    if given["cards"] not in (None, *HOUSE_FLAGS["cards"][1]):
        raise ValueError(words.say("--cards takes a number from 1 to 26, or auto."))

    house = {o: values[text] for o, values in HOUSE_FLAGS.values() if (text := given.pop(o))}
    given["rules"] = PRESETS[given["rules"]].changed(**house)
    given["rules"].check_seats(given["computers"] + 1)
    if given["deck"] is not None:
        given["deck"] = read_deck(words, given["deck"])
    return Setup(**given)


def read_deck(words: Words, path: str) -> Deck:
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


def choose_style(plain: bool) -> Style:
    unicode = sys.stdout.encoding.lower().startswith("utf")
    if plain or not sys.stdout.isatty() or not unicode or os.environ.get("TERM") == "dumb":
        return Style()
    return Style(False, not os.environ.get("NO_COLOR"), os.get_terminal_size().columns or 80)


def read_line(prompt: str) -> str:
    """A line, cut short once it is too long to be read, so that no input can fill the memory."""
    print(prompt, end="", flush=True)
    line = rest = sys.stdin.readline(LINE_LIMIT + 2)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(1 << 20)
    if not sys.stdin.isatty():
        print()  # nobody pressed Enter
    return line.rstrip("\r\n")


def play(words: Words, setup: Setup) -> None:
    sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    rng = SystemRandom() if setup.seed is None else Random(setup.seed)
    sitting = Sitting(words, setup, choose_style(setup.plain), rng)
    try:
        while not sitting.done:
            print(sitting.output(), end="")
            sitting.enter(read_line(sitting.prompt))
        print(sitting.output(), end="")
    except (EOFError, KeyboardInterrupt):
        print()
    sys.stdout.flush()


def main() -> int:
    words = Words()
    try:
        setup = read_arguments(words, sys.argv[1:]) if sys.argv[1:] else Setup()
        if not sys.stdin or not sys.stdout:
            raise ValueError(words.say("The game needs its input and its output to be open."))
    except ValueError as error:
        print(explain(words, error) if isinstance(error, GoFishError) else error, file=sys.stderr)
        return 2
    try:
        play(words, setup)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit would fail too
        if not isinstance(error, BrokenPipeError):
            print(words.say("The game cannot go on: {why}.", why=error.strerror), file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
