"""What the command line chose."""

from typing import NamedTuple

from ..cards import Deck
from ..computer import DEFAULT_LEVEL
from ..rules import PRESETS, Rules


class Setup(NamedTuple):
    """One field for each flag. With no `players`, one person plays unnamed."""

    rules: Rules = PRESETS["pairs"]
    computers: int = 1
    players: tuple[str, ...] = ()
    level: str = DEFAULT_LEVEL
    seed: int | None = None
    deck: Deck | None = None
    plain: bool = False
    peek: bool = False
    lang: str = "en"
