"""Which messages a table should have, and what delivery asks to have drawn for each."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, NamedTuple

import discord
import msgspec

from ...model import LogPage, Table

_DMS_AGAIN = 7 * 86400  # seconds after which closed DMs are tried again


class Kind(Enum):
    """The messages that follow a table."""

    TABLE = auto()  # the public one: the lobby, then the game, then the result
    PANEL = auto()  # a hand that only its owner sees, in the channel
    DM = auto()  # a hand by DM
    NOTICE = auto()  # tells the player to move that it is their turn
    DM_ADVICE = auto()  # tells a player, once, that their DMs are closed


class Slot(NamedTuple):
    """A table has at most one live message in each."""

    kind: Kind
    user: int | None = None


TABLE, NOTICE = Slot(Kind.TABLE), Slot(Kind.NOTICE)


class Wanted(NamedTuple):
    """The messages that a table should have besides its own. Panels come only when asked for."""

    dms: dict[int, int | None]  # each user who gets one, and its channel if that is known
    closed: list[int]  # the users who would get one, but whose DMs were closed lately
    off: list[int]  # the users who have turned DMs off
    notice_version: int | None


def wanted(table: Table) -> Wanted:
    dms, closed, off = {}, [], []
    for person in table.present if table.mover and not table.venue.answers_only else ():
        profile = person.profile
        if not table.venue.has_company:
            dms[person.user] = table.venue.channel
        elif not profile.hands_by_dm:
            off.append(person.user)
        elif table.now < (profile.dm_refused or 0) + _DMS_AGAIN:
            closed.append(person.user)
        else:
            dms[person.user] = profile.dm_channel
    told = any(person.profile.notices for person in table.awaited)
    return Wanted(dms, closed, off, table.notice_version if told else None)


class Page(NamedTuple):
    """What a hand shows beyond the table itself, until its next tap. A move ends all but a log."""

    note: str = ""
    picking: int | None = None  # the position in `SeatView.askable` of an ask that needs a target
    suits: int | None = None  # the index of a rank that needs a suit
    log: LogPage | None = None  # shown in place of the hand


NO_PAGE = Page()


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
