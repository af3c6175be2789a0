"""A scratch Discord and database to measure on, and how figures are printed."""

import asyncio
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median

from tests.databases import scratch_database
from tests.wire.loopback import Loopback
from tests.wire.players import Players

PAUSE = 0.005  # before each timed input, for every bot alike, so that each one meets an idle bot


@asynccontextmanager
async def rig(args):
    """Players on a Discord that enforces 50 counted calls a second. No bot is running yet."""
    with tempfile.TemporaryDirectory() as folder, scratch_database(folder, args.postgres) as url:
        async with Loopback(folder, url, limit=50, record=False) as discord:
            players = Players(discord)
            try:
                yield players
            finally:
                players.engine.dispose()
        log = Path(folder, "bot.log")
        assert not log.exists() or "Traceback" not in discord.log, discord.log


@asynccontextmanager
async def yardstick(args):
    """A function that times the do-nothing command once."""
    async with rig(args) as players, players.discord.bot("benchmarks.speed.noop"):
        yield lambda pause=PAUSE: timed(players.discord.slash(1, 1, "noop"), pause)


async def timed(interaction, pause=PAUSE):
    await asyncio.sleep(pause)
    return (await interaction).seconds


def scaled(args, size, least=3):
    return max(least, round(size * args.scale))


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


def ms(seconds):
    """A time, or the median of several."""
    return f"{1000 * (median(seconds) if isinstance(seconds, list) else seconds):.2f} ms"


def ratio(values, others):
    return f"{median(values) / median(others):.2f}x"


def print_table(*rows):
    for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]):
        print(f"| {' | '.join(map(str, row))} |", flush=True)
