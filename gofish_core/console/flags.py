"""The flags of the command line: how house rules are spelled, and the help for each."""

from typing import Any

from ..options import OPTIONS
from ..text import phrase


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "auto" if value is None else str(value)


# Each flag's option, and the value that each spelling stands for.
HOUSE_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    option.replace("_", "-"): (option, {_spell(value): value for value in values})
    for option, values in OPTIONS.items()
}

FLAGS = {
    "rules": phrase("the rules to start from (default: pairs)"),
    "players": phrase("the names of the people who take turns at this keyboard"),
    "computers": phrase("how many computers, up to 9 (default: 1, or 0 with two or more players)"),
    "level": phrase("how they play; gentle suits children, cheat sees all (default: medium)"),
    "lang": phrase("the language (default: that of your system, else English)"),
    "seed": phrase("a whole number; the same one gives the same game again"),
    "deck": phrase("stack the first game's deck: a text file of 52 cards, top card first"),
    "plain": phrase("use plain words, fit for a screen reader"),
    "peek": phrase("show the computers' hands and the next card"),
}
HOUSE_HELP = {
    "cards": phrase(
        "cards dealt to each player, 1 to 26; auto is 7 for two players and 5 for more"
    ),
    "set-size": phrase("a set is a book of 4 or a pair"),
    "must-hold": phrase("you must hold the rank you ask for"),
    "catch-again": phrase("a catch earns another ask"),
    "draw-again": phrase("drawing the rank you asked for earns another ask"),
    "laying": phrase("sets go down from the deal, from your first ask, or when you choose"),
    "refill": phrase(
        "an empty hand draws one on its turn, one at once, up to seven at once, or never"
    ),
    "ending": phrase(
        "stop when every set is down, a hand is empty, or (short) a hand or the pond is"
    ),
    "winner": phrase("most sets wins, or whoever runs out of cards"),
    "after-miss": phrase("after a miss the turn goes to the next seat, or to the player asked"),
}
