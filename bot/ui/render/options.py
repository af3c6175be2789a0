"""What each of a table's options is called, and what each of its values means."""

from typing import Any

from discord.app_commands import Choice, locale_str

from gofish_core import LEVELS, PRESETS
from gofish_core.options import OPTIONS
from gofish_core.text import LANGUAGES, Words, phrase
from gofish_core.text.rules import (
    level_name,
    level_summary,
    option_sentence,
    preset_summary,
    rules_name,
)

from ...tables.deadlines import TIMERS
from ...tables.dealing import Choices

# The values of each menu, which holds 25. Posted menus count by position: add only at the ends.
MENUS: dict[str, tuple[Any, ...]] = {
    "rules": tuple(PRESETS),
    "level": LEVELS,
    "hints": (False, True),
    **{option: values[:25] for option, values in OPTIONS.items() if option != "after_miss"},
    "timer": TIMERS,
    "after_miss": OPTIONS["after_miss"],
    "language": (None, *LANGUAGES),
}
_TIMERS = {
    180: (phrase("3 minutes"), phrase("A turn may take 3 minutes.")),
    600: (phrase("10 minutes"), phrase("A turn may take 10 minutes.")),
    3600: (phrase("an hour"), phrase("A turn may take an hour.")),
    21600: (phrase("6 hours"), phrase("A turn may take 6 hours.")),
    86400: (phrase("a day"), phrase("A turn may take a day.")),
    0: (phrase("none"), phrase("A turn may take any time.")),
}
_LABELS = {
    "rules": phrase("Rules: {value}"),
    "level": phrase("Computers: {value}"),
    "hints": phrase("Hints: {value}"),
    "cards": phrase("Cards dealt: {value}"),
    "set_size": phrase("Cards in a set: {value}"),
    "must_hold": phrase("Must hold the rank: {value}"),
    "catch_again": phrase("Again after a catch: {value}"),
    "draw_again": phrase("Again after a lucky draw: {value}"),
    "laying": phrase("Laying: {value}"),
    "refill": phrase("Refill: {value}"),
    "ending": phrase("Ending: {value}"),
    "winner": phrase("Winner: {value}"),
    "after_miss": phrase("After a miss: {value}"),
    "language": phrase("Language: {value}"),
    "timer": phrase("Turn timer: {value}"),
}
_VALUES = {  # any other value shows as it is
    "True": phrase("yes"),
    "False": phrase("no"),
    "None": phrase("7 or 5"),
    "deal": phrase("at once"),
    "first-ask": phrase("after the first ask"),
    "choice": phrase("by choice"),
    "turn": phrase("on its turn"),
    "one": phrase("1 at once"),
    "seven": phrase("7 at once"),
    "never": phrase("never"),
    "all-sets": phrase("all sets down"),
    "empty-hand": phrase("an empty hand"),
    "next": phrase("the next seat"),
    "asked": phrase("the player asked"),
    "short": phrase("short"),
    "most-sets": phrase("most sets"),
    "first-out": phrase("first out"),
}


def _value_name(words: Words, key: str, value: Any) -> str:
    match key:
        case "rules":
            return rules_name(words, PRESETS[value])
        case "level":
            return level_name(words, value)
        case "language":
            return LANGUAGES[value] if value else words.say("automatic")
    short = _TIMERS[value][0] if key == "timer" else _VALUES.get(str(value))
    return words.say(short) if short else str(value)


def menu_label(words: Words, key: str, value: Any) -> str:
    """Short enough to read whole in a closed menu on a phone."""
    return words.say(_LABELS[key], value=_value_name(words, key, value))


def choice_name(words: Words, option: str, value: Any) -> str:
    """A value as a command's choice."""
    summary = option_summary(words, option, value)
    return summary if option == "timer" else f"{_value_name(words, option, value)}: {summary}"


def choices_of(key: str) -> list[Choice[Any]]:
    """A menu's values as a command's choices."""
    named = ((choice_name(Words(), key, value), value) for value in MENUS[key])
    return [Choice(name=locale_str(name, option=key, value=v), value=v) for name, v in named]


def given(**options: object) -> Choices:
    return {key: value for key, value in options.items() if value is not None}


def option_summary(words: Words, key: str, value: Any) -> str:
    match key:
        case "rules":
            return preset_summary(words, value)
        case "level":
            return level_summary(words, value)
        case "timer":
            return words.say(_TIMERS[value][1])
        case "language":
            return words.say("For the public table.")
        case "hints" if value:
            return words.say("Hints are on for everyone.")
        case "hints":
            return words.say("Hints are off between people.")
    return option_sentence(words, key, value)
