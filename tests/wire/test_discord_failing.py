"""Whatever Discord does, the move stands and the messages converge."""

import asyncio
import math

import pytest

from tests.messages import story_of, text_of

from .gateway import GUILDS
from .loopback import until

FAULTS = [
    {"status": 429},
    {"status": 500},
    {"status": 503},
    {"reset": "before"},
    {"reset": "after"},
    {"delay": 1},
]


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/interactions/*"),
        ("PATCH", "/channels/*"),
        ("POST", "/channels/*"),
        ("*", "/webhooks/*"),
    ],
)
async def test_each_passing_fault_is_outlasted(discord, players, bot, method, path):
    async def game(channel):
        await players.begin(channel, channel * 10, channel * 10 + 1)
        first[channel] = players.in_turn(channel)[0]
        await discord.slash(first[channel], channel, "hand")

    channels, first = range(1, len(FAULTS) + 1), {}
    if path != "/channels/*" or method != "POST":
        await asyncio.gather(*map(game, channels))
    for fault in FAULTS:
        discord.rest.fail(method, path, **fault)
    if not players.state(1):
        await asyncio.gather(*map(game, channels))
    await asyncio.gather(*map(players.step, channels))
    await players.caught_up(*(players.state(channel).id for channel in channels))
    assert not any(fault.times for fault in discord.rest.faults)
    for channel in channels:
        assert players.state(channel).move
        assert len(discord.dms(channel * 10)) == 1
        await until(lambda channel=channel: len(discord.seen_by(None, channel)) == 1)
        await until(
            lambda channel=channel: (
                "You asked" in story_of(discord.seen_by(first[channel], channel)[0])
            )
        )


async def test_an_answer_that_never_lands_still_leaves_one_current_table(discord, players, bot):
    discord.rest.fail("POST", "/interactions/*", status=404, code=10062)
    start = asyncio.create_task(discord.slash(10, 1, "start", computers=1))
    await discord.tap(10, (await until(lambda: discord.seen_by(None, 1)))[0], "Deal")
    discord.rest.fail("POST", "/interactions/*", status=404, code=10062)
    step = asyncio.create_task(players.step(1))
    await until(lambda: players.state(1).move)
    await players.caught_up(players.state(1).id)
    assert len(discord.seen_by(None, 1)) == 1
    start.cancel()
    step.cancel()


async def test_slow_dms_hold_up_no_answer(discord, players, bot):
    await players.begin(1, 10, 11)
    discord.rest.fail("*", "/channels/*", delay=4, times=math.inf)
    for _ in range(3):
        assert "asked" in (await players.step(1)).story
    [hand] = discord.dms(10)
    await until(lambda: any(call.path.endswith(hand["id"]) for call in discord.rest.calls))
    tapped = await discord.tap(10, hand, "Log")
    assert "asked" in tapped.story


async def test_expired_tokens_a_reconnect_and_threads_that_close(discord, players, bot):
    rest = discord.rest
    await players.begin(1, 10, 11)
    table_id = players.state(1).id

    async def tap_in_dm():
        table = players.state(1)
        user, move = players.plan(table)
        await (await until(lambda: players.tap(table, user, move, players.dm(table, user))))

    rest.expired.update(rest.tokens)
    await tap_in_dm()
    await players.caught_up(table_id)

    await discord.gateway.reconnect()
    rest.fail("PATCH", "/channels/1/*", status=400, code=50083)  # archived
    await tap_in_dm()
    await players.caught_up(table_id)
    await until(lambda: len(discord.seen_by(None, 1)) == 1)

    rest.fail("PATCH", "/channels/1/*", status=400, code=50083, times=math.inf)
    rest.fail("POST", "/channels/1/*", status=403, code=160005, times=math.inf)  # and locked
    for _ in range(4):
        await tap_in_dm()
    await discord.quiet()
    assert 1 <= rest.counts[403] <= 4  # no more than one try for each move

    await discord.gateway.dispatch(GUILDS[0], "GUILD_DELETE", {"id": GUILDS[0]})
    await until(lambda: "its channel is gone" in text_of(discord.dms(10)[0]))
