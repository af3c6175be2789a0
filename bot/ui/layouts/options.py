"""The menus that set a lobby's house rules, or a server's defaults."""

from typing import Any

from gofish_core import LEVELS, PRESETS
from gofish_core.rules import OPTIONS

from ...storage.records import Options
from ...tables.timers import TIMERS
from .. import phrases, wording
from ..components import BLUE, Component, card, select, tap, text

# What each menu sets, and the sentence for each of its values. A menu holds 25.
MENUS: dict[str, dict[Any, str]] = {
    "rules": {name: wording.preset_summary(name) for name in PRESETS},
    "level": {name: wording.level_summary(name) for name in LEVELS},
    "hints": dict(phrases.HINTS),
    **{
        option: {value: wording.option_sentence(option, value) for value in values[:25]}
        for option, values in OPTIONS.items()
    },
    "timer": {timer: phrases.TIMERS[timer] for timer in TIMERS},
}


def options_editor(options: Options, table_id: int) -> list[Component]:
    """The editor for a lobby, or with table 0 for the server. Only a server sets the timer."""
    current = options.rules._asdict() | {
        "rules": wording.rules_name(options.rules),
        "level": options.level,
        "hints": options.hints,
        "timer": options.timer,
    }
    menus = []
    for place, (key, values) in enumerate(MENUS.items()):
        chosen = list(values).index(current[key]) if current[key] in values else None
        if key != "timer" or not table_id:
            hint = phrases.PRESET_HINT if key == "rules" else ""
            entries = {_label(key, str(value)): about for value, about in values.items()}
            menus.append(select(tap("option", table_id, place), entries, chosen, hint))
    return card(BLUE, text(phrases.EDIT_LOBBY if table_id else phrases.EDIT_SERVER), *menus)


def _label(menu: str, value: str) -> str:
    """Short enough to read whole in a closed menu on a phone."""
    shown = phrases.MENU_VALUES.get(value, value)
    return phrases.MENU_ENTRY.format(menu=phrases.MENUS[menu], value=shown)
