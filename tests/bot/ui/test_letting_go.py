"""What a bot that runs for months must not keep."""

import asyncio
from types import SimpleNamespace

import discord

from bot.ui.delivery.private_api import KEPT, drop_idle_buckets


def limited(client, key, seconds, remaining=4):
    """discord.py's own bucket, after an answer whose limit runs out in this many seconds."""
    headers = {
        "X-Ratelimit-Limit": "5",
        "X-Ratelimit-Remaining": str(remaining),
        "X-Ratelimit-Reset-After": str(seconds),
    }
    bucket = client.http.get_ratelimit(key)
    bucket.update(SimpleNamespace(headers=headers))
    return bucket


async def test_once_there_are_many_buckets_only_the_busy_and_the_unexpired_stay():
    client = discord.Client(intents=discord.Intents.none())
    client.http.get_ratelimit("never told its limit")
    limited(client, "unexpired", 60)
    await client.http.get_ratelimit("on the wire").acquire()
    waited_on, slept_on = limited(client, "waited on", 60, 0), limited(client, "slept on", 60, 1)

    async def call(bucket):
        async with bucket:
            pass

    calls = [asyncio.create_task(call(bucket)) for bucket in (waited_on, slept_on)]
    await asyncio.sleep(0)
    waited_on.expires = slept_on.expires = asyncio.get_running_loop().time() - 1
    for number in range(KEPT - 6):
        limited(client, f"expired {number}", -1)
    drop_idle_buckets(client)
    assert len(client.http._buckets) == KEPT - 1
    limited(client, "one more", -1)
    drop_idle_buckets(client)
    assert set(client.http._buckets) == {"unexpired", "on the wire", "waited on", "slept on"}
    for task in calls:
        task.cancel()
    await asyncio.wait(calls)


async def test_delivering_a_game_drops_idle_buckets(world):
    bot = world.env.bot
    with world.env._bot_scope():  # on the bot's clock
        for number in range(KEPT):
            limited(bot, f"expired {number}", -1)
        limited(bot, "unexpired", 60)
    await world.begin(world.ann, world.bob)
    assert set(bot.http._buckets) == {"unexpired"}


async def test_an_ended_game_is_let_go_before_one_that_is_going_on(world):
    other = world.guild.create_text_channel("more")
    await world.begin(world.cy, channel=other)
    await world.quick_game(world.ann, world.bob)
    assert len(world.env.bot.bundles) == 2
    await world.env.advance_time(700)
    assert len(world.env.bot.bundles) == 1


async def test_a_quiet_game_is_let_go_and_carries_on_in_the_same_messages(world):
    await world.begin(world.ann)
    await world.env.advance_time(1500)
    assert len(world.env.bot.bundles) == 0
    [dm] = world.ann.dms
    before = dm.text
    await world.step()
    assert [message.id for message in world.ann.dms] == [dm.id]
    assert dm.text != before
    assert len(world.public()) == 1


async def test_my_hand_on_a_game_that_has_ended_keeps_nothing(world):
    await world.begin(world.ann, world.bob, hands=["7H 2C 2D", "7C 8C 9C"], rules="pairs")
    backend = world.env.backend
    playing = world.table.json["components"]
    table = await world.finish()
    await world.env.advance_time(700)
    assert len(world.env.bot.bundles) == 0
    # As if its last edit had never reached Discord.
    backend.get_message(table.channel, table.id).components = playing
    assert (await world.ann.tap(table, "My hand")).private
    assert len(world.env.bot.bundles) == 1
    await world.env.advance_time(700)
    assert len(world.env.bot.bundles) == 0
