"""What is known of a table's messages."""

import asyncio
import time
from dataclasses import dataclass, field

from ...model import Addresses, Table
from .answer import TOKEN_LIFE, Token
from .pacer import Patience
from .slots import NOTICE, TABLE, Kind, Slot
from .states import Message


@dataclass(slots=True, eq=False)
class Bundle:
    """One table's messages. Only their addresses are needed to carry on after a restart."""

    id: int
    channel: int
    closed: dict[int, bool]  # user with closed DMs: whether they have been told
    notice_version: int | None  # the `Table.notice_version` that the notice is for
    tokens_only: bool
    strays_before: int | None = None  # search for strays older than this id; None once done
    spare: Token | None = None  # the last answer's token, kept in a group to send messages with
    live: dict[Slot, Message] = field(default_factory=dict)
    spent: list[Message] = field(default_factory=list)  # replaced, and still to be deleted
    tokens: dict[int, Token] = field(default_factory=dict)  # to tell a user if their DM is refused
    users: frozenset[int] = frozenset()
    mover: int | None = None
    known: int = 0  # the newest version seen; nothing older is drawn
    wanted: int = 0  # the newest version published
    ended: bool = False
    used: float = 0.0
    acted: float | None = None  # when someone at the table was last answered
    progress: asyncio.Event | None = None  # while someone waits for a write

    def needs(self, message: Message) -> bool:
        if self.live.get(message.slot) is not message:
            return message in self.spent
        return message.shows is None or message.shows < self.wanted

    @property
    def public(self) -> list[Message]:
        return [m for m in (*self.live.values(), *self.spent) if m.slot in (TABLE, NOTICE)]

    @property
    def settled(self) -> bool:
        behind = any(m.write or self.needs(m) for m in self.live.values())
        return not (behind or self.spent or (self.strays_before and self.wanted))

    @property
    def addresses(self) -> Addresses:
        """They name nobody who has asked to be forgotten."""
        table, notice, version = self.live[TABLE], self.live.get(NOTICE), self.notice_version
        dms = {user: self.live.get(Slot(Kind.DM, user)) for user in sorted(self.users)}
        return Addresses(
            table=table.id or table.replaces,
            dms={user: (dm.channel, dm.id) for user, dm in dms.items() if dm and dm.channel},
            closed={user: told for user, told in self.closed.items() if user in self.users},
            notice=(version, notice.id) if version and notice and notice.id else None,
            trash=[m.id for m in self.spent if m.id and m.slot in (TABLE, NOTICE)],
        )

    def patience(self, message: Message | None) -> Patience:
        """How long a message's next write can wait, or with None the search for strays."""
        kind, user = message.slot if message else TABLE
        if not self.acted or time.monotonic() - self.acted > TOKEN_LIFE:
            return Patience.IDLE_NOTICE if kind is Kind.NOTICE else Patience.IDLE
        if not message or message in self.spent:
            return Patience.TIDYING
        if not message.id:
            return Patience.NOTICE if kind is Kind.NOTICE else Patience.FIRST
        if kind is not Kind.DM:
            return Patience.TABLE
        return Patience.TURN if user == self.mover else Patience.HAND


def stored_bundle(table: Table, started: int) -> Bundle:
    """A table's messages, from their stored addresses. Ids below `started` predate this run."""
    stored, channel, tokens_only = table.addresses, table.venue.channel, table.venue.answers_only
    assert channel
    notice, notice_id = stored.notice or (None, None)
    bundle = Bundle(table.id, channel, dict(stored.closed), notice, tokens_only)
    if (stored.table or table.id) < started and not tokens_only:
        bundle.strays_before = started
    messages = [Message(Slot(Kind.DM, user), *address) for user, address in stored.dms.items()]
    messages += [Message(NOTICE, channel, notice_id)] if notice else []
    bundle.live = {m.slot: m for m in (Message(TABLE, channel, stored.table), *messages)}
    bundle.spent = [Message(TABLE, channel, message_id) for message_id in stored.trash]
    return bundle
