"""What a host relies on: the shard lock, health, the log and the reasons for an exit."""

import asyncio
import re
import socket

import aiohttp
import pytest
from discord import ConnectionClosed

from bot.host.remedies import remedy
from bot.host.settings import Settings
from bot.storage.shard_lock import ShardLock
from bot.storage.shards import Shards

from .loopback import until


async def test_a_second_copy_waits_and_takes_over_after_kill_9(discord, players, bot):
    await players.begin(1, 10, 11)
    async with discord.bot(wait=False):
        await until(lambda: "Waiting to take over" in discord.log)
        assert "asked" in (await players.step(1)).story
        assert [call.path for call in discord.rest.calls].count("/users/@me") == 1
        assert discord.gateway.arrivals.empty()
        bot.kill()
        await asyncio.wait_for(discord.gateway.arrivals.get(), 30)
        assert "asked" in (await players.step(1)).story


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ((0, 1, 2), (0, 1, 2), False),
        ((0, 1, 2), (1,), False),
        ((1,), (0, 1, 2), False),
        ((1,), (0, 1), False),
        ((0, 1), (2,), True),
    ],
)
async def test_copies_run_together_only_on_different_shards(database_url, first, second, together):
    url = Settings.parse({"DATABASE_URL": database_url}).database
    one, other = (ShardLock(url, Shards(3, ids)) for ids in (first, second))
    assert one.hold()
    assert other.hold() == together
    assert one.hold()
    one.release()
    await until(other.hold)
    other.release()


async def test_a_host_can_watch_a_bot_whose_first_sync_failed(discord, players):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    discord.rest.fail("PUT", "*/commands", status=503)
    discord.rest.logins |= {"remaining": 10, "reset_after": 5000}
    notice, users = "https://example.com/privacy", (70707, 80808)
    async with (
        discord.bot(HEALTH_PORT=str(port), PRIVACY_URL=notice),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web,
    ):
        assert "Few of today's logins are left. Waiting 1 " in discord.log
        await until(lambda: discord.rest.commands)
        assert notice in (await discord.slash(users[0], 1, "help")).text
        await players.begin(1, *users)
        await players.step(1)
        id = players.state(1).id
        await players.end(1)
        await until(lambda: f"Game {id} ended: " in discord.log)
        health = await web.get("/healthz")
        assert (health.status, await health.text()) == (200, "ok\n")
        metrics = await (await web.get("/metrics")).text()
    assert discord.log.count(f"Game {id} started: classic rules, 2 seats.") == 1
    assert discord.log.count(f"Game {id} ended: ") == 1
    for counted in ("games_started_total", "asks_total", 'discord_errors_total{status="503"}'):
        assert f"gofish_{counted} 1.0" in metrics
    assert re.search(r"gofish_answer_seconds_count [1-9]", metrics)
    labels = re.findall(r"^gofish_\w+\{(\w+)=", metrics, re.MULTILINE)
    assert set(labels) == {"ending", "status", "le"}
    assert not any(f"user{user}" in metrics + discord.log for user in users)


@pytest.mark.sqlite
async def test_a_health_port_in_use_is_named(discord):
    async with discord.bot(wait=False, HEALTH_PORT=str(discord.port)) as bot:
        assert await asyncio.wait_for(bot.wait(), 30) == 2
    assert "Cannot listen on HEALTH_PORT" in discord.log.splitlines()[-1]


@pytest.mark.sqlite
async def test_an_entry_point_and_a_refusal_by_the_gateway_are_explained(discord):
    discord.rest.fail("PUT", "*/commands", status=400, code=50240)
    discord.gateway.refusal = 4011
    async with discord.bot(wait=False) as bot:
        assert await asyncio.wait_for(bot.wait(), 30) == 2
    assert "turn off Activities" in discord.log
    assert "raise SHARD_COUNT" in discord.log.splitlines()[-1]


@pytest.mark.parametrize(
    ("close", "says", "code"),
    [(4004, "DISCORD_TOKEN", 2), (4010, "SHARD_IDS", 2), (4000, "again", 1)],
)
def test_only_a_close_code_that_may_pass_asks_for_a_restart(close, says, code):
    found = remedy(ConnectionClosed(None, shard_id=0, code=close))
    assert (says in found.text, found.code) == (True, code)
