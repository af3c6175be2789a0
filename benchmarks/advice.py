"""Check every claim of hints and reviews against the true deal, in games of every preset.

python -m benchmarks.advice --games 400
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from copy import replace
from itertools import groupby
from multiprocessing import Pool
from random import Random

from gofish_core import PRESETS, Ask, AskCard, Asked, AskedCard, Deck, Drew, Game, Lay, Move, Rules
from gofish_core.computer import Tracker, computer_move
from gofish_core.computer.advice import MOMENTS, Hint, Moment, Reason, hint, review
from gofish_core.events import AnyAsked
from gofish_core.text import Words
from gofish_core.text.advice import hint_text, moment_text

NAMES = "ABCDEFGHIJ"
History = list[tuple[Game, Move]]
Claims = Iterator[tuple[str, object]]  # each claim's name, and whether it is true


def check(rules: Rules, seats: int, rng: Random) -> Counter[str]:
    """Play a game, and count the claims made to one seat. A false one raises `AssertionError`."""
    game, tracker, words = Game.deal(rules, seats, Deck.shuffled(rng)), Tracker(), Words()
    levels = rng.choices(("easy", "medium", "medium", "hard"), k=seats)
    seat, counts = rng.randrange(seats), Counter[str]()
    history: History = []

    def tally(claims: Claims, said: str) -> None:
        for name, true in claims:
            if not true:
                raise AssertionError(f"{name} is false: {said} {rules} {game.deck} {game.events}")
            counts[name] += 1

    while not game.over:
        if game.turn == seat:
            advice = hint(game.view(seat), tracker)
            tally(_hint_claims(advice, game), hint_text(words, advice, NAMES))
        move = computer_move(game, levels[game.turn], rng, tracker)
        history.append((game, move))
        game = game.play(game.turn, move)
    moments = review(game, seat).moments
    tally(iter([("review", len(moments) <= MOMENTS)]), "A review is short.")
    for moment in moments:
        tally(_moment_claims(moment, seat, history), moment_text(words, moment, NAMES))
    return counts


def _catches(game: Game, ask: Ask | AskCard) -> bool:
    hand = game.hand(ask.target)
    return ask.card in hand if isinstance(ask, AskCard) else hand.count(ask.rank) > 0


def _chance_claims(kind: str, game: Game, ask: Ask | AskCard, chance: float) -> Claims:
    yield f"{kind} legal", ask in game.view(game.turn).legal_asks
    if chance in (0, 1):
        yield f"{kind} sure {'catch' if chance else 'miss'}", _catches(game, ask) == chance


def _hint_claims(advice: Hint, game: Game) -> Claims:
    move, reason, view = advice.move, advice.reason, game.view(game.turn)
    if isinstance(move, Lay):
        yield "hint SAFE", reason is Reason.SAFE and move in view.legal_lays
        return
    yield from _chance_claims("hint", game, move, advice.chance)
    yield f"hint {reason.name}", _is_true(advice, move, game)


def _is_true(advice: Hint, move: Ask | AskCard, game: Game) -> object:
    target, rank, events, seat = move.target, move.rank, game.events, game.turn
    asks = [(i, e) for i, e in enumerate(events) if isinstance(e, AnyAsked) and e.rank == rank]
    asked = max((i for i, e in asks if e.seat == target), default=-1)
    denied = max((i for i, e in asks if e.target == target), default=-1)
    askers = [e.seat for e in events[asked:] if isinstance(e, Asked)] + [seat]
    dated = asked > denied and advice.turns_ago == len(list(groupby(askers))) - 1
    drew = any(isinstance(e, Drew) and e.seat == target for e in events[denied + 1 :])
    caught, held = _catches(game, move), game.hand(seat).count(rank)
    card = move.card if isinstance(move, AskCard) else None
    same = [e for _, e in asks if isinstance(e, AskedCard) and e.card == card]
    shown = any(e.seat == seat for _, e in asks) or any(
        isinstance(e, Drew) and e.seat == seat and e.shown and e.shown.rank == rank for e in events
    )
    # With no pond, a card moves only in the open, so each ask for it tells for good.
    lacked = any(target in (e.seat, e.target) for e in same) if card else denied >= 0 and not drew
    possible = 0 < advice.chance < 1 and not lacked
    return {
        Reason.ASKED: caught and dated,
        Reason.SEEN: caught and [e.seat for e in same if e.got][-1:] == [target],
        Reason.DEDUCED: caught,
        Reason.CLAIMED: dated and not game.rules.must_hold,
        Reason.RACE: game.rules.winner == "first-out" and game.pond,
        Reason.QUIET: not caught and game.pond and held and shown,
        Reason.MISS: not caught and game.pond,
        Reason.STUCK: advice.reason is Reason.STUCK
        and not any(_catches(game, ask) for ask in game.view(seat).legal_asks),
        Reason.DRAWN: denied >= 0 and drew,
        Reason.GROUP: possible and advice.held == held > 1,
        Reason.OPEN: possible,
    }[advice.reason]


def _moment_claims(moment: Moment, seat: int, history: History) -> Claims:
    game, move = history[moment.number - 1]
    made, better, ask = moment.made, moment.better, moment.better.ask
    yield "moment", (game.turn, move, len(game.events)) == (seat, made.ask, moment.event)
    yield "moment differs", ask != move and better.chance >= made.chance
    yield "moment has a fact", moment.reason or made.since or not made.chance
    yield from _chance_claims("made", game, made.ask, made.chance)
    yield from _chance_claims("better", game, ask, better.chance)
    if made.since:
        then, _ = history[made.since]
        yield "made had none", made.since < moment.number and not _catches(then, made.ask)
    if moment.reason is Reason.DEDUCED:
        yield "better DEDUCED", _catches(game, ask)
    elif moment.reason:
        then, told = history[better.since - 1]
        since = history[better.since : moment.number]
        kept = all(_catches(later, ask) for later, _ in since)
        true = not game.rules.must_hold if moment.reason is Reason.CLAIMED else kept
        same = not isinstance(told, Lay) and replace(told, target=ask.target) == ask
        yield f"better {moment.reason.name}", since and then.turn == ask.target and same and true
    if moment.holders:
        yield f"set from {len(moment.holders)}", _makes_a_set(moment, game)


def _makes_a_set(moment: Moment, game: Game) -> bool:
    """Play the better ask, and then the other holders', in the true deal."""
    seat, first, size = game.turn, moment.better.ask, game.rules.set_size
    rank, start = first.rank, game
    asks = [a for a in game.view(seat).legal_asks if a.rank == rank and _catches(game, a)]
    asks = [first, *(a for a in asks if a != first and a.target in moment.holders)]
    for ask in asks:
        if game.over or game.turn != seat:
            return False
        game = game.play(seat, ask)
    made = len(game.sets[seat]) > len(start.sets[seat]) and rank in game.sets[seat]
    whole = made or game.hand(seat).count(rank) >= size
    return whole and size == moment.set_size and {a.target for a in asks} == set(moment.holders)


def one_game(job: tuple[str, str]) -> Counter[str]:
    preset, seed = job
    rules, rng = PRESETS[preset], Random(f"{preset} {seed}")
    return check(rules, rng.randint(rules.min_seats, min(7, rules.max_seats)), rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="of each preset")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--processes", type=int)
    args = parser.parse_args()
    with Pool(args.processes) as pool:
        for preset in PRESETS:
            jobs = [(preset, f"{args.seed} {n}") for n in range(args.games)]
            counts = sum(pool.imap_unordered(one_game, jobs, chunksize=10), Counter[str]())
            print(f"{preset}: {counts.total():,} claims in {args.games:,} games, all true")
            print(", ".join(f"{name} {n:,}" for name, n in sorted(counts.items())), flush=True)


if __name__ == "__main__":
    main()
