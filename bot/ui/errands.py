"""The messages that do not follow a game: pings, word of closed DMs, and deleting old ones.

Under load thousands of these wait for the pacer, so none waits as a task or holds a table.
"""

import asyncio
import logging
from contextlib import suppress

from ..storage.errors import StorageError
from ..storage.records import Table
from ..tables import timers
from ..tables.refusals import Refused
from ..tables.service import Tables
from .api import FAILURES, Api, Body, Failure, Token, body, classify, describe
from .layouts.hand import dms_closed
from .layouts.table import ping_message
from .ledger import Ledger
from .pacer import FIRST, TIDY, Pacer
from .screens import TABLE, Ping, Screen, Watch

log = logging.getLogger(__name__)

_TRIES = 5


def _ping_body(table: Table) -> Body:
    assert table.game
    user = table.seats[table.game.turn].user
    return body(ping_message(table, user), ping=user)


class Errands:
    def __init__(self, api: Api, pacer: Pacer, tables: Tables, ledger: Ledger) -> None:
        self._api, self._pacer, self._tables, self._ledger = api, pacer, tables, ledger

    async def ping(self, watch: Watch, table: Table) -> None:
        """Tell the player to move that their turn is running out."""
        if token := watch.screens[TABLE].live_token:
            with suppress(*FAILURES):
                sent = await self._api.follow_up(token, _ping_body(table))
                watch.ping = Ping(table.move, sent, token._replace(message=str(sent)))
                return
        self._pacer.submit((watch, table.move), FIRST, self._ping, watch, table.move)

    async def _ping(self, watch: Watch, move: int) -> bool:
        try:
            table = await self._tables.get(watch.id)
            if not table or table.move != move or not timers.deadline(table):
                return False  # they moved while this was waiting
            sent = await self._api.send(watch.channel, _ping_body(table), (watch.id, table.version))
            watch.ping = Ping(move, sent, None)
        except (*FAILURES, StorageError, Refused) as error:
            log.info("A ping for game %d was not sent (%s).", watch.id, describe(error))
        return True

    async def tell_dms_closed(self, watch: Watch, user: int, token: Token | None) -> None:
        """Tell a user, once, if their DMs are closed. With no token it waits for their next."""
        if watch.closed.get(user) is False and token and token.live and not watch.ended:
            watch.closed[user] = True
            try:
                await self._api.follow_up(token, body(dms_closed(watch.id), private=True))
                self._ledger.moved(watch)
            except FAILURES:
                watch.closed[user] = False

    def retire_table(self, watch: Watch, message: int) -> None:
        """Delete an old public message, of which only the id is known."""
        self._pacer.submit(message, TIDY, self._delete, watch, message, 1)

    async def retire(self, watch: Watch, screen: Screen) -> None:
        """Delete a message that another has replaced."""
        async with screen.lock:
            screen.dead = True
        for attempt in range(_TRIES):
            if not (token := screen.live_token):
                break
            try:
                await self._api.delete_by(token)
                return self._gone(watch, screen.message)
            except FAILURES as error:
                if classify(error) is Failure.MESSAGE_GONE:
                    return self._gone(watch, screen.message)
                if classify(error) is not Failure.PASSING:
                    break
                await asyncio.sleep(2**attempt)
        if screen.message and screen.place == TABLE:
            self.retire_table(watch, screen.message)
        return None

    async def _delete(self, watch: Watch, message: int, attempt: int) -> bool:
        try:
            await self._api.delete(watch.channel, message)
        except FAILURES as error:
            if classify(error) is Failure.PASSING and attempt < _TRIES:
                again = message, TIDY, self._delete, watch, message, attempt + 1
                asyncio.get_running_loop().call_later(2**attempt, self._pacer.submit, *again)
                return True
        self._gone(watch, message)
        return True

    def _gone(self, watch: Watch, message: int) -> None:
        if message in watch.trash:
            watch.trash.remove(message)
            self._ledger.tidied(watch)
            self._ledger.note_if_shown(watch)
