"""The real bot and the loopback Discord in one process, joined by a Unix socket."""

import asyncio
from contextlib import asynccontextmanager
from functools import cached_property
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import aiohttp
import discord
import yarl
from aiohttp import web
from sqlalchemy import create_engine, select

from bot.client import GoFish
from bot.host.settings import Settings
from bot.storage import hashes, saves
from bot.storage.schema import games
from tests.databases import scratch_database
from tests.wire.loopback import Loopback
from tests.wire.rest import TOKEN

# Seconds. Heartbeats come from a thread in real time, so any shorter wait for one would run out.
_NEVER = 10**9


class Stage(Loopback):
    """`tables` is every table that the database held at the last `read_tables`, by id."""

    def __init__(self, folder, database_url, seed):
        super().__init__(folder, database_url)
        self.settings = Settings.parse({"DATABASE_URL": database_url})
        self.tables, self._rows, self._rng = {}, {}, Random(seed)

    @cached_property
    def db(self):
        return create_engine(self.settings.database, isolation_level="AUTOCOMMIT").connect()

    async def _listen(self, runner):
        await web.UnixSite(runner, self.folder / "socket").start()
        self.gateway.url = "ws://127.0.0.1/gateway"

    async def start_bot(self):
        self.client = client = GoFish(self.settings, self._rng)
        client.http.connector = aiohttp.UnixConnector(
            str(self.folder / "socket"), limit=0, keepalive_timeout=_NEVER
        )
        client._connection.heartbeat_timeout = _NEVER
        self._running = asyncio.create_task(client.start(TOKEN))
        await asyncio.wait_for(self.gateway.arrivals.get(), 60)

    async def stop_bot(self):
        await self.client.close()
        await self._running

    def open_table(self, channel):
        tables = self.tables.values()
        return next((t for t in tables if t.venue.channel == channel and not t.ending), None)

    def read_tables(self):
        """Return each table that has changed since the last reading, after what it was then."""
        query = select(games.c.id, games.c.format, games.c.state, games.c.mail)
        rows, before = {row.id: row for row in self.db.execute(query)}, self.tables
        changed = {id: saves.load(*row) for id, row in rows.items() if row != self._rows.get(id)}
        self._rows, self.tables = rows, {id: changed.get(id) or before[id] for id in sorted(rows)}
        return [(before.get(id), table) for id, table in changed.items()]


@asynccontextmanager
async def staged(seed, postgres=None):
    with (
        TemporaryDirectory() as folder,
        scratch_database(folder, postgres) as url,
        patch.object(hashes, "token_bytes", Random(seed).randbytes),
        patch.object(discord.http.Route, "BASE", "http://127.0.0.1/api/v10"),
        patch.object(
            discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL("ws://127.0.0.1/gateway")
        ),
    ):
        async with Stage(folder, url, seed) as stage:
            await stage.start_bot()
            try:
                yield stage
            finally:
                await stage.stop_bot()
                stage.db.close()
                stage.db.engine.dispose()
