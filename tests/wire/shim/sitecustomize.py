"""On PYTHONPATH, this points an unmodified discord.py process at the loopback Discord."""

import os
import sys


def only_loopback(event, args):
    if event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    elif event == "socket.getaddrinfo":
        host = args[0]
    else:
        return
    if host != "127.0.0.1":
        raise PermissionError("a test process may reach loopback only")


try:
    sys.addaudithook(only_loopback)

    import discord
    import yarl

    address = f"127.0.0.1:{os.environ['LOOPBACK_PORT']}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
except BaseException as error:  # Python would only warn, and then run against the real Discord
    print(f"The loopback shim failed: {error!r}", file=sys.stderr, flush=True)
    os._exit(70)
