"""Databases that earlier versions wrote. Never change one: add another for each new format.

`freeze.py` makes one, and writes beside it what it holds.
"""

import json
import re
import shutil

import pytest

from bot.storage import saves

from .freeze import FROZEN, facts


def test_the_current_format_has_a_frozen_database():
    assert (FROZEN / f"format-{saves.FORMAT}.sqlite").exists()


@pytest.mark.sqlite
@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*.sqlite")), ids=lambda path: path.stem)
async def test_a_frozen_database_opens_whole_and_its_games_finish(discord, players, frozen):
    shutil.copy(frozen, discord.folder / "gofish.db")
    held = json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8"))
    async with discord.bot():
        assert {key: facts(players.state(int(key))) for key in held["tables"]} == held["tables"]
        for command, lines in held["said"].items():
            said = (await discord.slash(10, 99, command)).text
            figures = set(re.findall(r"user\d+|\d[\d,]*", " ".join(lines)))
            assert figures <= set(re.findall(r"user\d+|\d[\d,]*", said)), said
        for channel in map(int, held["tables"]):
            table = players.state(channel)
            if not table.game:
                lobby = await discord.slash(table.host.user, channel, "table")
                await discord.tap(table.host.user, lobby.message, "Deal")
            while now := players.state(channel):
                user, seat = now.seats[now.game.turn].user, now.game.view(now.game.turn)
                move = players.rng.choice(seat.legal_asks)
                answer = await players.ask(now, user, move)
            assert "🏆" in answer.text
            await players.caught_up(table.id)
