"""What is known of a table's messages. Only `messages.py` changes it."""

import asyncio
import time
from dataclasses import dataclass, field
from enum import Enum, auto

from ...model import Addresses, Table
from .answer import TOKEN_LIFE, Token
from .http_trace import Write
from .pacer import Patience
from .slots import NOTICE, TABLE, Kind, Page, Slot


class State(Enum):
    IDLE = auto()
    QUEUED = auto()
    WRITING = auto()
    ANSWERING = auto()
    RESTING = auto()
    BLOCKED = auto()


@dataclass(slots=True, eq=False)
class Message:
    slot: Slot
    channel: int | None = None  # None until a DM is opened
    id: int | None = None  # None until it is sent
    token: Token | None = None
    state: State = State.IDLE
    write: Write | None = None  # while WRITING or ANSWERING
    shows: int | None = 0  # the table's version when it was drawn; None if unknown
    digest: int | None = None
    page: tuple[int, Page] | None = None  # with the move that it is for
    replaces: int | None = None  # the id of the message that it is to follow in its slot
    failures: int = 0
    maybe_sent: bool = False  # by a try that failed, or by an earlier process


@dataclass(slots=True, eq=False)
class Bundle:
    """One table's messages. Only their addresses are needed to carry on after a restart."""

    id: int
    channel: int
    closed: dict[int, bool]  # user with closed DMs: whether they have been told
    notice: int | None  # the `Table.notice` that the notice's message is for
    tokens_only: bool
    spare: Token | None = None  # the last answer's, where only a token can send a message
    live: dict[Slot, Message] = field(default_factory=dict)
    spent: list[Message] = field(default_factory=list)
    tokens: dict[int, Token] = field(default_factory=dict)  # of users who have had no DM yet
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
        return not self.spent and not any(m.write or self.needs(m) for m in self.live.values())

    @property
    def addresses(self) -> Addresses:
        """They name nobody who has asked to be forgotten."""
        table, notice = self.live[TABLE], self.live.get(NOTICE)
        return Addresses(
            table.id or table.replaces,
            {
                user: (message.channel, message.id)
                for (kind, user), message in self.live.items()
                if kind is Kind.DM and user in self.users and message.channel
            },
            {user: told for user, told in self.closed.items() if user in self.users},
            (self.notice, notice.id) if self.notice and notice and notice.id else None,
            [m.id for m in self.spent if m.id and m.slot in (TABLE, NOTICE)],
        )

    def patience(self, message: Message) -> Patience:
        kind, user = message.slot
        if not self.acted or time.monotonic() - self.acted > TOKEN_LIFE:
            return Patience.IDLE_NOTICE if kind is Kind.NOTICE else Patience.IDLE
        if message in self.spent or kind is Kind.STRAYS:
            return Patience.TIDYING
        if not message.id:
            return Patience.NOTICE if kind is Kind.NOTICE else Patience.FIRST
        if kind is not Kind.DM:
            return Patience.TABLE
        return Patience.TURN if user == self.mover else Patience.HAND


def stored_bundle(table: Table) -> Bundle:
    """A table's messages, from their stored addresses."""
    stored, channel = table.addresses, table.venue.channel
    notice, notice_id = stored.notice or (None, None)
    bundle = Bundle(table.id, channel, dict(stored.closed), notice, table.venue.tokens_only)
    messages = [Message(Slot(Kind.DM, user), *address) for user, address in stored.dms.items()]
    messages += [Message(NOTICE, channel, notice_id)] if notice else []
    bundle.live = {m.slot: m for m in (Message(TABLE, channel, stored.table), *messages)}
    bundle.spent = [Message(TABLE, channel, message_id) for message_id in stored.trash]
    return bundle
