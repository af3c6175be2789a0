"""How long an ask takes to answer, beside the do-nothing command."""

import itertools

from tests.wire.loopback import until

from .rig import ms, percentile, print_table, ratio, rig, scaled, timed, yardstick

CASES = {
    "`/ask`, two people": (2, False, {}),
    "a tap, two people": (2, True, {}),
    "`/ask` against three `hard` computers": (1, False, {"computers": 3, "level": "hard"}),
}


async def asks(args):
    """whole games, each ask followed by one do-nothing command"""
    rows, channels = [], itertools.count(1)
    async with yardstick(args) as noop, rig(args) as players, players.discord.bot():
        for name, (people, tapping, options) in CASES.items():
            ours, theirs = [], []
            while len(ours) < scaled(args, 1000):
                channel = next(channels)
                users = range(channel * 10, channel * 10 + people)
                await players.begin(channel, *users, wait=False, **options)
                panels = {u: await players.discord.slash(u, channel, "hand") for u in users}
                while table := players.state(channel):
                    user, move = players.plan(table)
                    if tapping:
                        hand = table, user, move, panels[user].message
                        ask = await until(lambda hand=hand: players.tap(*hand))
                    else:
                        ask = players.ask(table, user, move)
                    ours.append(await timed(ask))
                    theirs.append(await noop())
            rows.append(
                [name, ms(ours), ms(percentile(ours, 0.99)), ms(theirs), ratio(ours, theirs)]
            )
    print_table(["input", "median", "p99", "do-nothing", "ratio"], *rows)
