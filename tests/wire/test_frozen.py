"""Databases that earlier versions wrote. Never change one: add another for each new format.

Beside each is what it held when it was frozen, as `facts` gives it.
"""

import json
import shutil
from pathlib import Path

import pytest

from bot.storage import saves
from gofish_core import Hand

FROZEN = Path(__file__).with_name("frozen")


def facts(table):
    game, options = table.game, table.options
    return {
        "seats": [[p.user, p.name, p.status, p.words, p.missed] for p in table.seats],
        "options": [options.rules._asdict(), options.level, options.timer, options.hints],
        "rated": table.rated,
        "hands": game and [str(Hand(mask)) for mask in game.masks],
        "pond": game and " ".join(map(str, game.deck[52 - game.pond :])),
        "log": game and " ".join(",".join(map(str, event)) for event in game.events),
        "turn": game and game.turn,
    }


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
            assert all(line in said for line in lines), said
        for channel in map(int, held["tables"]):
            table = players.state(channel)
            if not table.game:
                lobby = await discord.slash(table.host, channel, "table")
                await discord.tap(table.host, lobby.message, "Deal")
            while now := players.state(channel):
                user, seat = now.seats[now.game.turn].user, now.game.view(now.game.turn)
                move = players.rng.choice(seat.legal_asks)
                answer = await players.ask(now, user, move)
            assert "🏆" in answer.text
            await players.caught_up(table.id)
