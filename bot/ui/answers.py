"""Answering an interaction with one of a game's own messages: its table, a panel or a DM."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from ..storage.records import Table
from ..storage.shards import Shards
from ..tables.service import Tables
from . import phrases
from .background import Background
from .delivery import Delivery, digest
from .reply import Reply, Sent
from .screens import TABLE, Place, Screen, Watch

_HEAD_START = 0.1  # seconds for which an answer goes ahead of the other messages


class Answers:
    """No answer waits for a counted call, and each leaves a token that spares later ones."""

    def __init__(
        self, delivery: Delivery, tables: Tables, shards: Shards, background: Background
    ) -> None:
        self._delivery, self._tables = delivery, tables
        self._shards, self._background = shards, background

    @contextmanager
    def publishing(self, table: Table, user: int, reply: Reply) -> Iterator[None]:
        """Around the answer to a change: the other messages follow it, even if it fails."""
        if not self._shards.owns(table.guild):  # its own process will find the change
            yield
            return
        watch = self._delivery.watch(table)
        if Place("dm", user) not in watch.screens or not watch.screens[Place("dm", user)].message:
            watch.tokens[user] = reply.token
        timer = asyncio.get_running_loop().call_later(_HEAD_START, self._delivery.publish, table)
        try:
            yield
        finally:
            timer.cancel()
            self._delivery.publish(table)

    def publish(self, table: Table) -> None:
        if self._shards.owns(table.guild):
            self._delivery.publish(table)

    def forget(self, table: Table, was_open: bool) -> None:
        """A person has been erased from this table: hold no older copy, and redraw it if open."""
        if self._shards.owns(table.guild):
            self._delivery.replace(table, was_open)

    def link(self, table: Table) -> int:
        """The id of the table's live message."""
        return self._delivery.watch(table).screens[TABLE].message

    async def post(
        self, reply: Reply, table: Table, place: Place, user: int, picking: int | None = None
    ) -> None:
        """Answer with a new message, which takes the place of the old one."""
        if not self._shards.owns(table.guild):
            await reply.private(self._delivery.draw(table, place, picking=picking))
            return
        watch = self._delivery.watch(table)
        old = watch.screens.get(place)
        new = watch.screens[place] = Screen(place, table.channel)
        new.replaces = (old.message or old.replaces) if old else 0
        try:
            async with new.lock:
                if old:
                    was_dead, old.dead = old.dead, True
                try:
                    note = self._note(watch, place)
                    content = self._delivery.draw(table, place, note, picking)
                    send = reply.public if place == TABLE else reply.private
                    self._record(new, await send(content), table, digest(content))
                except BaseException:
                    if old:  # carry on with the old message
                        async with old.lock:
                            new.message, new.token, new.dead = old.message, old.token, was_dead
                    raise
            if old:
                self._background.run(self._replace(watch, old))
        finally:
            self._delivery.check(watch, new)
        await self._delivery.errands.tell_dms_closed(watch, user, reply.token)

    async def update(
        self, reply: Reply, table: Table, place: Place, user: int, note: str = ""
    ) -> None:
        """Answer by redrawing the message that was clicked."""
        if not self._shards.owns(table.guild):
            return await self._update_abroad(reply, table, place, note)
        watch = self._delivery.watch(table)
        screen = watch.screens.get(place)
        if screen and not screen.message and screen.lock.locked():  # its id is on its way
            async with screen.lock:
                pass
        if screen and screen.message > reply.clicked and place == TABLE:
            await reply.acknowledge()  # a table that should have gone already
            leftover = Screen(TABLE, table.channel, reply.clicked, reply.token)
            return await self._delivery.errands.retire(watch, leftover)
        if not screen or screen.message != reply.clicked:
            if screen:
                screen.dead = True
                self._background.run(self._replace(watch, screen))
            screen = watch.screens[place] = Screen(place, reply.channel, reply.clicked)
            if place.kind != "panel":
                self._delivery.ledger.moved(watch)
        if screen.counted:
            await reply.acknowledge()
        try:
            async with screen.lock:
                table = await self._delivery.latest(watch) or table
                content = self._delivery.draw(table, place, note or self._note(watch, place))
                screen.digest = screen.version = 0
                self._record(screen, await reply.update(content), table, digest(content))
                screen.dead = watch.screens.get(place) is not screen
        finally:
            self._delivery.check(watch, screen)
        return await self._delivery.errands.tell_dms_closed(watch, user, reply.token)

    def clear_away(self, table: Table, message: int) -> None:
        """Delete a tapped message that is not the live table: a ping, or one left by a crash."""
        watch = self._delivery.watch(table)
        live = watch.screens[TABLE]
        if live.message not in (0, message) and message not in watch.trash and not live.dead:
            self._delivery.errands.retire_table(watch, message)

    async def _update_abroad(self, reply: Reply, table: Table, place: Place, note: str) -> None:
        """Answer in a DM for a game of another process, which may be writing there too."""
        await reply.update(self._delivery.draw(table, place, note))
        while (latest := await self._tables.get(table.id)) and latest.version > table.version:
            table = latest
            await reply.update(self._delivery.draw(table, place))

    async def _replace(self, watch: Watch, old: Screen) -> None:
        if old.place == TABLE:
            async with old.lock:  # its own id may still be on its way
                if old.message:
                    watch.trash.append(old.message)
            self._delivery.ledger.moved(watch)
        await self._delivery.errands.retire(watch, old)

    @staticmethod
    def _record(screen: Screen, sent: Sent, table: Table, drawn: int) -> None:
        screen.message, screen.token = sent
        screen.version, screen.digest = table.version, drawn

    @staticmethod
    def _note(watch: Watch, place: Place) -> str:
        blocked = place != TABLE and watch.screens[TABLE].dead and not watch.ended
        return phrases.TABLE_BLOCKED if blocked else ""
