"""Two processes that share a database, each with one shard. Channel 2 is on shard 1."""

import asyncio
from contextlib import asynccontextmanager

from gofish_core import Asked
from tests.messages import story_of, text_of

from .loopback import until


@asynccontextmanager
async def both(discord):
    first, second = (discord.bot(wait=False, SHARD_COUNT="2", SHARD_IDS=id) for id in "01")
    async with first as one, second as other:  # together, so that they race to migrate
        for _ in range(2):
            await asyncio.wait_for(discord.gateway.arrivals.get(), 30)
        yield one, other


async def test_a_tap_in_a_dm_reaches_the_other_shards_game(discord, players):
    async with both(discord):
        await players.begin(2, 20, 21)
        panel = (await discord.slash(21, 2, "hand")).message
        for _ in range(4):
            table = players.state(2)
            user, move = players.plan(table)
            answer = await players.tap(table, user, move, players.dm(table, user))
            assert "You asked" in answer.story
            await players.caught_up(table.id)
        await until(lambda: "asked" in story_of(panel))
        assert len(discord.seen_by(None, 2)) == 1
    assert sum(call.method == "PUT" for call in discord.rest.calls) == 1


async def test_racing_processes_make_one_move_and_each_deadline_fires_once(discord, players, sql):
    async with both(discord):
        for channel in (1, 2, 4):
            await players.begin(channel, channel * 10, channel * 10 + 1, rules="pairs")
        table = players.state(4)
        user, move = players.plan(table)
        await asyncio.gather(
            players.ask(table, user, move), players.tap(table, user, move, players.dm(table, user))
        )
        assert (
            sum(isinstance(e, Asked) for e in players.state(table.id, channel=False).game.events)
            == 1
        )

        for channel in (1, 2):
            players.rewrite(channel, lambda table: setattr(table, "since", table.since - 90))
        sql("UPDATE games SET due = 1 WHERE open_channel < 3")
        await until(lambda: all(len(discord.seen_by(None, channel)) > 1 for channel in (1, 2)))
        await discord.quiet(0.6)
        for channel in (1, 2):
            assert sum("it is your turn" in text_of(m) for m in discord.seen_by(None, channel)) == 1
