"""A Discord on loopback that runs unmodified bot processes and sends them interactions."""

import asyncio
import os
import sys
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from aiohttp import web

from tests.messages import buttons_of, story_of, text_of

from .gateway import (
    APP,
    EXTERNAL_APPS,
    FOREIGN,
    GROUP,
    GUILDS,
    MUTED,
    PERMISSIONS,
    Gateway,
    guild_of,
    is_muted,
    member,
    snowflake,
    user,
)
from .rest import TOKEN, Rest

ROOT = Path(__file__).parents[2]
MODERATOR = 999


class Answer(NamedTuple):
    seconds: float
    kind: int
    message: dict  # live: it shows later edits

    @property
    def text(self):
        return text_of(self.message)

    @property
    def story(self):
        return story_of(self.message)

    @property
    def private(self):
        return bool(self.message.get("flags", 0) & 64)


class Loopback:
    """Channels are small numbers. `limit` is the global one, and `tempo` scales each route's."""

    def __init__(self, folder, database_url, limit=50, record=True, tempo=1):
        self.folder, self.database_url = Path(folder), database_url
        self.gateway, self._ahead = Gateway(), Counter()
        self.locales = {}  # of the users whose Discord is not in English
        self.names = {}  # of the users who have a display name
        self.rest = Rest(self.gateway, limit, record, tempo)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self.gateway.serve)
        for route in self.rest.routes:
            method, path = route.split()
            app.router.add_route(method, f"/api/v10{path}", self.rest.handler(route))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await self._listen(self._runner)
        return self

    async def _listen(self, runner):
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def log(self):
        return (self.folder / "bot.log").read_text()

    @asynccontextmanager
    async def bot(self, module="bot", wait=True, script=None, **settings):
        """Run the checkout's bot, or an installed script, until the block ends; then `kill -9`."""
        command = [script] if script else [sys.executable, "-m", *module.split()]
        path = [Path(__file__).with_name("shim"), *([] if script else [ROOT])]
        env = {
            **os.environ,
            "PYTHONPATH": os.pathsep.join(map(str, path)),
            "LOOPBACK_PORT": str(self.port),
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_URL": self.database_url,
            "RATE_LIMIT": str(self.rest.limit),
            **settings,
        }
        with (self.folder / "bot.log").open("a") as log:
            process = await asyncio.create_subprocess_exec(
                *command, env=env, cwd=self.folder, stdout=log, stderr=log
            )
        try:
            if wait:
                await asyncio.wait_for(self.gateway.arrivals.get(), 60)
            yield process
        finally:
            if process.returncode is None:
                process.kill()
            await process.wait()

    async def slash(self, user_id, channel, name, focused=None, **options):
        """Run `ask`, or a subcommand of `gofish`. With `focused`, autocomplete that option."""
        values = [
            {"name": key, "type": {str: 3, int: 4, bool: 5}[type(value)], "value": value}
            | ({"focused": True} if key == focused else {})
            for key, value in options.items()
        ]
        named = {
            str(v): self._user(v)
            for k, v in options.items()
            if k in ("user", "player") and type(v) is int
        }
        values = [
            v | {"type": 6, "value": str(v["value"])} if str(v["value"]) in named else v
            for v in values
        ]
        if name not in ("ask", "noop"):
            name, values = "gofish", [{"name": name, "type": 1, "options": values}]
        members = {id: member(id) for id in named if guild_of(channel)}
        resolved = {"users": named, "members": members}
        data = {"id": APP, "type": 1, "name": name, "options": values, "resolved": resolved}
        return await self._interact(4 if focused else 2, data, user_id, channel)

    async def tap(self, user_id, message, label=None, custom_id=None, values=None, hasty=False):
        """Tap a button on a message, or on an old copy of one.

        Unless `hasty`, the user's clock moves on a second, so that it is not a double tap.
        """
        buttons = buttons_of(message)
        custom_id = (
            custom_id
            or buttons.get(label)
            or next(buttons[b] for b in buttons if b.startswith(label))
        )
        data = {
            "custom_id": custom_id,
            "component_type": 3 if values else 2,
            "values": values or [],
        }
        self._ahead[user_id] += not hasty and custom_id.startswith(("ask:", "lay:", "pick:"))
        return await self._interact(3, data, user_id, int(message["channel_id"]), dict(message))

    def seen_by(self, owner, channel):
        """A channel's private messages for one user, or with None its public ones."""
        return [m for m in self.rest.channels[channel].values() if m["owner"] == owner]

    def dms(self, user_id):
        return self.seen_by(None, self.rest.dm_of(user_id))

    async def quiet(self, seconds=0.15):
        """Wait until the bot has finished its work, and has then made no call for this long."""
        async with asyncio.timeout(90):
            before = None
            while before != (before := self.rest.counts.total()):
                await self.gateway.idle(seconds)

    def _user(self, id):
        return user(id) | {"global_name": self.names.get(id)}

    async def _interact(self, kind, data, user_id, channel, message=None):
        id = snowflake(self._ahead[user_id] if message else 0)
        guild = guild_of(channel)
        token = f"secret{id}".ljust(200, "x")  # as long as Discord's
        event = {"id": id, "application_id": APP, "type": kind, "data": data, "token": token}
        event["locale"] = self.locales.get(user_id, "en-US")
        event |= {"version": 1, "app_permissions": PERMISSIONS, "attachment_size_limit": 10 << 20}
        if guild:
            may = 1 << 13 | 1 << 5 if user_id == MODERATOR else int(PERMISSIONS)
            who = member(user_id, str(may if is_muted(user_id, channel) else may | EXTERNAL_APPS))
            who["user"] = self._user(user_id)
            place = {"id": channel, "type": 0, "name": "cards", "position": 0}
            place = self.rest.threads.get(channel, place)
            if guild not in GUILDS:
                event["app_permissions"] = "0"
            event["authorizing_integration_owners"] = {"0": str(guild)}
            event |= {"context": 0, "guild_id": guild, "member": who, "channel": place}
        else:
            place = {"id": channel, "type": 1, "recipients": [user(user_id)]}
            event |= {"context": 1, "user": self._user(user_id), "channel": place}
        if channel == GROUP:
            place = {"id": channel, "type": 3, "owner_id": 1, "recipients": [user(user_id)]}
            event |= {"context": 2, "channel": place}
        if channel in (GROUP, FOREIGN, MUTED):
            event["authorizing_integration_owners"] = {"1": "1"}
        if message:
            event["message"] = message
        answered = asyncio.get_running_loop().create_future()
        self.rest.waiting[token] = answered, channel, user_id, message and int(message["id"])
        sent = time.perf_counter()
        try:
            await self.gateway.dispatch(guild, "INTERACTION_CREATE", event)
            async with asyncio.timeout(3):
                at, kind, content = await answered
        finally:
            del self.rest.waiting[token]
        return Answer(at - sent, kind, content)


async def until(condition, seconds=20):
    """Wait for something to become true, and return it."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result
