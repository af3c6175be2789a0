"""What the rest of the bot asks of a table's messages: to follow a change, or to be an answer."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ...model import Table
from ...refusals import Refused
from .answer import Answer
from .bundle import Bundle
from .http_trace import Write
from .slots import NO_PAGE, NOTICE, TABLE, Kind, Page, Slot, wanted
from .states import Message, State
from .writer import Writer

_HEAD_START = 0.1  # seconds for which an answer goes ahead of its table's other messages
_CONFIRM = 1  # seconds for which an answer waits to learn that a message is still there
_NOTICE_TRIES = 10


class Delivery:
    def __init__(self, writer: Writer) -> None:
        self._writer, self._draw, self._bundles = writer, writer.draw, writer.bundles
        self._housekeeping, self.flush = writer.bundles.housekeeping, writer.bundles.flush
        # For each task that is answering: the tables that it has changed, and has not shown.
        self._unshown: dict[asyncio.Task[Any] | None, set[Bundle]] = {}

    # What the table does

    def publish(self, table: Table, recovered: bool = False, news: bool = False) -> None:
        """Start updating a table's messages. In a group, only `news` is worth a new message."""
        if not self._follows(table):
            return
        bundle = self._bundles.of(table)
        if table.version == bundle.known:
            bundle.wanted = table.version
            self._fill_slots(bundle, table)
        if news:
            self._unshown.get(asyncio.current_task(), set()).add(bundle)
        for message in bundle.live.values() if recovered else ():
            message.maybe_sent = not message.id
        # Not at once: if this change is about to be answered, that answer must begin first.
        asyncio.get_running_loop().call_soon(self._writer.catch_up, bundle, _HEAD_START)

    async def reload(self, table_id: int) -> None:
        """Drop any copy of a table from which a person has been erased."""
        with suppress(Refused):
            if table_id in self._bundles and (table := await self._housekeeping.load(table_id)):
                self._unshown[asyncio.current_task()].add(self._bundles.of(table))
                self._bundles.moved(table_id)

    async def message_id(self, table: Table, checked: bool) -> int | None:
        """The table message's id. If `checked`, a write first shows it there, or sends it anew."""
        bundle = self._bundles.of(table)
        if not checked:
            return bundle.live[TABLE].id
        bundle.acted = time.monotonic()
        bundle.live[TABLE].shows = bundle.live[TABLE].digest = None
        self._writer.catch_up(bundle)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CONFIRM):
                while bundle.needs(bundle.live[TABLE]):
                    bundle.progress = bundle.progress or asyncio.Event()
                    await bundle.progress.wait()
                return bundle.live[TABLE].id
        return None

    def lacks_panel(self, table: Table, user: int) -> bool:
        """Whether a player could use a panel, and has none that is following the game."""
        panel = self._bundles.of(table).live.get(Slot(Kind.PANEL, user))
        following = panel and (panel.write or (panel.token and panel.token.live))
        return table.venue.has_company and not table.ending and not following

    def owes_notice(self, table_id: int) -> bool:
        """Whether a table's notice is still to be sent: it is queued, or will be tried again."""
        bundle = self._bundles.get(table_id)
        notice = bundle.live.get(NOTICE) if bundle else None
        if not notice or notice.id:
            return False
        return notice.state is not State.BLOCKED and notice.failures < _NOTICE_TRIES

    def retry(self) -> None:
        """After an outage: try every resting message again at once."""
        for bundle in list(self._bundles.values()):
            for message in (*bundle.live.values(), *bundle.spent):
                self._writer.end_rest(bundle, message)

    def _follows(self, table: Table) -> bool:
        """Whether this process updates the table's messages. In a group, any process does."""
        return table.venue.answers_only or self._housekeeping.store.looks_after(table)

    def _fill_slots(self, bundle: Bundle, table: Table) -> None:
        dms, closed, off, notice_version = wanted(table)
        for user in bundle.closed.keys() & off:  # so that turning them on is a fresh try
            del bundle.closed[user]
            self._bundles.moved(bundle.id)
        for user in closed:
            if Slot(Kind.DM, user) not in bundle.live:
                bundle.closed.setdefault(user, False)
        for user, channel in dms.items():
            slot = Slot(Kind.DM, user)
            if slot not in bundle.live and (user not in bundle.closed or channel == bundle.channel):
                bundle.live[slot] = Message(slot, channel)
        if notice_version != bundle.notice_version:
            self._writer.retire(bundle, bundle.live.pop(NOTICE, None))
            bundle.notice_version = notice_version
            if notice_version:
                token = None if bundle.tokens_only else bundle.live[TABLE].token
                bundle.live[NOTICE] = Message(NOTICE, bundle.channel, token=token)

    # What people do. No answer waits for a counted call, and each leaves a token for later writes

    async def post(self, answer: Answer, table: Table, slot: Slot, page: Page = NO_PAGE) -> None:
        """Answer with a new message, which takes the slot of the old one."""
        if not self._follows(table):
            await answer.send(self._draw(table, slot, page, False), private=True)
            return
        bundle = self._bundles.of(table)
        old, message = bundle.live.get(slot), Message(slot, bundle.channel)
        message.replaces = (old.id or old.replaces) if old else None
        bundle.live[slot], write = message, message.begin(State.ANSWERING)
        try:
            drawing = self._writer.drawing(bundle, message, table, page)
            message.id = await answer.send(drawing, private=slot != TABLE)
            message.token = answer.token
            message.shows, message.digest = table.version, drawing.digest
        finally:
            unseen = answer.forced_private and old and old.id  # others still need the old one
            if (message.id and not unseen) or bundle.live.get(slot) is not message:
                self._writer.retire(bundle, old)
            elif old:  # the old one keeps the slot
                bundle.live[slot] = old
            if slot == TABLE:
                self._bundles.moved(bundle.id)
            self._answered(bundle, message, write, answer)

    async def redraw(self, answer: Answer, table: Table, slot: Slot, page: Page = NO_PAGE) -> None:
        """Answer by redrawing the message that was tapped."""
        if not self._follows(table):
            return await self._redraw_only(answer, table, slot, page)
        bundle = self._bundles.of(table)
        message = self._tapped(bundle, slot, answer)
        earlier, write = message.write, message.begin(State.ANSWERING)
        if message in bundle.spent:  # it should have gone already, and now a token can delete it
            await answer.defer()
            message.token = answer.token
            return self._answered(bundle, message, write, answer)
        message.shows = message.digest = None
        try:
            in_order = not earlier or await earlier.overtake()
            table = await self._bundles.latest(bundle) or table
            drawing = self._writer.drawing(bundle, message, table, page)
            shown = await answer.edit(drawing)
            message.token = answer.token
            if shown and in_order and message.write is write:
                message.shows, message.digest = table.version, drawing.digest
        finally:
            if earlier:  # it may still arrive after this answer, so the next write waits for it
                await earlier.landed.wait()
            self._answered(bundle, message, write, answer)
        return None

    @contextmanager
    def answering(self, answer: Answer) -> Iterator[None]:
        """Wrap a command or tap. If it changes a group's table unseen, its token then shows it."""
        unshown = self._unshown[task := asyncio.current_task()] = set()
        try:
            yield
        finally:
            del self._unshown[task]
        for bundle in unshown:
            if bundle.tokens_only:
                self._keep_spare(bundle, answer)
                self._writer.catch_up(bundle)

    def clear_away(self, table: Table, tapped: int) -> None:
        """Delete a tapped public message that no slot holds, such as one left by a crash."""
        bundle = self._bundles.of(table)
        known = [message.id for message in bundle.public]
        if None not in known and tapped not in known:
            self._writer.retire(bundle, Message(TABLE, bundle.channel, tapped))

    def _tapped(self, bundle: Bundle, slot: Slot, answer: Answer) -> Message:
        """The tapped message. An unknown one takes the slot, unless a newer table has it."""
        message, tapped = bundle.live.get(slot), Message(slot, answer.channel, answer.tapped)
        for known in (message, *bundle.spent):
            if known and known.id == tapped.id:
                return known
        if slot == TABLE and message and (message.id or 0) > (tapped.id or 0):
            bundle.spent.append(tapped)
            return tapped
        # A slot's message with no id may be this very one, still being sent.
        tapped.write = message.write if message and not message.id else None
        bundle.live[slot] = tapped
        self._writer.retire(bundle, message)
        if slot.kind is not Kind.PANEL:
            self._bundles.moved(bundle.id)
        return tapped

    async def _redraw_only(self, answer: Answer, table: Table, slot: Slot, page: Page) -> None:
        """Another process may be writing to the same DM, so make sure to end on the latest."""
        await answer.edit(self._draw(table, slot, page, False))
        while (new := await self._housekeeping.load(table.id)) and new.version > table.version:
            table = new
            await answer.edit(self._draw(table, slot, Page(log=page.log), False))

    def _answered(self, bundle: Bundle, message: Message, write: Write, answer: Answer) -> None:
        dm, bundle.acted = bundle.live.get(Slot(Kind.DM, answer.user)), time.monotonic()
        if not dm or not dm.id:
            bundle.tokens[answer.user] = answer.token
        self._keep_spare(bundle, answer)
        self._unshown.get(asyncio.current_task(), set()).discard(bundle)
        write.landed.set()
        message.end(write, State.IDLE)
        self._writer.catch_up(bundle)

    @staticmethod
    def _keep_spare(bundle: Bundle, answer: Answer) -> None:
        """Keep the token if what it sends would be public, and in the table's own channel."""
        if bundle.tokens_only and answer.can_post_in(bundle.channel):
            bundle.spare = answer.token
            for waiting in bundle.live.values():
                unsure = waiting.slot == TABLE and not waiting.token and not bundle.ended
                if waiting.state is State.BLOCKED or unsure:
                    waiting.shows = waiting.digest = None
