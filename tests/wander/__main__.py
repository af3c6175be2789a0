"""Let people wander for a while, over one seed after another. It exits with 1 on any fault."""

import argparse
import itertools
import sys
import time
import traceback
from collections import Counter

from .run import wander


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.wander", description=__doc__)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0, help="the first")
    parser.add_argument("--runs", type=int, help="stop after this many seeds")
    parser.add_argument("--diary", action="store_true", help="print each input and its answer")
    parser.add_argument("--postgres", metavar="URL", help="use scratch databases on this server")
    args = parser.parse_args()
    reached, required, runs, faults = Counter(), set(), 0, 0
    end = time.monotonic() + 60 * args.minutes
    for seed in itertools.islice(itertools.count(args.seed), args.runs):
        diary = []
        try:
            more, required = wander(seed, diary, args.postgres)
            reached += more
        except Exception:
            faults += 1
            traceback.print_exc(limit=-3)
        runs += 1
        print("\n".join(diary) if args.diary else f"Seed {seed}: {len(diary)} steps", flush=True)
        if time.monotonic() > end:
            break
    inputs = sum(count for (kind, _), count in reached.items() if kind == "place")
    print(f"{inputs:,} inputs over {runs} seeds, of which {faults} found a fault.")
    if missed := sorted(" ".join(what) for what in required if not reached[what]):
        print(f"Never reached: {', '.join(missed)}.")
    return int(bool(faults or (missed and not args.runs)))


if __name__ == "__main__":
    sys.exit(main())
