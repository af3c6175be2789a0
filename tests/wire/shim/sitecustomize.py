"""On PYTHONPATH, this points an unmodified discord.py process at the loopback Discord."""

import asyncio
import os
import sys

_HANDLERS = ("discord.py: on_", "CommandTree-")  # the names of discord.py's tasks


def only_loopback(event, args):
    if event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    elif event == "socket.getaddrinfo":
        host = args[0]
    else:
        return
    if host != "127.0.0.1":
        raise PermissionError("a test process may reach loopback only")


def parse_when_idle(state, question):
    """Answer the loopback's `WHEN_IDLE`, once the bot has finished its work and a spell has passed.

    The spell is slept on the bot's own loop, so each timer that is due in it goes off first,
    however busy the machine is.
    """
    bot = state._get_client()

    def working():
        handlers = (task for task in asyncio.all_tasks() if task.get_name().startswith(_HANDLERS))
        return any(handlers) or bot.background._tasks or bot.services.serving._tasks

    async def answer():
        for pause in (question["seconds"], 0):
            while working():
                await asyncio.sleep(0.005)
            await asyncio.sleep(pause)
        socket = state._get_websocket(shard_id=min(bot.shards))
        await socket.send_as_json({"op": question["op"], "d": question["key"]})

    state.when_idle = asyncio.create_task(answer())


try:
    sys.addaudithook(only_loopback)

    import discord
    import yarl

    discord.state.ConnectionState.parse_when_idle = parse_when_idle
    address = f"127.0.0.1:{os.environ['LOOPBACK_PORT']}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
except BaseException as error:  # Python would only warn, and then run against the real Discord
    print(f"The loopback shim failed: {error!r}", file=sys.stderr, flush=True)
    os._exit(70)
