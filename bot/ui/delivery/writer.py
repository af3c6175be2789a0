"""Brings each of a table's messages up to date, by one write after another."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import discord

from ...model import Table
from ...refusals import Refusal, Refused
from ...storage.errors import StorageError
from . import requests
from .bundle import Bundle
from .bundles import Bundles
from .failures import FAILURES, Failure, classify, describe
from .http_trace import HttpTrace, Overtaken, Write
from .pacer import Pacer
from .private_api import drop_idle_buckets
from .slots import NO_PAGE, TABLE, Draw, Drawing, Kind, Page, Slot
from .states import Message, State
from .strays import Strays

log = logging.getLogger(__name__)
_LONGEST_REST = 300  # seconds


class Writer:
    def __init__(
        self, client: discord.Client, pacer: Pacer, trace: HttpTrace, bundles: Bundles, draw: Draw
    ) -> None:
        self._client, self._pacer, self._trace = client, pacer, trace
        self.bundles, self.draw, self._housekeeping = bundles, draw, bundles.housekeeping
        self._background = bundles.housekeeping.store.background
        self._strays = Strays(client, pacer, self._found_strays)

    def catch_up(self, bundle: Bundle, head_start: float = 0) -> None:
        """Start each write that is needed. An answer under way gets `head_start` seconds first."""
        if head_start and any(m.state is State.ANSWERING for m in bundle.live.values()):
            asyncio.get_running_loop().call_later(head_start, self.catch_up, bundle)
            return
        for user, told in bundle.closed.items():
            slot = Slot(Kind.DM_ADVICE, user)
            if not told and not bundle.ended and user in bundle.tokens and slot not in bundle.live:
                bundle.live[slot] = Message(slot, token=bundle.tokens.pop(user), shows=None)
        for message in (*bundle.live.values(), *bundle.spent):
            self._advance(bundle, message)
        if bundle.strays_before and bundle.wanted:
            self._strays.search(bundle)
        if bundle.progress:
            bundle.progress.set()
            bundle.progress = None
        if bundle.wanted and bundle.settled:
            self.bundles.shown(bundle.id, bundle.wanted)

    def _advance(self, bundle: Bundle, message: Message) -> None:
        """Start the write that a message needs, if it is free to."""
        if message.write or message.state is State.RESTING or not bundle.needs(message):
            return
        kind, spent = message.slot.kind, message in bundle.spent
        if spent and (not message.id or message.id in (m.id for m in bundle.live.values())):
            self._drop(bundle, message)
        elif message.token and message.token.live:
            self._background.run(self._write(bundle, message, message.begin(State.WRITING)))
        elif kind in (Kind.PANEL, Kind.DM_ADVICE):  # it stays as it is, with working buttons
            self._drop(bundle, message)
        elif bundle.tokens_only:
            self._without_token(bundle, message, spent)
        else:
            message.become(State.QUEUED)
            message.token = None
            lane, work = message.channel or "open a DM", partial(self._admitted, bundle, message)
            self._pacer.submit((message, lane), lane, bundle.patience(message), work)

    def _without_token(self, bundle: Bundle, message: Message, spent: bool) -> None:
        """For a group's message whose token has run out. A table is sent anew at the next token."""
        if spent or (message.id and message.slot != TABLE):
            self._drop(bundle, message)
        elif bundle.spare and bundle.spare.live:
            message.id, message.digest, message.token = None, None, bundle.spare
            self._advance(bundle, message)
        else:
            message.become(State.BLOCKED)
            message.shows, message.token = bundle.wanted, None

    async def _admitted(self, bundle: Bundle, message: Message) -> None:
        if message.state is State.QUEUED:
            message.become(State.IDLE)
            if bundle.needs(message):
                drop_idle_buckets(self._client)
                await self._write(bundle, message, message.begin(State.WRITING))

    def retire(self, bundle: Bundle, message: Message | None) -> None:
        """Have a message deleted."""
        if message:
            bundle.spent.append(message)
            if message.state is State.WRITING and message.write:
                message.write.overtaken = True
            self._advance(bundle, message)

    def _found_strays(self, bundle: Bundle, strays: list[int]) -> None:
        bundle.strays_before = None
        for stray in strays:
            if stray not in (known.id for known in bundle.public):
                self.retire(bundle, Message(TABLE, bundle.channel, stray))
        self.catch_up(bundle)

    def _drop(self, bundle: Bundle, message: Message) -> None:
        if spent := message in bundle.spent:
            bundle.spent.remove(message)
        elif bundle.live.get(message.slot) is message:
            del bundle.live[message.slot]
        if message.slot.kind is not Kind.PANEL:
            self.bundles.moved(bundle.id, urgent=not spent)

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
        message.end(write, state)
        self.catch_up(bundle)

    def _failed(self, bundle: Bundle, message: Message, error: Exception) -> State:
        failure, (kind, user) = classify(error), message.slot
        if failure is Failure.CUT_OFF and message.token and not message.id:
            self._drop(bundle, message)  # it may have arrived, and a second try would double it
            return State.IDLE
        if failure.may_pass:
            rest, message.failures = min(2**message.failures, _LONGEST_REST), message.failures + 1
            asyncio.get_running_loop().call_later(rest, self.end_rest, bundle, message)
            return State.RESTING
        gone = failure in (Failure.MESSAGE_GONE, Failure.ARCHIVED) and message.id
        if message.token and not gone:
            bundle.spare = None if bundle.spare is message.token else bundle.spare
            message.token = None
        elif message in bundle.spent or (gone and kind is Kind.NOTICE):
            self._drop(bundle, message)
        elif gone:  # a new one reopens an archived thread, so that the old one can be deleted
            message.replaces, message.id, message.token = message.id, None, None
        elif failure is Failure.DMS_CLOSED and user:
            bundle.closed[user] = False
            self._background.run(self._note_dms(bundle.id, user, message.channel, refused=True))
            self._drop(bundle, message)
        else:
            log.info("Game %d cannot write its %s (%s).", bundle.id, kind.name, describe(error))
            if failure is Failure.CHANNEL_GONE:
                self._background.run(self._close(bundle))
            return State.BLOCKED
        return State.IDLE

    def end_rest(self, bundle: Bundle, message: Message) -> None:
        if message.state is State.RESTING:
            message.become(State.IDLE)
            self.catch_up(bundle)

    async def _close(self, bundle: Bundle) -> None:
        with suppress(Refused):
            await self._housekeeping.table_unreachable(bundle.id)

    async def _note_dms(self, table_id: int, user: int, channel: int | None, refused: bool) -> None:
        with suppress(StorageError, Refused):  # to lose this costs only a call
            await self._housekeeping.note_dms(table_id, user, channel, refused)

    async def _request(self, bundle: Bundle, message: Message, write: Write) -> None:
        """Make the one call that brings a message nearer to what it should be."""
        kind, user = message.slot
        if message in bundle.spent:
            await requests.delete(self._client, message)
            return self._drop(bundle, message)
        table = await self.bundles.latest(bundle)
        if write.overtaken:
            raise Overtaken
        if not table:
            raise Refused(Refusal.GONE)
        if kind is Kind.DM and not message.id and table.ending:
            return self._drop(bundle, message)
        if user and not message.channel and not message.token:
            message.channel = await self._housekeeping.dm_channel(user)  # another table may know it
            if not message.channel:
                message.channel = (await self._client.create_dm(discord.Object(user))).id
                await self._note_dms(bundle.id, user, message.channel, refused=False)
            return None
        drawing = self.drawing(bundle, message, table)
        digest, sure = drawing.digest, True
        if digest != message.digest:
            message.shows = message.digest = None
            if message.id:
                await requests.edit(self._client, message, drawing)
            else:
                sure = await self._create(bundle, message, drawing)
        if sure and message.write is write:
            message.shows, message.digest = table.version, digest
        return None

    async def _create(self, bundle: Bundle, message: Message, drawing: Drawing) -> bool:
        """Send it. Return False if Discord may have given back an earlier try's message instead."""
        kind, user = message.slot
        sure, message.maybe_sent = not message.maybe_sent, True
        key = bundle.id, user, bundle.notice_version if kind is Kind.NOTICE else message.replaces
        message.id = await requests.send(self._client, message, drawing, key)
        if user and kind is Kind.DM_ADVICE:
            bundle.closed[user] = True
            self._drop(bundle, message)
        elif user:
            bundle.tokens.pop(user, None)
        elif message.replaces:
            self.retire(bundle, Message(TABLE, bundle.channel, message.replaces))
        self.bundles.moved(bundle.id)
        message.maybe_sent = False
        return sure

    def drawing(
        self, bundle: Bundle, message: Message, table: Table, page: Page | None = None
    ) -> Drawing:
        if page:
            message.page = table.move, page
        move, page = message.page or (table.move, NO_PAGE)
        page = page if move == table.move else Page(log=page.log)
        blocked = bundle.live[TABLE].state is State.BLOCKED and not bundle.tokens_only
        return self.draw(table, message.slot, page, blocked)
