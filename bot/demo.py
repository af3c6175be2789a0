"""The real bot in a browser, on a simulated Discord. It needs no token and keeps nothing."""

import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import simcord
from simcord.backend.cdn import CDN_BASE
from simcord.preview import Preview

from .client import GoFish
from .host.settings import Settings
from .ui.card_emojis import picture

_RUNNING = """\
The demo is running on this computer only. Open {url}
Ctrl-C stops it, and nothing is kept.

To play the computer: tap Deal, then My hand, then a rank.
To play both sides: view as Bob and tap Join, then as Alice and tap Deal. Switch at each turn.
To play the daily deal: type /gofish daily, pick it from the list, and tap the arrow.

The simulator differs from Discord in these ways:
- A command is posted as chat unless you pick it from the list. Pick /ask first, and then its rank.
- It does not always scroll to a new message. Scroll down, or tap View response.
- It shows no DMs or threads, and its links to a table lead nowhere."""
_TICK = 0.05  # seconds
# The simulator holds back a tap's answer for any of the bot's timers that is due within this long.
_LONGEST_ANSWER = 2


class Demo(NamedTuple):
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]
    pictures: dict[str, tuple[str, bytes]]  # the simulated Discord keeps no emoji images


@asynccontextmanager
async def demo_server(rng: Random | None = None) -> AsyncIterator[Demo]:
    """A server with one channel and two people, the first of whom owns it. Its clock is stopped."""
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{Path(folder) / 'demo.db'}"
        given = {"DATABASE_URL": url, "SHARD_COUNT": "1", "RATE_LIMIT": "1000"}
        bot = GoFish(Settings.parse(given), rng)
        env = simcord.Env(bot, settle_timeout=_LONGEST_ANSWER)
        _set_clock(env)
        try:
            await env.start()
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
            await env.shutdown()
            bot.database.close()


def _set_clock(env: simcord.Env) -> None:
    env.backend.advance_clock(max(0, time.time() - env.now().timestamp()))


async def _run_in_real_time(env: simcord.Env, page: Preview) -> None:
    """By itself the simulator never moves its clock, and redraws its page only after a tap."""
    seen, answered, stale = len(env.http_requests), 0.0, False
    while True:
        await asyncio.sleep(_TICK)
        _set_clock(env)
        page.capture_time = env.now()  # the page counts "in 3 minutes" from this
        calls, seen = env.http_requests[seen:], len(env.http_requests)
        if any(call.path.startswith("/interactions/") for call in calls):
            answered, stale = time.time(), False
        # What the bot writes this soon after a tap is drawn with that tap's answer. Drawing it
        # again would make the page refuse any next tap that is already on its way.
        if time.time() > answered + _LONGEST_ANSWER:
            stale |= any(call.method != "GET" for call in calls)
        if stale and not calls:
            with suppress(simcord.SetupError, TimeoutError):  # it is busy: try at the next tick
                await page.refresh()
                stale = False


async def run_demo() -> None:
    async with demo_server() as (env, channel, people, pictures):
        await people[0].slash(channel, "gofish start")
        async with (
            env.preview(channel, viewers=people, layout="channel", assets=pictures) as page,
            asyncio.TaskGroup() as tasks,
        ):
            clock = tasks.create_task(_run_in_real_time(env, page))
            print(_RUNNING.format(url=page.url), flush=True)
            await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()
            clock.cancel()
