"""House rules as they are spelled on a command line."""

from typing import Any

from ..rules import OPTIONS


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "auto" if value is None else str(value)


# Each flag's option, and the value that each spelling stands for.
HOUSE_FLAGS: dict[str, tuple[str, dict[str, Any]]] = {
    option.replace("_", "-"): (option, {_spell(value): value for value in values})
    for option, values in OPTIONS.items()
}
