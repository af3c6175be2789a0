"""The real bot in a browser, on a simulated Discord. It needs no token and keeps nothing."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

import simcord
from simcord.backend.cdn import CDN_BASE

from .client import GoFish
from .settings import Settings
from .ui.card_emojis import picture

_RUNNING = """\
The demo is running on this computer only. Open {url}
Tap Deal to play the computer, or switch the viewer to Bob and tap Join. Ctrl-C stops it.
The simulator differs from Discord in these ways:
- To send a command, type /ask, Tab and a rank, then tap the arrow. Enter would post it as chat.
- After a choice in a menu, tap Refresh preview to see its effect.
- It cannot open DMs or threads, and its clock stands still, so this server has no turn timer."""


class Demo(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]
    pictures: dict[str, tuple[str, bytes]]  # the simulated Discord keeps no emoji images


@asynccontextmanager
async def demo_server(rng: Random | None = None) -> AsyncIterator[Demo]:
    """A server with one channel and two people, the first of whom owns it."""
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{Path(folder) / 'demo.db'}"
        given = {"DATABASE_URL": url, "SHARD_COUNT": "1", "RATE_LIMIT": "1000"}
        bot = GoFish(Settings.parse(given), rng)
        try:
            async with simcord.run(bot) as env:
                env.backend.bot_user.name = "Go Fish"
                users = [env.create_user(name) for name in ("Alice", "Bob")]
                guild = env.create_guild("Go Fish demo", owner=users[0])
                channel = guild.create_text_channel("go-fish")
                people = [guild.add_member(user) for user in users]
                await env.settle()
                pictures = {
                    f"{CDN_BASE}/emojis/{id}.png": (picture(card).name, picture(card).read_bytes())
                    for card, id in bot.card_emojis.ids.items()
                }
                yield Demo(env, channel, people, pictures)
        finally:
            bot.database.close()


async def run_demo() -> None:
    async with demo_server() as (env, channel, people, pictures):
        await people[0].slash(channel, "gofish settings", timer=0)
        await people[0].slash(channel, "gofish start")
        async with env.preview(channel, viewers=people, layout="channel", assets=pictures) as page:
            print(_RUNNING.format(url=page.url), flush=True)
            await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()
