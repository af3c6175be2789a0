"""How long an ask takes to answer, beside the do-nothing command."""

import itertools

from tests.wire.loopback import until

from .rig import PAUSE, ms, percentile, print_table, ratio, rig, scaled, timed, yardstick

CASES = {
    "`/ask`, two people": (2, False, {}),
    "a tap, two people": (2, True, {}),
    "`/ask` against one `medium` computer": (1, False, {}),
    "a tap against one `medium` computer": (1, True, {}),
    "`/ask` against three `hard` computers": (1, False, {"computers": 3, "level": "hard"}),
}
PACES = {"back to back": 0, "after a pause": PAUSE}


async def _game(players, channel, pause, people, tapping, options):
    users, times = range(channel * 10, channel * 10 + people), []
    await players.begin(channel, *users, wait=False, **options)
    panels = {user: await players.discord.slash(user, channel, "hand") for user in users}
    while table := players.state(channel):
        user, move = players.plan(table)
        if tapping:
            hand = table, user, move, panels[user].message
            ask = await until(lambda hand=hand: players.tap(*hand))
        else:
            ask = players.ask(table, user, move)
        times.append(await timed(ask, pause))
    return times


async def asks(args):
    """whole games, each followed by as many do-nothing commands"""
    rows, channels = [], itertools.count(1)
    async with yardstick(args) as noop, rig(args) as players, players.discord.bot():
        for (pace, pause), (name, case) in itertools.product(PACES.items(), CASES.items()):
            ours, theirs = [], []
            while len(ours) < scaled(args, 1000):
                times = await _game(players, next(channels), pause, *case)
                ours += times
                theirs += [await noop(pause) for _ in times]
            figures = ms(ours), ms(percentile(ours, 0.99)), ms(theirs), ratio(ours, theirs)
            rows.append([name, pace, *figures])
    print_table(["input", "pace", "median", "p99", "do-nothing", "ratio"], *rows)
