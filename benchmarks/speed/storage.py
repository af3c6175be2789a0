"""Whether a large database slows anything down."""

import asyncio
import time
from collections import defaultdict
from random import Random
from statistics import median

from bot.background import Background
from bot.storage.database import Database
from bot.storage.shards import Shards
from bot.tables.clock import Clock
from bot.tables.housekeeping import Housekeeping
from bot.tables.store import Store

from . import stock
from .rig import ms, percentile, print_table, ratio, rig, scaled, timed
from .tour import Tour


def _stock_large(args, players):
    stock.finished_games(players, scaled(args, 100_000, 200), scaled(args, 10_000, 20))


def _compared(name, small, large):
    return [name, ms(small), ms(large), ratio(large, small)]


async def stored(args):
    """start-up and every input, with 100,000 stored games and with none"""
    async with rig(args) as empty, rig(args) as large:
        stock.open_games(empty, 0)
        _stock_large(args, large)
        tours = Tour(empty), Tour(large)
        for tour in tours * scaled(args, 7, 1):
            began = time.perf_counter()
            async with tour.discord.bot():
                await tour.discord.slash(1, 1, "help")
                tour.times["start-up, to the first answer",].append(time.perf_counter() - began)
        async with empty.discord.bot(), large.discord.bot():
            for tour in tours * scaled(args, 30, 1):
                await tour.take(2)
    before, after = (tour.times for tour in tours)
    start, *inputs = (key for key in before if key in after)
    inputs.sort(key=lambda key: median(before[key]) / median(after[key]))
    print_table(
        ["start-up, then the five most slowed", "empty", "100,000 games", "ratio"],
        *(_compared(key[0], before[key], after[key]) for key in [start, *inputs[:5]]),
    )


async def records(args):
    """stats and leaderboard with 10 players, and with 10,000 players and 100,000 games"""
    times, regulars = defaultdict(list), range(stock.FIRST_REGULAR, stock.FIRST_REGULAR + 10)
    async with rig(args) as small, rig(args) as large:
        stock.finished_games(small, 100, 10)
        _stock_large(args, large)
        async with small.discord.bot(), large.discord.bot():
            for user in list(regulars) * scaled(args, 30, 1):
                for command in ("stats", "leaderboard"):
                    for players in (small, large):
                        answer = players.discord.slash(user, 1, command)
                        times[command, players].append(await timed(answer))
            for busy in (False, True) * scaled(args, 200, 1):
                if not large.state(1):
                    await large.begin(1, 10, 11, wait=False)
                table = large.state(1)
                ask = large.ask(table, *large.plan(table))
                chart = large.discord.slash(regulars[0], 3, "stats") if busy else asyncio.sleep(0)
                times[busy].append((await asyncio.gather(chart, _after(0.001, ask)))[1].seconds)
                await asyncio.sleep(0.01)
    rows = [
        _compared(f"`/gofish {command}`", times[command, small], times[command, large])
        for command in ("stats", "leaderboard")
    ]
    print_table(["command", "10 players", "10,000 players", "ratio"], *rows)
    print(f"\n`/ask` alone: {ms(times[False])}; while a chart is drawn: {ms(times[True])}")


async def _after(seconds, work):
    await asyncio.sleep(seconds)
    return await work


async def sweep(args):
    """the timer's database work, in process, with 1,000 games overdue"""
    rows = []
    for seats in (2, 10):
        async with rig(args) as players:
            count, times = scaled(args, 1000), defaultdict(list)
            stock.open_games(players, count, seats, age=200)
            database = Database(players.engine.url)
            background = Background()
            work = Housekeeping(
                Store(
                    database,
                    Shards(),
                    Clock(time.time),
                    Random(0),
                    background,
                    lambda change: None,
                )
            )
            for id in range(10**6 + 1, 10**6 + count + 1):
                steps = work.agenda(), work.meet_deadline(id), work.meet_deadline(id)
                for step, call in enumerate(steps):
                    began = time.perf_counter()
                    await call
                    while background._tasks:  # the computer that plays a missed turn
                        await asyncio.wait(background._tasks)
                    times[step].append(time.perf_counter() - began)
            database.close()
        rows.append([seats, *map(ms, times.values()), ms(percentile(times[2], 0.99))])
    print_table(["seats", "find what is due", "a notice", "a missed turn", "its p99"], *rows)
