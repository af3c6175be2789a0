"""What delivery asks to have drawn, and what it gets back."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

import discord
import msgspec

from ...model import Table


class Kind(Enum):
    """The messages that follow a table."""

    TABLE = auto()  # the public one: the lobby, then the game, then the result
    PANEL = auto()  # a hand that only its owner sees, in the channel
    DM = auto()  # a hand by DM
    NOTICE = auto()  # tells the player to move that it is their turn
    DM_ADVICE = auto()  # tells a player, once, that their DMs are closed
    STRAYS = auto()  # any that a killed process left unrecorded. Its write looks for them


class Slot(NamedTuple):
    """A table has at most one live message in each."""

    kind: Kind
    user: int | None = None


TABLE, NOTICE, STRAYS = Slot(Kind.TABLE), Slot(Kind.NOTICE), Slot(Kind.STRAYS)


class Page(NamedTuple):
    """What a hand shows beyond the table itself. It lasts until the next tap or move."""

    note: str = ""
    picking: int | None = None  # the index of a rank or card that only needs someone to ask
    suits: int | None = None  # the index of a rank that needs a suit
    log: int | None = None  # a page of the log, shown in place of the hand


class Drawing(NamedTuple):
    """A message's contents. It pings nobody but `ping`."""

    view: discord.ui.LayoutView | discord.ui.View | None = None
    text: str | None = None
    ping: tuple[int, ...] = ()

    @property
    def arguments(self) -> dict[str, Any]:
        """For any of discord.py's ways to send or edit."""
        mentions = discord.AllowedMentions.none()
        mentions.users = list(map(discord.Object, self.ping)) or False
        given = {"content": self.text, "view": self.view, "allowed_mentions": mentions}
        return {key: value for key, value in given.items() if value is not None}

    @property
    def digest(self) -> int:
        return hash(msgspec.msgpack.encode((self.text, self.view and self.view.to_components())))


# The last argument says that Discord is refusing edits to the table's public message.
Draw = Callable[[Table, Slot, Page, bool], Drawing]
