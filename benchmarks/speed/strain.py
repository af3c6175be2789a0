"""What one table, one user or one restart can do to everyone else."""

import asyncio
import itertools
import math
import time
from contextlib import suppress
from random import Random

from sqlalchemy import update

from bot.storage import schema
from gofish_core import PRESETS, Deck, Game
from tests.messages import buttons_of
from tests.wire.loopback import until

from . import stock
from .rig import ms, percentile, print_table, ratio, rig, scaled, timed


async def restart(args):
    """a new game's first hand, just after an hour's outage with 10,000 open games"""
    async with rig(args) as players:
        stock.open_games(players, count := scaled(args, 10_000, 20), age=3600)
        with players.engine.begin() as db:
            db.execute(update(schema.games).values(unshown=1))
            db.execute(schema.heartbeats.insert().values(shard=0, seen=time.time() - 3590))
        async with players.discord.bot():
            waits = []
            for channel in range(count + 1, count + 6):
                began = time.perf_counter()
                await players.begin(channel, channel * 10, channel * 10 + 1)
                waits.append(time.perf_counter() - began)
                await asyncio.sleep(3)
    print_table(
        ["from `/gofish start` to both hands", "median", "most"], ["", ms(waits), ms(max(waits))]
    )


async def _slow_bucket(players):
    players.discord.rest.buckets.sizes["dm"] = (1, 600)
    for channel in range(1001, 1009):
        await players.begin(channel, channel * 10, channel * 10 + 1, wait=False)
    await asyncio.sleep(math.inf)


async def _eager_user(players):
    while True:
        await players.begin(2001, 7, wait=False)
        await players.discord.slash(7, 2001, "stop")
        await asyncio.sleep(1 / 6)


def _drag_out(table):
    rng = Random(0)
    game = Game.deal(PRESETS["classic"].changed(cards=13), 4, Deck.shuffled(rng))
    while len(game.events) < 1990:
        asks = game.view(game.turn).legal_asks
        misses = [ask for ask in asks if not game.hand(ask.target).count(ask.rank)]
        table.seats[game.turn].asks.append(len(game.events))
        game = game.play(game.turn, rng.choice(misses or asks))
    table.game = game


async def _long_review(players):
    discord = players.discord
    await players.begin(3001, 1, 2, 3, 4, wait=False)
    players.rewrite(3001, _drag_out)
    result = await players.end(3001)
    async with asyncio.TaskGroup() as taps:
        for label in itertools.cycle(("Review", "Replay")):
            taps.create_task(discord.tap(1, result, label))
            await asyncio.sleep(0.2)


async def _hard_thinking(players):
    """One person against nine `hard` computers at `authors`, who asks as soon as they can."""
    while True:
        if not (table := players.state(5001)):
            await players.begin(5001, 8, wait=False, rules="authors", computers=9, level="hard")
        elif table.mover in table.present:
            await players.ask(table, *players.plan(table, "easy"))
        await asyncio.sleep(0.05)


async def _forgetting(players):
    for user in itertools.count(stock.FIRST_REGULAR):
        question = await players.discord.slash(user, 4001, "forget")
        await players.discord.tap(user, question.message, "Erase")
        await asyncio.sleep(0.5)


async def _asks(players, channels, count):
    """How long each ask took to answer, and its asker's DM to follow."""
    answers, lags, written = [], [], {}
    players.discord.rest.on_write = lambda id: written.__setitem__(id, time.perf_counter())
    for channel in itertools.islice(channels, count):
        if table := players.state(channel):
            user, move = players.plan(table)
            began, dm = time.perf_counter(), table.addresses.dms[user][1]
            answers.append(await timed(players.ask(table, user, move), 0))
            lags.append(await until(lambda: max(0, written.get(dm, 0) - began)))  # noqa: B023
            await asyncio.sleep(0.03)
    return answers, lags


async def neighbours(args):
    """other tables' asks beside each kind of trouble, and a tap on a message that is waiting"""
    rows, count, channels = [], scaled(args, 300, 20), itertools.cycle(range(200, 300))
    async with rig(args) as players:
        stock.finished_games(players, 1000, 100)
        stock.open_games(players, 299, first=200)
        async with players.discord.bot():
            quiet = await _asks(players, channels, count)
            for trouble in (_eager_user, _long_review, _hard_thinking, _forgetting, _slow_bucket):
                task = asyncio.create_task(trouble(players))
                await asyncio.sleep(1)
                answers, lags = await _asks(players, channels, count)
                task.cancel()
                with suppress(asyncio.CancelledError):
                    await task
                name = trouble.__name__.replace("_", " ").strip()
                rows.append(
                    [
                        name,
                        ratio(answers, quiet[0]),
                        ms(percentile(answers, 0.99)),
                        ms(max(answers)),
                        ratio(lags, quiet[1]),
                    ]
                )
            taps = [await _tap_while_waiting(players, channel) for channel in range(200, 210)]
    base = ["nothing", *map(ms, (quiet[0], percentile(quiet[0], 0.99), max(quiet[0]), quiet[1]))]
    print_table(["beside", "median answer", "p99 answer", "worst", "median DM lag"], base, *rows)
    print(f"\nA tap on a DM whose edit is waiting out a 429: {ms(max(taps))} at most")


async def _tap_while_waiting(players, channel):
    discord, table = players.discord, players.state(channel)
    user = next(person.user for person in table.people if person is not table.mover)
    hand = discord.rest.messages[table.addresses.dms[user][1]]
    discord.rest.fail("PATCH", f"*/{hand['id']}", status=429, retry_after=40)
    await players.step(channel)
    await asyncio.sleep(0.3)
    return (await discord.tap(user, hand, custom_id=buttons_of(hand)["Refresh"])).seconds
