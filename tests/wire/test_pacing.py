"""Under Discord's real limit on counted calls."""

import asyncio

from .loopback import until


async def test_play_outruns_the_limit_without_a_429_and_everything_catches_up(discord, players):
    discord.rest.limit = 50
    discord.rest.emojis.clear()
    channels = range(1, 16)
    async with discord.bot():
        await asyncio.gather(*(players.begin(c, c * 10, c * 10 + 1) for c in channels))
        assert len(discord.rest.emojis) < 52  # first hands went ahead of the uploads
        before = discord.rest.counts["counted"]
        for _ in range(15):
            await asyncio.gather(*map(players.step, channels))
        await until(lambda: len(discord.rest.emojis) == 52)
        await discord.quiet()
        await asyncio.gather(*map(players.step, channels))
        await players.caught_up(*(players.state(channel).id for channel in channels))
    assert discord.rest.counts[429] == 0
    assert discord.rest.counts["counted"] - before < 16 * 15  # overtaken updates were dropped


async def test_with_panels_and_dms_tapped_a_move_makes_no_counted_call(discord, players, bot):
    await players.begin(1, 10, 11)
    await discord.tap(second := players.in_turn(1)[1], discord.dms(second)[0], "Refresh")
    for turn in range(6):
        await discord.quiet(0.05)
        if turn == 1:
            before = discord.rest.counts["counted"]
        table = players.state(1)
        user, move = players.plan(table)
        await (await until(lambda: players.tap(table, user, move, players.dm(table, user))))  # noqa: B023
    await players.caught_up(table.id)
    assert discord.rest.counts["counted"] == before


async def test_a_message_that_would_not_change_is_not_sent(discord, players, bot):
    await players.begin(1, 10, 11, 12)
    await players.caught_up(players.state(1).id)
    calls = len(discord.rest.calls)
    first, _, third = players.in_turn(1)
    await discord.tap(first, discord.dms(first)[0], f"user{third}")
    await discord.quiet()
    assert len(discord.rest.calls) == calls + 1
