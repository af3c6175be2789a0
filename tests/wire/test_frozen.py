"""Databases that earlier versions wrote. Never change one: add another for each new format.

`freeze.py` makes one, and writes beside it what it holds.
"""

import json
import re
import shutil
import time

import pytest

from bot.storage import games, saves
from bot.tables.occasions.daily import Daily
from gofish_core import Rules
from tests.databases import traces

from .freeze import FROZEN, facts


def test_the_current_format_has_a_frozen_database():
    assert (FROZEN / f"format-{saves.FORMAT}.sqlite").exists()


@pytest.mark.sqlite
@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*.sqlite")), ids=lambda path: path.stem)
async def test_a_frozen_database_opens_whole_and_its_games_finish(discord, players, frozen):
    shutil.copy(frozen, discord.folder / "gofish.db")
    held = json.loads(frozen.with_suffix(".json").read_text(encoding="utf-8"))
    async with discord.bot():
        for key, then in held["tables"].items():
            rules = then["options"][0]
            if rules.pop("exact", False):  # as format 2 had it
                rules["family"] = "authors"
            then["options"][0] = Rules(**rules)._asdict()  # later rules have defaults
            assert facts(players.state(int(key))) == then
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
                answer = await players.ask(now, *players.plan(now))
            assert "🏆" in answer.text
            await players.caught_up(table.id)


@pytest.mark.sqlite
async def test_a_daily_deal_of_format_2_is_played_on_by_its_posted_buttons(discord, players):
    shutil.copy(FROZEN / "format-2.sqlite", discord.folder / "gofish.db")
    with players.engine.connect() as db:
        [table_id] = games.open_panels(db, 10)
    table = players.state(table_id, channel=False)
    assert (type(table.occasion), table.venue.channel) == (Daily, None)
    custom_id = f"ask:{table_id}:10:0:1:0"
    button = {"type": 2, "style": 2, "label": "old", "custom_id": custom_id}
    body = {"components": [{"type": 1, "components": [button]}], "flags": 1 << 15 | 1 << 6}
    async with discord.bot():
        answer = await discord.tap(10, discord.rest.create(99, body, 10), custom_id=custom_id)
    assert table.occasion.date in answer.text
    assert players.state(table_id, channel=False).person(10).asks == [0]


@pytest.mark.sqlite
async def test_format_2s_challenges_are_hashed_and_still_count(discord, players):
    shutil.copy(FROZEN / "format-2.sqlite", discord.folder / "gofish.db")
    with players.engine.begin() as db:
        for target in range(3):
            row = 7_000_000_010, target, time.time()
            db.exec_driver_sql("INSERT INTO challenges VALUES (?, ?, ?)", row)
    async with discord.bot():
        assert "limit" in (await discord.slash(7_000_000_010, 8, "challenge", player=11)).text
    with players.engine.connect() as db:
        assert traces(db, 7_000_000_010) == []


@pytest.mark.sqlite
@pytest.mark.parametrize("form", ["resign:{}:11", "quit:{}:11:0", "quit:{}:11:1"])
async def test_format_2s_buttons_to_go_lead_to_a_game_that_counts(discord, players, form):
    shutil.copy(FROZEN / "format-2.sqlite", discord.folder / "gofish.db")
    table_id = players.state(1).id
    button = {"type": 2, "style": 2, "label": "old", "custom_id": form.format(table_id)}
    body = {"components": [{"type": 1, "components": [button]}], "flags": 1 << 15 | 1 << 6}
    async with discord.bot():
        page = await discord.tap(11, discord.rest.create(1, body, 11), "old")
        await discord.tap(11, page.message, "Resign")
    assert players.state(table_id, channel=False).person(11).rating
