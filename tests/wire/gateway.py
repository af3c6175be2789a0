"""The gateway half of the loopback Discord: shards identify, resume and receive events."""

import asyncio
import itertools
import time
from collections import defaultdict
from compression.zstd import ZstdCompressor

import orjson
from aiohttp import web

APP, STAMP = 10**17, "2026-01-01T00:00:00+00:00"
GUILDS = (2 << 22, 3 << 22)  # on shards 0 and 1 of two
STRANGE = 1 << 40  # a channel in a server that has the bot's commands, but not the bot
GROUP, FOREIGN, MUTED = STRANGE + 1, STRANGE + 2, STRANGE + 3  # where only an account has the app
PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 16 | 1 << 35 | 1 << 38)
EXTERNAL_APPS = 1 << 50
UNHEARD = 7  # a user who lacks that permission in FOREIGN, as everyone does in MUTED
_IDLE = 99  # an opcode that Discord does not have
_serial = itertools.count()


def snowflake(ahead=0):
    return (int((time.time() + ahead) * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 22)


def guild_of(channel):
    """Odd channels are in the first server, and even ones in the second. A DM is in 0."""
    if channel >> 50 == 1 or channel == GROUP:
        return 0
    return 4 << 22 if channel in (STRANGE, FOREIGN, MUTED) else GUILDS[1 - channel % 2]


def user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


def is_muted(user_id, channel):
    return channel == MUTED or (user_id, channel) == (UNHEARD, FOREIGN)


def member(id, permissions=PERMISSIONS):
    return {
        "user": user(id),
        "roles": [],
        "joined_at": STAMP,
        "flags": 0,
        "permissions": permissions,
    }


class Gateway:
    def __init__(self):
        self.shards, self.count, self.url = {}, 1, ""
        self.arrivals = asyncio.Queue()  # the number of each shard that identifies or resumes
        self.refusal = 0  # the code to close with when a shard identifies
        self._idle = defaultdict(asyncio.Event)  # for each question of `idle`: set by its answer

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        assert request.query["compress"] == "zstd-stream"
        stream = ZstdCompressor(1)

        async def send(frame):
            await socket.send_bytes(stream.compress(orjson.dumps(frame), stream.FLUSH_BLOCK))

        await send({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == 1:
                await send({"op": 11})
            elif op == 2 and self.refusal:
                await socket.close(code=self.refusal)
            elif op == 2:
                shard, self.count = data["shard"]
                self.shards[shard] = send
                await self._ready(shard)
                self.arrivals.put_nowait(shard)
            elif op == 6:
                self.shards[shard := int(data["session_id"])] = send
                await self._send(shard, "RESUMED", {})
                self.arrivals.put_nowait(shard)
            elif op == _IDLE:
                self._idle[data].set()
        return socket

    async def idle(self, seconds):
        """Wait until each shard's process says, through the shim, that it has nothing to do."""
        for shard in list(self.shards):
            key = next(_serial)
            await self._send(shard, "WHEN_IDLE", {"seconds": seconds, "op": _IDLE, "key": key})
            await self._idle[key].wait()

    async def dispatch(self, guild, name, data):
        await self._send((guild >> 22) % self.count, name, data)

    async def reconnect(self):
        await self.shards[0]({"op": 7, "d": None})
        await asyncio.wait_for(self.arrivals.get(), 15)

    async def _send(self, shard, name, data):
        await self.shards[shard]({"op": 0, "t": name, "s": next(_serial), "d": data})

    async def _ready(self, shard):
        guilds = [str(guild) for guild in GUILDS if (guild >> 22) % self.count == shard]
        ready = {
            "user": user(APP),
            "session_id": str(shard),
            "resume_gateway_url": self.url,
            "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
            "shard": [shard, self.count],
        }
        await self._send(shard, "READY", ready)
        for guild in guilds:
            everyone = {"id": guild, "name": "@everyone", "permissions": PERMISSIONS}
            created = {"id": guild, "name": "loopback", "unavailable": False, "member_count": 1}
            await self._send(shard, "GUILD_CREATE", created | {"roles": [everyone]})
