"""Many games at once, asked at a steady rate whether or not the bot keeps up."""

import asyncio
import gc
import itertools
import re
import time
from pathlib import Path
from statistics import median

from tests.messages import buttons_of
from tests.wire.loopback import until

from . import stock
from .rig import ms, percentile, print_table, rig, scaled, yardstick


class Load:
    """Takes the games in turn. One that has ended is followed by another in its channel."""

    def __init__(self, players, games):
        self.players, self.games = players, games
        self.answers, self.late, self.deferred = [], 0, 0
        self.lags = {True: [], False: []}  # of DMs, by whether it is their owner's turn
        self._stale, self._busy = {}, set()
        self.panel_lags, self._asked = [], {}
        players.discord.rest.on_write = self._written

    async def run(self, rate, seconds):
        gc.collect()
        gc.freeze()  # or this process's own pauses would be timed
        start, channels = time.perf_counter(), itertools.cycle(range(1, self.games + 1))
        async with asyncio.TaskGroup() as asks:
            for sent in range(rate * seconds):
                await asyncio.sleep(start + sent / rate - time.perf_counter())
                if (channel := next(channels)) not in self._busy:
                    self._busy.add(channel)
                    asks.create_task(self._ask(channel))
        return len(self.answers) / (time.perf_counter() - start)

    async def _ask(self, channel):
        players = self.players
        try:
            if not (table := players.state(channel)):
                await players.begin(channel, channel * 10, channel * 10 + 1, wait=False)
                table = await until(lambda: (t := players.state(channel)) and t.game and t)
            user, move = players.plan(table)
            answer = await players.ask(table, user, move)
            self.answers.append(answer.seconds)
            if answer.private:  # deferred, so wait for the move before planning the next
                self.deferred += 1
                await until(lambda: players.state(table.id, channel=False).move > table.move)
            self._asked[str(table.id), str(user)] = time.perf_counter() - answer.seconds
            turn = table.seats[table.game.play(table.game.turn, move).turn].user
            for owner, (_, message) in table.addresses.dms.items():
                self._stale.setdefault(message, (time.perf_counter(), owner == turn))
        except TimeoutError:
            self.late += 1
        self._busy.remove(channel)

    def _written(self, message):
        panel = self.players.discord.rest.messages[message]
        log = buttons_of(panel).get("Log", "") if panel["owner"] else ""
        if asked := self._asked.pop(tuple(log.split(":")[1:3]), None):
            self.panel_lags.append(time.perf_counter() - asked)
        if stale := self._stale.pop(message, None):
            self.lags[stale[1]].append(time.perf_counter() - stale[0])


def _mib(process, field):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024


async def throughput(args):
    """`/ask` over 500 two-person games for half a minute, at each rate"""
    columns = []
    for rate in (10, 200, 300, 400):
        async with rig(args) as players:
            load, counts = Load(players, scaled(args, 500, 20)), players.discord.rest.counts
            stock.open_games(players, load.games)
            async with players.discord.bot():
                held = await load.run(rate, scaled(args, 30, 1))
                calls = counts.copy()
            asks = len(load.answers)
            columns.append(
                {
                    "asks a second": f"{held:.0f}",
                    "median answer": ms(load.answers),
                    "p99 answer": ms(percentile(load.answers, 0.99)),
                    "slowest answer": ms(max(load.answers)),
                    "answers deferred after 1.5 s": load.deferred,
                    "answers later than 3 s": load.late,
                    "429s": counts[429],
                    "most counted calls in a second": players.discord.rest.peak,
                    "counted calls an ask": f"{calls['counted'] / asks:.2f}",
                    "exempt calls an ask": f"{calls['exempt'] / asks:.2f}",
                    "the asker's panel lag (median, most)": _lag(load.panel_lags),
                    "DM lag, player to move (median, most)": _lag(load.lags[True]),
                    "DM lag, the other (median, most)": _lag(load.lags[False]),
                }
            )
    print_table(*([key, *(column[key] for column in columns)] for key in columns[0]))


def _lag(lags):
    return f"{median(lags):.2f} s, {max(lags):.1f} s"


async def crowd(args):
    """100 asks a second over 10,000 open games with default timers, for ten minutes"""
    async with yardstick(args) as noop:
        nothing = median([await noop(0) for _ in range(scaled(args, 500))])
    async with rig(args) as players:
        load, seconds, memory = Load(players, scaled(args, 10_000, 20)), scaled(args, 600, 1), []
        stock.open_games(players, load.games)
        async with players.discord.bot() as process:
            running = asyncio.create_task(load.run(100, seconds))
            while not running.done():
                await asyncio.wait([running], timeout=seconds / 10)
                memory.append(f"{_mib(process, 'VmRSS'):.0f}")
            peak = _mib(process, "VmHWM")
    p99 = percentile(load.answers, 0.99)
    print_table(
        ["asks a second", f"{running.result():.0f}"],
        ["median answer", ms(load.answers)],
        ["p99 answer", f"{ms(p99)}, {p99 / nothing:.0f}x the do-nothing {ms(nothing)}"],
        ["answers later than 3 s, and 429s", f"{load.late}, {players.discord.rest.counts[429]}"],
        ["MiB after each tenth of the run", ", ".join(memory[:10])],
        ["peak MiB", f"{peak:.0f}"],
    )
