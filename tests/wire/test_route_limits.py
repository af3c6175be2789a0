"""Under limits on each route."""

import asyncio

from tests.messages import text_of

from .gateway import STRANGE
from .loopback import until


async def test_a_slow_bucket_for_opening_dms_delays_only_its_own_calls(discord, players, bot):
    await players.begin(1, 10, 11)
    await discord.quiet(0.3)
    discord.rest.buckets.sizes["dm"] = (1, 10_000)
    for channel in range(2, 10):
        await players.begin(channel, channel * 10, channel * 10 + 1, wait=False)
    await players.step(1)
    await players.caught_up(players.state(1).id)
    await players.begin(11, 10, 11)  # their DMs are open already
    assert not any(discord.dms(channel * 10 + 1) for channel in range(3, 10))
    assert not discord.rest.counts[429]


async def test_each_thread_of_the_quota_gets_its_table(discord, players, bot, sql):
    await discord.slash(10, 1, "start")
    for user in (11, 12, 13):
        offer = (await discord.slash(user, 1, "start")).message
        await discord.tap(user, offer, "New table")
        await until(lambda offer=offer: "Your table is in" in text_of(offer))
    assert sql("SELECT count(*) FROM games") == [(4,)]


async def test_a_thread_that_fails_names_the_true_cause(discord, bot):
    await discord.slash(10, 1, "start")
    for status, code, cause in [
        (503, 0, "Discord failed"),
        (400, 160006, "as many"),
        (400, 200001, "AutoMod"),
    ]:
        discord.rest.fail("POST", "*/threads", status=status, code=code)
        offer = (await discord.slash(11, 1, "start")).message
        await discord.tap(11, offer, "New table")
        await until(lambda offer=offer, cause=cause: cause in text_of(offer))


async def test_a_server_without_the_bot_is_told_what_is_missing(discord, bot):
    await discord.slash(10, STRANGE, "start")
    [note] = await until(lambda: discord.seen_by(10, STRANGE))
    assert "oauth2/authorize" in text_of(note)


async def test_a_table_that_a_killed_process_never_recorded_is_cleared(discord, players):
    async with discord.bot():
        table = await players.begin(1, 10, 11)
        other = await players.begin(3, 30, 31)
        await discord.quiet()
    stray, foreign = (discord.rest.create(1, message) for message in (table, other))
    async with discord.bot():
        await players.step(1)
        await until(lambda: int(stray["id"]) not in discord.rest.messages)
        await until(lambda: len(discord.seen_by(None, 1)) == 2)
    assert int(foreign["id"]) in discord.rest.messages


async def test_one_ask_that_arrives_twice_is_one_move(discord, players, bot):
    await players.begin(1, 10, computers=1)
    send = discord.gateway.shards[0]
    discord.gateway.shards[0] = lambda frame: asyncio.gather(send(frame), send(frame))
    for asks in range(1, 6):
        await players.step(1)
        await discord.quiet(0.1)
        assert len(players.state(1).person(10).asks) == asks
