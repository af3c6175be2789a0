"""Play on the loopback Discord, and keep the database as this format's frozen one.

Run `python -m tests.wire.freeze` once for each new save format.
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.model import Computer, Forgotten
from bot.storage import saves

from .loopback import Loopback
from .players import Players

FROZEN = Path(__file__).with_name("frozen")


def seat_facts(player):
    if isinstance(player, Computer):
        return [0, player.name, "here", False, 0]
    if isinstance(player, Forgotten):
        return [-1, player.name, player.presence, False, player.missed]
    return [player.user, player.name, player.presence, player.profile.in_words, player.missed]


def event_facts(event):
    return ",".join(str(getattr(event, field)) for field in event.__match_args__)


def facts(table):
    game, options = table.game, table.options
    return {
        "seats": list(map(seat_facts, table.seats)),
        "options": [options.rules._asdict(), options.level, options.timer, options.hints],
        "rated": table.rated,
        "hands": game and [str(game.hand(seat)) for seat in range(game.seats)],
        "pond": game and " ".join(map(str, game.deck[52 - game.pond :])),
        "log": game and " ".join(map(event_facts, game.events)),
        "turn": game and game.turn,
    }


async def play(discord, players):
    """A finished rated game, four that are going on, a daily deal, and a lobby."""
    await players.begin(99, 10, 11)
    while players.state(99):
        await players.step(99)
    await discord.slash(20, 2, "words")
    await players.begin(1, 10, 11)
    await players.begin(2, 20, rules="australian", computers=3, level="hard")
    await players.begin(3, 30, 31, 32, rules="rosetta")
    await discord.tap(32, (await discord.slash(32, 3, "forget")).message, "Erase")
    await players.begin(5, 50, 51, rules="authors")
    await discord.slash(10, 99, "daily")
    for channel in (1, 2, 3, 5) * 4:
        await players.step(channel)
    await discord.slash(40, 4, "start", computers=1)
    await discord.quiet()
    stats, board = [(await discord.slash(10, 99, name)).text for name in ("stats", "leaderboard")]
    return {
        "tables": {str(channel): facts(players.state(channel)) for channel in (1, 2, 3, 4, 5)},
        "said": {"stats": stats.splitlines()[1:], "leaderboard": board.splitlines()[1:]},
    }


async def freeze():
    target = FROZEN / f"format-{saves.FORMAT}.sqlite"
    with tempfile.TemporaryDirectory() as folder:
        async with Loopback(
            folder, f"sqlite:///{folder}/gofish.db", limit=5000, tempo=0.05
        ) as discord:
            async with discord.bot() as process:
                held = await play(discord, Players(discord))
                process.terminate()
                await process.wait()
            with closing(sqlite3.connect(Path(folder, "gofish.db"))) as db:
                db.execute("VACUUM INTO ?", [str(target)])  # it refuses to overwrite
    target.with_suffix(".json").write_text(json.dumps(held, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(freeze())
