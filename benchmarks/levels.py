"""Play computer levels against each other, and print win rates with 95% intervals.

python -m benchmarks.levels hard medium pro-like --tables classic:2 classic:4
"""

import argparse
from multiprocessing import Pool
from random import Random

from tqdm import tqdm

from gofish_core import PRESETS, Rules
from gofish_core.computer.matches import win_rate, win_share
from gofish_core.console.flags import HOUSE_FLAGS

from .opponents import ENTRANTS


def table(text: str) -> tuple[str, Rules, int]:
    """Read `classic:4`, or with house rules `classic:4:ending=short:cards=6`."""
    try:
        preset, seats, *house = text.split(":")
        changes = {}
        for flag, value in (rule.split("=") for rule in house):
            option, values = HOUSE_FLAGS[flag]
            changes[option] = values[value]
        rules = PRESETS[preset].changed(**changes)
        rules.check_seats(int(seats))
    except (KeyError, ValueError) as error:
        raise argparse.ArgumentTypeError(
            f"{text} is not a table like classic:4 ({error})"
        ) from None
    return text, rules, int(seats)


def one_deal(job: tuple[Rules, int, str, str, str]) -> float:
    rules, seats, hero, others, seed = job
    return win_share(rules, seats, ENTRANTS[hero], ENTRANTS[others], Random(seed))


def main() -> None:
    standard = [table(text) for text in ("rosetta:2", "classic:2", "classic:4", "pairs:2")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hero", choices=ENTRANTS, help="takes one seat")
    parser.add_argument("opponents", choices=ENTRANTS, nargs="+", help="each fills the others")
    parser.add_argument("--tables", type=table, nargs="+", default=standard, help=table.__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="each is played from every seat")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--processes", type=int)
    args = parser.parse_args()
    if args.deals < 2:
        parser.error("an interval needs at least 2 deals")
    rows = [["table", *args.opponents, "par"], ["---"] * (len(args.opponents) + 2)]
    total = len(args.tables) * len(args.opponents) * args.deals
    with Pool(args.processes) as pool, tqdm(total=total, unit="deal", disable=None) as bar:
        for name, rules, seats in args.tables:
            cells = []
            for others in args.opponents:
                jobs = [
                    (rules, seats, args.hero, others, f"{args.seed} {n}") for n in range(args.deals)
                ]
                shares = []
                for share in pool.imap_unordered(one_deal, jobs, chunksize=20):
                    shares.append(share)
                    bar.update()
                cells.append(str(win_rate(shares)))
            rows.append([name, *cells, f"{100 / seats:.0f}"])
    print(f"Win % of {args.hero}, ties shared, over {args.deals:,} duplicate deals\n")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows))


if __name__ == "__main__":
    main()
