"""Kill the bot with SIGKILL at random moments in running games, and account for every move.

python -m benchmarks.soak [--kills N] [--seed N] [--postgres URL]
"""

import argparse
import asyncio

from tests.wire.crashes import crash_repeatedly

from .speed.rig import rig


async def soak(args: argparse.Namespace) -> None:
    async with rig(args) as players:
        players.rng.seed(args.seed)
        players.discord.rest.limit = 5000  # so that kills land among moves, not among waits
        counts = await crash_repeatedly(players, args.kills)
    print(f"{args.kills} kills; no answered move was lost or made twice.")
    for what, count in counts.items():
        print(f"{what}: {count:,}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    asyncio.run(soak(parser.parse_args()))
