"""Learn one of the hard computer's networks (PPO).

    python -m benchmarks.train heads_up|crowd|shed|shallow [--rounds N] [--output FILE]

The policy sees only what `hard` sees. A second network, used only here, sees every hand and
predicts who will win each rank; that takes most of the luck out of the feedback.
"""

import argparse
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from gofish_core import PRESETS, Deck, Game, Rules
from gofish_core.cards import RANKS
from gofish_core.computer import Tracker, hard
from gofish_core.computer.crowd import CROWD_FEATURES
from gofish_core.computer.features import FEATURES
from gofish_core.computer.odds import Odds
from gofish_core.options import OPTIONS

from .network import Array, Choices, Network
from .opponents import ENTRANTS

GAMES, TRACE = 256, 0.7
ROUNDS = {"heads_up": 1600, "crowd": 575, "shed": 400, "shallow": 500}
TABLES = {
    "heads_up": [("classic", 2)] * 5 + [("rosetta", 2)] * 5 + [("australian", 2)],
    "crowd": [("classic", seats) for seats in (3, 4, 4, 4, 4, 4, 5, 6, 6, 7, 8, 10)]
    + [("rosetta", 4), ("australian", 4)],
    "shallow": [("classic", 2)] * 4 + [("rosetta", 2), ("australian", 2)],
    "shed": [("pairs", seats) for seats in (2, 2, 2, 2, 2, 2, 3, 4, 5, 7)],
}


class Design(NamedTuple):
    """A network's inputs and layers, and the four kinds of opponent that it learns against."""

    features: tuple[str, ...] = FEATURES
    layers: tuple[int, ...] = (40,)
    opponents: tuple[str, ...] = ("easy", "medium", "pro-like", "picky")


DESIGNS = dict.fromkeys(ROUNDS, Design()) | {
    "crowd": Design(FEATURES + CROWD_FEATURES, (64, 32), ("medium", "counter", "sly", "hard"))
}


@dataclass
class Choice:
    """One ask that the policy made, and how much better than expected it turned out."""

    rows: Array
    picked: int
    chance: float
    truth: Array
    score: Array
    advantage: float = 0.0
    target: Array = field(init=False)


def pick_table(name: str, rng: Random) -> tuple[Rules, int]:
    """A table of the network's kind. One in six has a house rule or two."""
    preset, seats = rng.choice(TABLES[name])
    rules = PRESETS[preset]
    if rng.random() < 1 / 6:
        for option in rng.sample(sorted(OPTIONS), 2):
            value = rng.randint(3, 9) if option == "cards" else rng.choice(OPTIONS[option])
            rules = rules.changed(**{option: value})
    if name == "shallow":
        short = {"ending": "short"} if rng.random() < 1 / 3 else {}
        rules = rules.changed(cards=rng.randint(hard.SHALLOW, 25), **short)
    if seats > rules.max_seats or (rules.winner == "first-out") != (name == "shed"):
        return pick_table(name, rng)
    return rules, seats


def truth(game: Game, odds: Odds, opponent: int) -> Array:
    """What the critic sees of each rank."""
    me, rules, tracker = game.turn, game.rules, odds.tracker
    hands = map(game.hand, range(game.seats))
    counts = np.array([[hand.count(rank) for rank in RANKS] for hand in hands])
    known = np.array(tracker.known) + np.array(tracker.claimed)
    own, shown, sizes = counts[me].copy(), known[me].copy(), counts.sum(1)
    counts[me] = known[me] = 0
    theirs, unseen = counts.sum(0), np.array(odds.unseen)
    pond = unseen + np.array(tracker.known).sum(0) - tracker.known[me] - theirs
    by_rank = (
        *(own == 1, own == 2, own >= 3, theirs / 2, theirs > 0, counts.max(0) / 2, pond / 2),
        *(pond == 0, shown > 0, known.sum(0) / 2, (known > 0).sum(0), own + theirs + pond == 0),
        *((own > 0) & (theirs > 0), (shown > 0) & (theirs > 0), (own > 0) & known.any(0)),
        own + theirs >= rules.set_size,
    )
    chance = np.array(
        [max(odds.chance(t, r) for t in odds.targets) if own[r] else 0 for r in range(13)]
    )
    beliefs = (
        chance,
        chance * (theirs > 0),
        chance * own / 2,
        np.minimum(tracker.share[me], 3) * (own > 0) / 3,
    )
    fewest = min(sizes[seat] for seat in odds.targets)
    rows = np.empty((13, 36), np.float32)
    rows[:, :20] = np.array(by_rank + beliefs, np.float32).T
    rows[:, 20:] = (
        *(game.pond / 30, not game.pond, sizes[me] / 10, 1 / sizes[me], fewest / 10, 1 / fewest),
        *(2 / game.seats, rules.set_size == 2, rules.catch_again, rules.draw_again),
        *(rules.ending != "all-sets", by_rank[12].sum() / 3, *(opponent == i for i in range(4))),
    )
    return rows


def score(game: Game, me: int) -> Array:
    """The reward so far, by rank: sets laid, less the opponents' average; or a shedding win."""
    points = np.zeros(13, np.float32)
    if game.rules.winner == "most-sets":
        for seat, sets in enumerate(game.sets):
            for rank in sets:
                points[rank] += 1 if seat == me else -1 / (game.seats - 1)
    elif me in game.winners:
        points += 0.3 / len(game.winners)
    return points


def play(name: str, policy: Network, critic: Network, rng: Random) -> tuple[list[Choice], float]:
    """Play one game. Return the policy's choices, judged, and its share of the win."""
    rules, seats = pick_table(name, rng)
    design = DESIGNS[name]
    me, opponent = rng.randrange(seats), rng.randrange(len(design.opponents))
    players = [ENTRANTS[design.opponents[opponent]]() for _ in range(seats)]
    game, tracker, choices = Game.deal(rules, seats, Deck.shuffled(rng)), Tracker(), []
    while not game.over:
        if game.turn != me or (view := game.view(me)).legal_lays:
            game = game.play(game.turn, players[game.turn](game, rng, tracker))
            continue
        odds = Odds(view, tracker)
        asks, described = hard.inputs(odds, sees_crowd=design.features != FEATURES)
        picked = 0
        if len(asks) > 1:
            rows = np.array(described, np.float32)
            scores = policy(rows)
            weights = np.exp(scores - scores.max()).tolist()
            picked = rng.choices(range(len(asks)), weights)[0]
            chance = weights[picked] / sum(weights)
            choices.append(
                Choice(rows, picked, chance, truth(game, odds, opponent), score(game, me))
            )
        game = game.play(me, asks[picked])
    if choices:
        values = critic(np.concatenate([choice.truth for choice in choices])).reshape(-1, 13)
        later, surprise = score(game, me), np.zeros(13, np.float32)
        for choice, value in zip(choices[::-1], values[::-1], strict=True):
            surprise = later - choice.score - value + TRACE * surprise
            choice.advantage, choice.target = float(surprise.sum()), value + surprise
            later = choice.score + value
    return choices, (me in game.winners) / len(game.winners)


def learn(batch: list[Choice], policy: Network, critic: Network, left: float) -> None:
    """Take one step with each network, smaller when less of the training is left."""
    made = Choices(
        np.concatenate([choice.rows for choice in batch]),
        np.array([len(choice.rows) for choice in batch]),
        np.array([choice.picked for choice in batch]),
        np.array([choice.chance for choice in batch]),
    )
    advantage = np.array([choice.advantage for choice in batch])
    policy.improve(made, advantage, 0.0002 + 0.003 * left, 0.02 * left)
    targets = np.concatenate([choice.target for choice in batch])
    critic.fit(np.concatenate([choice.truth for choice in batch]), targets, 0.0003 + 0.003 * left)


def train(name: str, rounds: int) -> Iterator[tuple[Network, float]]:
    """After each round, the policy and its share of that round's wins."""
    rng, seeds = Random(f"train {name}"), np.random.default_rng(0)
    policy = Network((len(DESIGNS[name].features), *DESIGNS[name].layers), seeds)
    critic = Network((36, 48), seeds)
    for done in range(rounds):
        games = [play(name, policy, critic, rng) for _ in range(GAMES)]
        choices = [choice for made, _ in games for choice in made]
        for _ in range(2):
            rng.shuffle(choices)
            for part in range(6):
                learn(choices[part::6], policy, critic, 1 - done / rounds)
        yield policy, sum(share for _, share in games) / GAMES


def save(name: str, policy: Network, path: Path) -> None:
    """Replace one network in a file of weights."""
    rows = policy.lines(DESIGNS[name].features)
    lines = ["\t".join([name, label, *(f"{w:.3f}" for w in row)]) for label, row in rows]
    old = path.read_text().splitlines() if path.exists() else []
    kept = [line for line in old if line.split()[0] != name]
    path.write_text("\n".join(sorted(kept + lines, key=lambda line: line.split()[0])) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=ROUNDS)
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--output", type=Path, default=Path(hard.WEIGHTS))
    args = parser.parse_args()
    name, rounds, wins = args.network, args.rounds or ROUNDS[args.network], []
    for done, (policy, share) in enumerate(train(name, rounds), 1):
        wins.append(share)
        if done % 25 == 0 or done == rounds:
            save(name, policy, args.output)
            print(f"{name}: round {done} of {rounds}, winning {np.mean(wins):.1%}", flush=True)
            wins.clear()


if __name__ == "__main__":
    main()
