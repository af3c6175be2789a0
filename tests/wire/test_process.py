"""Starting, stopping and crashing."""

import asyncio
import re
import sys

import discord as discord_py

from .crashes import crash_repeatedly
from .loopback import until


async def test_no_answered_move_is_lost_or_doubled_by_kill_9(players):
    counts = await crash_repeatedly(players, kills=5)
    assert counts["answered moves"] > 20
    assert not counts["old tables left behind"]


async def test_sigterm_finishes_the_moves_in_hand_and_exits(discord, players, bot):
    await players.begin(1, 10, 11)
    discord.rest.fail("POST", "/interactions/*", delay=0.5)
    move = asyncio.create_task(players.step(1))
    await until(lambda: players.state(1).move)
    bot.terminate()
    assert "asked" in (await move).story
    assert await asyncio.wait_for(bot.wait(), 5) == 0
    assert not players.behind(players.state(1).id)


async def test_login_registers_commands_and_prints_the_least_invite(discord, bot):
    [sync] = [call for call in discord.rest.calls if call.method == "PUT"]
    ask = next(command for command in sync.body if command["name"] == "ask")
    assert [(o["name"], o["required"]) for o in ask["options"]] == [
        ("rank", True),
        ("player", False),
    ]
    asked = discord_py.Permissions(int(re.search(r"permissions=(\d+)", discord.log)[1]))
    assert {name for name, given in asked if given} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "create_public_threads",
        "read_message_history",
    }
    assert "The database is " in discord.log


async def test_a_rejected_token_gives_the_steps(discord):
    async with discord.bot(wait=False, DISCORD_TOKEN="wrong") as process:
        assert await process.wait() == 2
    assert "Discord rejected DISCORD_TOKEN.\n  1. Open" in discord.log


async def test_a_database_password_stays_out_of_the_log(discord):
    url = f"postgres://fish:secret@word@127.0.0.1:{discord.port}/fish?connect_timeout=2"
    async with discord.bot(wait=False, DATABASE_URL=url) as process:
        assert await process.wait() in (1, 2)
    assert "Cannot use the database" in discord.log or "postgres extra" in discord.log


async def test_the_demo_serves_the_bot_on_loopback_and_keeps_nothing(discord, tmp_path):
    (tmp_path / "temp").mkdir()
    browser = f"{sys.executable} -c pass %s"
    async with discord.bot(
        "bot --demo", wait=False, BROWSER=browser, TMPDIR=str(tmp_path / "temp")
    ) as demo:
        port = await until(lambda: re.search(r"http://(?:127.0.0.1|localhost):(\d+)", discord.log))
        reader, writer = await asyncio.open_connection("127.0.0.1", port[1])
        writer.write(f"GET / HTTP/1.0\r\nHost: {port[0][7:]}\r\n\r\n".encode())
        assert b" 200 " in await reader.readline()
        writer.close()
        demo.send_signal(2)
        assert await demo.wait() == 0
    assert not list(tmp_path.rglob("*.db"))
    assert not discord.rest.calls
