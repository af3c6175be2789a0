"""Time the real bot process on the loopback Discord, and the console and the engine.

python -m benchmarks.speed [PART ...] [--postgres URL]
"""

import argparse
import asyncio
import inspect

from . import answers, load, local, storage, strain, tour

PARTS = {
    "answers": answers.asks,
    "throughput": load.throughput,
    "crowd": load.crowd,
    "restart": strain.restart,
    "neighbours": strain.neighbours,
    "commands": tour.commands,
    "stored": storage.stored,
    "records": storage.records,
    "sweep": storage.sweep,
    "console": local.console,
    "engine": local.engine,
    "hard": local.hard,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--postgres", metavar="URL", help="a server to make scratch databases on")
    parser.add_argument("--scale", type=float, default=1, help="of every size and duration")
    args = parser.parse_args()
    if unknown := set(args.parts) - set(PARTS):
        parser.error(f"there is no part named {', '.join(sorted(unknown))}")
    for name in args.parts or PARTS:
        print(f"\n## {name}: {inspect.getdoc(PARTS[name])}\n", flush=True)
        asyncio.run(PARTS[name](args))


if __name__ == "__main__":
    main()
