"""Keeps every table, panel and DM at the latest state, through whatever Discord does.

A message is drawn only when its write is about to go, and has one write under way at a time. So
updates that were overtaken are never sent, and an older state never lands on a newer one.
"""

import asyncio
import logging
import time
from collections import OrderedDict
from contextlib import suppress

import orjson

from ..storage.errors import StorageError
from ..storage.records import Table
from ..tables.refusals import Refused
from ..tables.service import Tables
from ..tables.upkeep import Upkeep
from . import pacer as patience
from .api import FAILURES, TOKEN_LIFE, Api, Failure, Token, body, classify, describe
from .background import Background
from .components import Component
from .errands import Errands
from .faces import Faces
from .layouts.hand import hand_message
from .layouts.table import table_message
from .ledger import Ledger
from .pacer import Pacer
from .screens import TABLE, Place, Screen, Watch

log = logging.getLogger(__name__)

_RECENT = 256  # tables kept whole; any other is read again when its write goes
_LONGEST_REST = 300


def digest(content: list[Component]) -> int:
    return hash(orjson.dumps(content))


class Delivery:
    def __init__(
        self,
        api: Api,
        pacer: Pacer,
        background: Background,
        tables: Tables,
        upkeep: Upkeep,
        faces: Faces,
    ) -> None:
        self._api, self._pacer, self._background = api, pacer, background
        self._tables, self._upkeep, self._faces = tables, upkeep, faces
        self.ledger = Ledger(upkeep, background)
        self.errands = Errands(api, pacer, tables, self.ledger)
        self._watches: dict[int, Watch] = {}
        self._recent: OrderedDict[int, Table] = OrderedDict()

    def watch(self, table: Table) -> Watch:
        """The table's watch. From here on, nothing older than this version is drawn."""
        watch = self._watches.get(table.id) or self._watches.setdefault(table.id, Watch(table))
        watch.used = time.monotonic()
        if table.version >= watch.version:
            watch.follow(table)
            self._recent[table.id] = table
            self._recent.move_to_end(table.id)
            if len(self._recent) > _RECENT:
                self._recent.popitem(last=False)
        return watch

    def publish(self, table: Table, recovered: bool = False) -> None:
        """Start bringing all of a table's messages up to date."""
        watch = self.watch(table)
        watch.recovered |= recovered
        for screen in list(watch.screens.values()):
            self._touch(watch, screen)
        if (ping := watch.ping) and (ping.move < table.move or table.ending):
            watch.ping, spent = None, Screen(TABLE, watch.channel, ping.message, ping.token)
            self._background.run(self.errands.retire(watch, spent))
        for message in watch.trash if recovered else ():
            self.errands.retire_table(watch, message)
        self.check(watch)

    def replace(self, table: Table, was_open: bool) -> None:
        """Take a table that was rewritten. One that ended long ago is left as it is shown."""
        if table.id in self._watches or was_open:
            self.publish(table)
            self.ledger.moved(self._watches[table.id])

    def check(self, watch: Watch, screen: Screen | None = None) -> None:
        """After a write: go again if the game has moved on, and note when all is shown."""
        if screen:
            self._touch(watch, screen)
        self.ledger.note_if_shown(watch)

    async def latest(self, watch: Watch) -> Table | None:
        table = self._recent.get(watch.id) or await self._tables.get(watch.id)
        return self._recent.get(watch.id, table)

    def draw(
        self, table: Table, place: Place, note: str = "", picking: int | None = None
    ) -> list[Component]:
        if place == TABLE:
            return table_message(table)
        return hand_message(table, place.user, self._faces, place.kind == "dm", note, picking)

    def sweep(self) -> None:
        """Let go of the games whose tokens have all run out."""
        now = time.monotonic()
        for watch in list(self._watches.values()):
            unused = now - watch.used > (60 if watch.ended else TOKEN_LIFE)
            if unused and watch.settled and watch.id not in self.ledger:
                del self._watches[watch.id]
                self._recent.pop(watch.id, None)

    def _touch(self, watch: Watch, screen: Screen) -> None:
        if not watch.behind(screen) or screen.lock.locked() or screen.resting:
            return
        if screen.live_token:
            self._background.run(self._write(watch, screen, counted=False))
        elif screen.place.kind == "panel":  # only a token can reach it. Its buttons still work
            screen.dead = True
        else:
            wait = patience.REST
            if not screen.message:
                wait = patience.FIRST
            elif screen.place == TABLE:
                wait = patience.TABLE
            elif screen.place.user == watch.turn:
                wait = patience.TURN
            self._pacer.submit(screen, wait, self._write, watch, screen, True)

    async def _write(self, watch: Watch, screen: Screen, counted: bool) -> bool:
        """Draw the latest state and send it. Return whether a counted call was made."""
        if screen.lock.locked() or screen.resting or not watch.behind(screen):
            return False
        async with screen.lock:
            token = screen.live_token
            try:
                if token or counted:
                    await self._send(watch, screen, token)
            except (*FAILURES, StorageError) as error:
                self._failed(watch, screen, error, token)
            except Refused:  # the save can no longer be read
                screen.dead = True
            made, screen.counted = screen.counted, False
        self.check(watch, screen)
        return made

    async def _send(self, watch: Watch, screen: Screen, token: Token | None) -> None:
        table, user = await self.latest(watch), screen.place.user
        if not table or (user and not screen.message and table.ending):
            screen.dead = True
            return
        if not screen.channel:
            screen.counted = True
            screen.channel = await self._api.open_dm(user)
            return
        content, version = self.draw(table, screen.place), table.version
        drawn = digest(content)
        if drawn != screen.digest:
            screen.counted, screen.digest = not token, 0
            if token:
                await self._api.edit_by(token, body(content))
            elif screen.message:
                await self._api.edit(screen.channel, screen.message, body(content))
            else:
                key = watch.id, user, screen.replaces
                screen.message = await self._api.send(screen.channel, body(content), key)
                self._sent(watch, screen)
                if screen.failures or watch.recovered:  # an earlier, older try may have landed
                    drawn = version = 0
        screen.version, screen.digest, screen.failures = version, drawn, 0

    def _sent(self, watch: Watch, screen: Screen) -> None:
        watch.tokens.pop(screen.place.user, None)
        if screen.replaces in watch.trash:
            self.errands.retire_table(watch, screen.replaces)
        self.ledger.moved(watch)

    def _failed(self, watch: Watch, screen: Screen, error: Exception, token: Token | None) -> None:
        failure, place = classify(error), screen.place
        if failure is Failure.PASSING:
            rest = max(min(2**screen.failures, _LONGEST_REST), getattr(error, "retry_after", 0))
            screen.failures, screen.resting = min(screen.failures + 1, 10), True
            asyncio.get_running_loop().call_later(rest, self._rested, watch, screen)
        elif failure is Failure.CHANNEL_GONE and place == TABLE:
            screen.dead = True
            self._background.run(self.close(watch.id))
        elif failure in (Failure.MESSAGE_GONE, Failure.ARCHIVED) and screen.message:
            # Sending anew also reopens an archived thread, and then the old table can go.
            screen.replaces, screen.message, screen.token = screen.message, 0, None
            if failure is Failure.ARCHIVED and place == TABLE:
                watch.trash.append(screen.replaces)
        elif token:
            screen.token = None
        else:
            log.info("Game %d cannot update a %s (%s).", watch.id, place.kind, describe(error))
            screen.dead = True
            if screen.replaces in watch.trash:
                watch.trash.remove(screen.replaces)
            if place.kind == "dm":
                watch.screens.pop(place, None)
                watch.closed[place.user] = False
                self.ledger.moved(watch)
                token = watch.tokens.pop(place.user, None)
                self._background.run(self.errands.tell_dms_closed(watch, place.user, token))

    def _rested(self, watch: Watch, screen: Screen) -> None:
        screen.resting = False
        self.check(watch, screen)

    async def close(self, key: int, channel: bool = False) -> None:
        """End a game whose channel is gone, and tell its players in their DMs."""
        with suppress(Refused):
            if table := await self._upkeep.close(key, channel=channel):
                self.watch(table).screens[TABLE].dead = True
                self.publish(table)
