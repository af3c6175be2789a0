"""Every state and transition of the messages that follow a table.

A message is drawn only when its write is about to go, and has one write under way at a time. So
updates that were passed are never sent, and an older state never stays on top of a newer one.

    IDLE      -> QUEUED     it is behind, and has no token
    IDLE      -> WRITING    it is behind, and has a token
    QUEUED    -> WRITING    the pacer admits it
    any       -> ANSWERING  its button is tapped: the answer overtakes whatever was waiting
    WRITING   -> RESTING    a passing failure; IDLE again after a wait
    WRITING   -> BLOCKED    Discord refuses; it is tried again at the next change
    IDLE      -> BLOCKED    only a token could reach it, and there is none until the next tap
    WRITING, ANSWERING -> IDLE

A message that another replaces moves to its bundle's `spent`, where its next write deletes it.
"""

import asyncio
import hashlib
import logging
import time
from collections import OrderedDict
from contextlib import suppress
from functools import partial

import discord

from ...background import Background
from ...model import Person, Table
from ...storage.errors import StorageError
from ...tables.housekeeping import Housekeeping
from ...tables.refusals import Reason, Refused
from .addresses import AddressBook
from .answer import TOKEN_LIFE, Answer
from .bundle import Bundle, Message, State, stored_bundle
from .failures import FAILURES, Failure, classify, describe
from .http_trace import HttpTrace, Overtaken, Write
from .pacer import Pacer
from .private_api import drop_idle_buckets
from .slots import NOTICE, STRAYS, TABLE, Draw, Drawing, Kind, Page, Slot
from .strays import find_strays

log = logging.getLogger(__name__)

_RECENT = 256  # tables kept whole; any other is read again when its write goes
_HEAD_START = 0.1  # seconds for which an answer goes ahead of its table's other messages
_LONGEST_REST = 300
_CONFIRM = 1  # seconds for which an answer waits to learn that a message is still there
_NOTICE_TRIES = 10
_DMS_AGAIN = 7 * 86400  # closed DMs are tried again after this
_ENDED_LIFE = 60  # seconds for which an ended table's tokens are kept


class Delivery:
    def __init__(
        self,
        client: discord.Client,
        pacer: Pacer,
        trace: HttpTrace,
        background: Background,
        housekeeping: Housekeeping,
        draw: Draw,
    ) -> None:
        self._client, self._pacer, self._trace = client, pacer, trace
        self._background, self._housekeeping, self._draw = background, housekeeping, draw
        self._shards = housekeeping.store.shards
        self._started = discord.utils.time_snowflake(discord.utils.utcnow())
        self._bundles: dict[int, Bundle] = {}
        self._recent: OrderedDict[int, Table] = OrderedDict()
        self._book = AddressBook(housekeeping, background, lambda id: self._bundles[id].addresses)

    def __len__(self) -> int:
        return len(self._bundles)

    # What the table does

    def publish(self, table: Table, recovered: bool = False) -> None:
        """Start bringing a table's messages up to date. Another process finds its own tables."""
        if not self._follows(table):
            return
        bundle = self._bundle(table)
        if table.version == bundle.known:
            bundle.wanted = table.version
            self._fill_slots(bundle, table)
        for message in bundle.live.values() if recovered else ():
            message.maybe_sent = not message.id
        # Soon, not now: an answer that this change is about to get must begin first.
        asyncio.get_running_loop().call_soon(self._catch_up, bundle, _HEAD_START)

    async def reload(self, table_id: int) -> None:
        """Drop any copy of a table from which a person has been erased."""
        with suppress(Refused):
            if table_id in self._bundles and (table := await self._housekeeping.load(table_id)):
                self._bundle(table)
                self._book.moved(table_id)

    def message_id(self, table: Table) -> int | None:
        return self._bundle(table).live[TABLE].id

    async def confirmed_id(self, table: Table) -> int | None:
        """The table message's id, once a write has shown that it is there or has sent it anew."""
        bundle = self._bundle(table)
        bundle.acted = time.monotonic()
        bundle.live[TABLE].shows = bundle.live[TABLE].digest = None
        self._catch_up(bundle)
        with suppress(TimeoutError):
            async with asyncio.timeout(_CONFIRM):
                while bundle.needs(bundle.live[TABLE]):
                    bundle.progress = bundle.progress or asyncio.Event()
                    await bundle.progress.wait()
                return bundle.live[TABLE].id
        return None

    def lacks_panel(self, table: Table, user: int) -> bool:
        """Whether a player could use a panel, and has none that is following the game."""
        panel = self._bundle(table).live.get(Slot(Kind.PANEL, user))
        following = panel and (panel.write or (panel.token and panel.token.live))
        return table.venue.has_company and not table.ending and not following

    def owes_notice(self, table_id: int) -> bool:
        """Whether a table's notice is still waiting for its turn, or for Discord to mend."""
        bundle = self._bundles.get(table_id)
        notice = bundle.live.get(NOTICE) if bundle else None
        if not notice or notice.id:
            return False
        return notice.state is not State.BLOCKED and notice.failures < _NOTICE_TRIES

    def retry(self) -> None:
        """An outage is over, so nothing need rest any longer."""
        for bundle in list(self._bundles.values()):
            for message in (*bundle.live.values(), *bundle.spent):
                self._rested(bundle, message)

    async def flush(self) -> None:
        """Store all that is waiting, and let go of the tables whose tokens have run out."""
        await self._book.flush()
        now = time.monotonic()
        for bundle in list(self._bundles.values()):
            unused = now - bundle.used > (_ENDED_LIFE if bundle.ended else TOKEN_LIFE)
            if unused and bundle.settled and not self._book.has_unsaved(bundle.id):
                del self._bundles[bundle.id]
                self._recent.pop(bundle.id, None)

    def _follows(self, table: Table) -> bool:
        """A group's tokens are with whichever process it taps. A daily panel only answers."""
        return table.venue.tokens_only or (not table.daily and self._shards.owns(table.venue.home))

    def _bundle(self, table: Table) -> Bundle:
        if not (bundle := self._bundles.get(table.id)):
            bundle = self._bundles[table.id] = stored_bundle(table)
            inherited = (table.addresses.table or table.id) < self._started
            if inherited and not bundle.tokens_only:
                bundle.live[STRAYS] = Message(STRAYS, bundle.channel)
        bundle.used = time.monotonic()
        if table.version >= bundle.known:
            bundle.known, bundle.ended = table.version, bool(table.ending)
            bundle.users = frozenset(person.user for person in table.people)
            bundle.mover = table.mover.user if isinstance(table.mover, Person) else None
            self._recent[table.id] = table
            self._recent.move_to_end(table.id)
            if len(self._recent) > _RECENT:
                self._recent.popitem(last=False)
        return bundle

    def _fill_slots(self, bundle: Bundle, table: Table) -> None:
        """Give each player a DM, and the table the notice that it should have, if any."""
        for person in table.present if table.mover and not bundle.tokens_only else ():
            slot, profile = Slot(Kind.DM, person.user), person.profile
            if slot in bundle.live:
                continue
            if not table.venue.has_company:
                bundle.live[slot] = Message(slot, bundle.channel)
            elif profile.hands_by_dm and table.now < (profile.dm_refused or 0) + _DMS_AGAIN:
                bundle.closed.setdefault(person.user, False)
            elif profile.hands_by_dm and person.user not in bundle.closed:
                bundle.live[slot] = Message(slot, profile.dm_channel)
        notice = table.notice if any(person.profile.notices for person in table.awaited) else None
        if notice != bundle.notice:
            self._retire(bundle, bundle.live.pop(NOTICE, None))
            bundle.notice = notice
            if notice:
                token = None if bundle.tokens_only else bundle.live[TABLE].token
                bundle.live[NOTICE] = Message(NOTICE, bundle.channel, token=token)

    # What people do. No answer waits for a counted call, and each leaves a token for later writes

    async def post(
        self, answer: Answer, table: Table, slot: Slot, page: Page | None = None
    ) -> None:
        """Answer with a new message, which takes the slot of the old one."""
        if not self._follows(table):
            await answer.send(self._draw(table, slot, page or Page(), False), private=True)
            return
        bundle = self._bundle(table)
        old, message = bundle.live.get(slot), Message(slot, bundle.channel)
        message.replaces = (old.id or old.replaces) if old else None
        bundle.live[slot], write = message, self._begin(message, State.ANSWERING)
        try:
            drawing = self._drawing(bundle, message, table, page)
            message.id = await answer.send(drawing, private=slot != TABLE)
            message.token = answer.token
            message.shows, message.digest = table.version, drawing.digest
        finally:
            unseen = answer.forced_private and old and old.id  # others still need the old one
            if (message.id and not unseen) or bundle.live.get(slot) is not message:
                self._retire(bundle, old)
            elif old:  # carry on with it
                bundle.live[slot] = old
            if slot == TABLE:
                self._book.moved(bundle.id)
            self._answered(bundle, message, write, answer)

    async def redraw(
        self, answer: Answer, table: Table, slot: Slot, page: Page | None = None
    ) -> None:
        """Answer by redrawing the message that was tapped."""
        if not self._follows(table):
            return await self._redraw_abroad(answer, table, slot, page or Page())
        bundle = self._bundle(table)
        message = self._tapped(bundle, slot, answer)
        earlier, write = message.write, self._begin(message, State.ANSWERING)
        if message in bundle.spent:  # it should have gone already, and now a token can delete it
            await answer.defer()
            message.token = answer.token
            return self._answered(bundle, message, write, answer)
        message.shows = message.digest = None
        try:
            in_order = not earlier or await earlier.overtake()
            table = await self._latest(bundle) or table
            drawing = self._drawing(bundle, message, table, page or Page())
            shown = await answer.edit(drawing)
            message.token = answer.token
            if shown and in_order and message.write is write:
                message.shows, message.digest = table.version, drawing.digest
        finally:
            if earlier:  # it may yet land on top, so the next write must follow it
                await earlier.landed.wait()
            self._answered(bundle, message, write, answer)
        return None

    def lend(self, answer: Answer, table_id: int) -> None:
        """After an answer that changed a group's table without showing it: use its token to."""
        if (bundle := self._bundles.get(table_id)) and bundle.tokens_only:
            self._keep_spare(bundle, answer)
            self._catch_up(bundle)

    def clear_away(self, table: Table, tapped: int) -> None:
        """Delete a tapped public message that no slot holds, such as one left by a crash."""
        bundle = self._bundle(table)
        known = [message.id for message in bundle.public]
        if None not in known and tapped not in known:
            self._retire(bundle, Message(TABLE, bundle.channel, tapped))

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
        self._retire(bundle, message)
        if slot.kind is not Kind.PANEL:
            self._book.moved(bundle.id)
        return tapped

    async def _redraw_abroad(self, answer: Answer, table: Table, slot: Slot, page: Page) -> None:
        """Answer in a DM for a game of another process, which may be writing there too."""
        await answer.edit(self._draw(table, slot, page, False))
        while (new := await self._housekeeping.load(table.id)) and new.version > table.version:
            table = new
            await answer.edit(self._draw(table, slot, Page(), False))

    def _answered(self, bundle: Bundle, message: Message, write: Write, answer: Answer) -> None:
        dm, bundle.acted = bundle.live.get(Slot(Kind.DM, answer.user)), time.monotonic()
        if not dm or not dm.id:
            bundle.tokens[answer.user] = answer.token
        self._keep_spare(bundle, answer)
        write.landed.set()
        self._end(message, write, State.IDLE)
        self._catch_up(bundle)

    @staticmethod
    def _keep_spare(bundle: Bundle, answer: Answer) -> None:
        """Not just any token: it would take the table away to a DM, or to a private message."""
        if bundle.tokens_only and answer.can_post_in(bundle.channel):
            bundle.spare = answer.token
            for waiting in bundle.live.values():
                unsure = waiting.slot == TABLE and not waiting.token and not bundle.ended
                if waiting.state is State.BLOCKED or unsure:
                    waiting.shows = waiting.digest = None

    # Transitions

    def _catch_up(self, bundle: Bundle, head_start: float = 0) -> None:
        if head_start and any(m.state is State.ANSWERING for m in bundle.live.values()):
            asyncio.get_running_loop().call_later(head_start, self._catch_up, bundle)
            return
        for user, told in bundle.closed.items():
            slot = Slot(Kind.DM_ADVICE, user)
            if not told and not bundle.ended and user in bundle.tokens and slot not in bundle.live:
                bundle.live[slot] = Message(slot, token=bundle.tokens.pop(user), shows=None)
        for message in (*bundle.live.values(), *bundle.spent):
            self._advance(bundle, message)
        if bundle.progress:
            bundle.progress.set()
            bundle.progress = None
        if bundle.wanted and bundle.settled:
            self._book.shown(bundle.id, bundle.wanted)

    def _advance(self, bundle: Bundle, message: Message) -> None:
        """Start the write that a message needs, if it is free to."""
        if message.write or message.state is State.RESTING or not bundle.needs(message):
            return
        kind, spent = message.slot.kind, message in bundle.spent
        if spent and (not message.id or message.id in (m.id for m in bundle.live.values())):
            self._drop(bundle, message)
        elif message.token and message.token.live:
            self._background.run(self._write(bundle, message, self._begin(message, State.WRITING)))
        elif kind in (Kind.PANEL, Kind.DM_ADVICE):  # only a token reaches it. Its buttons work
            self._drop(bundle, message)
        elif bundle.tokens_only:
            self._without_token(bundle, message, spent)
        else:
            message.state, message.token = State.QUEUED, None
            lane, work = message.channel or "open a DM", partial(self._admitted, bundle, message)
            self._pacer.submit((message, lane), lane, bundle.patience(message), work)

    def _without_token(self, bundle: Bundle, message: Message, spent: bool) -> None:
        """Nothing can change it any more. A table is sent anew, now or after the next tap."""
        if spent or (message.id and message.slot != TABLE):
            self._drop(bundle, message)
        elif bundle.spare and bundle.spare.live:
            message.id, message.digest, message.token = None, None, bundle.spare
            self._advance(bundle, message)
        else:
            message.state, message.shows, message.token = State.BLOCKED, bundle.wanted, None

    async def _admitted(self, bundle: Bundle, message: Message) -> None:
        if message.state is State.QUEUED:
            message.state = State.IDLE
            if bundle.needs(message):
                drop_idle_buckets(self._client)
                await self._write(bundle, message, self._begin(message, State.WRITING))

    @staticmethod
    def _begin(message: Message, state: State) -> Write:
        message.state, message.write = state, Write()
        if state is State.ANSWERING:
            message.write.landed.clear()
        return message.write

    @staticmethod
    def _end(message: Message, write: Write, state: State) -> None:
        if message.write is write:
            message.state, message.write = state, None

    def _retire(self, bundle: Bundle, message: Message | None) -> None:
        if message:
            bundle.spent.append(message)
            if message.state is State.WRITING and message.write:
                message.write.overtaken = True
            self._advance(bundle, message)

    def _drop(self, bundle: Bundle, message: Message) -> None:
        if spent := message in bundle.spent:
            bundle.spent.remove(message)
        elif bundle.live.get(message.slot) is message:
            del bundle.live[message.slot]
        if message.slot.kind not in (Kind.PANEL, Kind.STRAYS):
            self._book.moved(bundle.id, urgent=not spent)

    async def _write(self, bundle: Bundle, message: Message, write: Write) -> None:
        state = State.IDLE
        try:
            with self._trace.making(write):
                await self._request(bundle, message, write)
            message.failures = 0
        except Overtaken:
            pass
        except (*FAILURES, StorageError) as error:
            if message.write is write:
                state = self._failed(bundle, message, error)
        except Exception as error:
            state = State.BLOCKED
            if not isinstance(error, Refused):  # which means that the save is gone or damaged
                log.exception("A message of game %d could not be drawn.", bundle.id)
        if state is State.BLOCKED:
            message.shows = bundle.wanted
        self._end(message, write, state)
        self._catch_up(bundle)

    def _failed(self, bundle: Bundle, message: Message, error: Exception) -> State:
        failure, (kind, user) = classify(error), message.slot
        if failure is Failure.CUT_OFF and message.token and not message.id:
            self._drop(bundle, message)  # it may have landed, and a follow-up has no nonce
            return State.IDLE
        if failure.may_pass:
            rest, message.failures = min(2**message.failures, _LONGEST_REST), message.failures + 1
            asyncio.get_running_loop().call_later(rest, self._rested, bundle, message)
            return State.RESTING
        gone = failure in (Failure.MESSAGE_GONE, Failure.ARCHIVED) and message.id
        if message.token and not gone:
            bundle.spare = None if bundle.spare is message.token else bundle.spare
            message.token = None
        elif message in bundle.spent or kind is Kind.STRAYS or (gone and kind is Kind.NOTICE):
            self._drop(bundle, message)
        elif gone:  # sending anew also reopens an archived thread, and then the old one can go
            message.replaces, message.id, message.token = message.id, None, None
        elif failure is Failure.DMS_CLOSED and user:
            bundle.closed[user] = False
            self._background.run(self._note_dms(bundle, user, message.channel, refused=True))
            self._drop(bundle, message)
        else:
            log.info("Game %d cannot write its %s (%s).", bundle.id, kind.name, describe(error))
            if failure is Failure.CHANNEL_GONE:
                self._background.run(self._close(bundle))
            return State.BLOCKED
        return State.IDLE

    def _rested(self, bundle: Bundle, message: Message) -> None:
        if message.state is State.RESTING:
            message.state = State.IDLE
            self._catch_up(bundle)

    async def _close(self, bundle: Bundle) -> None:
        with suppress(Refused):
            await self._housekeeping.table_unreachable(bundle.id)

    async def _note_dms(
        self, bundle: Bundle, user: int, channel: int | None, refused: bool
    ) -> None:
        with suppress(StorageError, Refused):  # it only saves a call
            await self._housekeeping.note_dms(bundle.id, user, channel, refused)

    # Requests

    async def _request(self, bundle: Bundle, message: Message, write: Write) -> None:
        """Make the one call that brings a message nearer to what it should be."""
        token, (kind, user) = message.token, message.slot
        if message in bundle.spent:
            if token and message.id:
                await token.webhook.delete_message(message.id)
            else:
                await self._on_discord(message).delete()
            return self._drop(bundle, message)
        if kind is Kind.STRAYS:
            for stray in await find_strays(self._client, bundle.channel, bundle.id, self._started):
                if stray not in (known.id for known in bundle.public):
                    self._retire(bundle, Message(TABLE, bundle.channel, stray))
            return self._drop(bundle, message)
        table = await self._latest(bundle)
        if write.overtaken:
            raise Overtaken
        if not table:
            raise Refused(Reason.GONE)
        if kind is Kind.DM and not message.id and table.ending:
            return self._drop(bundle, message)
        if user and not message.channel and not token:
            message.channel = await self._housekeeping.dm_channel(user)  # another table's doing
            if not message.channel:
                message.channel = (await self._client.create_dm(discord.Object(user))).id
                await self._note_dms(bundle, user, message.channel, refused=False)
            return None
        drawing = self._drawing(bundle, message, table)
        digest, sure = drawing.digest, True
        if digest != message.digest:
            message.shows = message.digest = None
            if not message.id:
                sure = await self._create(bundle, message, drawing)
            elif token:
                await token.webhook.edit_message(message.id, **drawing.arguments)
            else:
                await self._on_discord(message).edit(**drawing.arguments)
        if sure and message.write is write:
            message.shows, message.digest = table.version, digest
        return None

    async def _create(self, bundle: Bundle, message: Message, drawing: Drawing) -> bool:
        """Return whether it shows the drawing, rather than an earlier try that had landed."""
        token, (kind, user) = message.token, message.slot
        sure, message.maybe_sent = not message.maybe_sent, True
        if token:
            private = kind is Kind.DM_ADVICE
            sent = await token.webhook.send(**drawing.arguments, ephemeral=private, wait=True)
            message.id = sent.id
        else:
            # If this nonce was used lately, Discord returns that message instead of a second.
            key = bundle.id, user, bundle.notice if kind is Kind.NOTICE else message.replaces
            nonce = hashlib.blake2s(repr(key).encode(), digest_size=12).hexdigest()
            channel = self._client.get_partial_messageable(message.channel or 0)
            message.id = (await channel.send(**drawing.arguments, nonce=nonce)).id
        if user and kind is Kind.DM_ADVICE:
            bundle.closed[user] = True
            self._drop(bundle, message)
        elif user:
            bundle.tokens.pop(user, None)
        elif message.replaces:
            self._retire(bundle, Message(TABLE, bundle.channel, message.replaces))
        self._book.moved(bundle.id)
        message.maybe_sent = False
        return sure

    def _on_discord(self, message: Message) -> discord.PartialMessage:
        assert message.channel and message.id
        return self._client.get_partial_messageable(message.channel).get_partial_message(message.id)

    async def _latest(self, bundle: Bundle) -> Table | None:
        table = self._recent.get(bundle.id) or await self._housekeeping.load(bundle.id)
        return self._recent.get(bundle.id, table)

    def _drawing(
        self, bundle: Bundle, message: Message, table: Table, page: Page | None = None
    ) -> Drawing:
        if page:
            message.page = table.move, page
        page = message.page[1] if message.page and message.page[0] == table.move else Page()
        blocked = bundle.live[TABLE].state is State.BLOCKED and not bundle.tokens_only
        return self._draw(table, message.slot, page, blocked)
