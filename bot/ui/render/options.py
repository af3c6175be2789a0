"""What each of a table's options is called, and what each of its values means."""

from typing import Any

from discord.app_commands import Choice, locale_str

from gofish_core import LEVELS, PRESETS
from gofish_core.options import OPTIONS
from gofish_core.text import LANGUAGES, Words, phrase
from gofish_core.text import rules as rule_words

from ...tables.deadlines import TIMERS
from ...tables.dealing import Choices
from .controls import Entries

# Each menu's values, up to 25. Posted menus count by position: add only at the ends.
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
_LABELS = rule_words.OPTION_LABELS | {
    "rules": phrase("Rules: {value}"),
    "level": phrase("Computers: {value}"),
    "hints": phrase("Hints: {value}"),
    "language": phrase("Language: {value}"),
    "timer": phrase("Turn timer: {value}"),
}


def _value_name(words: Words, key: str, value: Any) -> str:
    match key:
        case "rules":
            return rule_words.rules_name(words, PRESETS[value])
        case "level":
            return rule_words.level_name(words, value)
        case "language":
            return LANGUAGES[value] if value else words.say("automatic")
    return words.say(_TIMERS[value][0]) if key == "timer" else rule_words.value_name(words, value)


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


def menu_of(words: Words, key: str, current: Any) -> tuple[Entries, int | None]:
    """A menu's entries, and the number of the one that is chosen."""
    values = MENUS[key]
    entries = [(menu_label(words, key, v), option_summary(words, key, v)[:100]) for v in values]
    return dict(enumerate(entries)), values.index(current) if current in values else None


def given(**options: object) -> Choices:
    return {key: value for key, value in options.items() if value is not None}


def option_summary(words: Words, key: str, value: Any) -> str:
    match key:
        case "rules":
            return rule_words.preset_summary(words, value)
        case "level":
            return rule_words.level_summary(words, value)
        case "timer":
            return words.say(_TIMERS[value][1])
        case "language":
            return words.say("For the public table.")
        case "hints" if value:
            return words.say("Hints are on for everyone.")
        case "hints":
            return words.say("Hints are off between people.")
    return rule_words.option_sentence(words, key, value)
