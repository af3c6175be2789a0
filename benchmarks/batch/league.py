"""Learn the `crowd` network in a league of scripted players, its past selves and itself."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from gofish_core import PRESETS, Rules
from gofish_core.rules import OPTIONS

from ..network import Array, Choices, Grid, Network
from .critic import RACE_FACTS, RANK_FACTS, points, truth
from .games import Games, some
from .players import STYLES, learned, scripted
from .views import NAMES, Views

# How often each kind of player is met. Without a rival, a past self takes its place.
KINDS = {
    "easy": 2, "medium": 12, "careless": 4, "counter": 46, "sly": 7, "rival": 22, "past": 3,
    "self": 6,
}  # fmt: skip
SELF = list(KINDS).index("self")
ALIKE = 0.75  # of tables have opponents of one kind; the rest are mixed
SEATS = ((4,), (3, 4, 4, 4, 5), (5, 6, 6, 6, 6, 6, 7, 8, 10))  # a round has one table from each
LAYERS, GAMES, BATCH = (64, 32), 700, 500
TRACE, FAR_TRACE = 0.8, 0.6  # a choice hardly touches the ranks that are not in the hand
WINNING, WIN_PER_SET = 0.3, 0.12  # the reward's part that is for the win, and its scale


class Learner(NamedTuple):
    """A policy, a critic of who will lay each rank, and a critic of who will win."""

    policy: Network
    ranks: Network
    race: Network


@dataclass
class Step:
    """The choices that the learner made at one moment, and later how they turned out."""

    made: Choices
    who: tuple[Grid, Grid]  # game and seat
    held: Grid
    points: Grid
    live: Grid
    ranks: Array
    race: Array
    advantage: Grid = field(init=False)
    rank_targets: Array = field(init=False)
    race_targets: Array = field(init=False)


def pick_rules(seats: int, rng: Random) -> Rules:
    """Mostly `classic`. One table in seven has another preset, or house rules."""
    if rng.random() > 1 / 7:
        return PRESETS["classic"]
    rules = PRESETS[rng.choice(["classic", "classic", "rosetta", "australian"])]
    for option in rng.sample(sorted(OPTIONS.keys() - {"laying", "winner"}), rng.randint(0, 2)):
        value = rng.randint(3, 9) if option == "cards" else rng.choice(OPTIONS[option])
        rules = rules.changed(**{option: value})
    return rules if seats <= rules.max_seats else pick_rules(seats, rng)


def seat_players(seats: int, rng: np.random.Generator) -> Grid:
    """The kind of player in each seat of each game. At least one is the learner."""
    shares = np.array(list(KINDS.values())) / sum(KINDS.values())
    kinds = rng.choice(len(KINDS), (GAMES, seats), p=shares)
    kinds = np.where(rng.random((GAMES, 1)) < ALIKE, kinds[:, :1], kinds)
    kinds[np.arange(GAMES), rng.integers(seats, size=GAMES)] = SELF
    return kinds


def play(
    rules: Rules, kinds: Grid, policies: dict[str, Network], rng: np.random.Generator
) -> tuple[list[Step], Grid]:
    """Play a game for each row of kinds. Return the learner's steps, and the final points."""
    decks = rng.permuted(np.tile(np.arange(52) // 4, (len(kinds), 1)), axis=1)
    games, steps = Games(rules, kinds.shape[1], decks), []
    final = np.zeros_like(games.sets)
    while True:
        if (over := games.over).any():
            final[games.number[over]] = points(some(games, over))
            games = some(games, ~over)
        if over.all():
            return steps, final
        everyone, asks = Views(games), np.zeros((2, len(games.turn)), int)
        for kind, name in enumerate(KINDS):
            playing = np.flatnonzero(kinds[games.number, games.turn] == kind)
            if not len(playing):
                continue
            views = everyone.only(playing)
            if name in STYLES:
                asks[:, playing] = scripted(STYLES[name], views, rng)
                continue
            asks[:, playing], made = learned(policies[name], views, rng if kind == SELF else None)
            if kind == SELF:
                who, so_far = (views.games.number, views.games.turn), points(views.games)[views.me]
                company = np.eye(len(KINDS))[kinds[who[0]]].mean(1)
                steps.append(Step(made, who, views.held > 0, so_far, *truth(views, company)))
        games.play(*asks)


def win_shares(final: Grid) -> Grid:
    """By game and seat, with ties shared."""
    totals = final.sum(2)
    won = totals > totals.max(1, keepdims=True) - 0.01
    return (won / won.sum(1, keepdims=True)).astype("f")


def judge(steps: list[Step], final: Grid, learner: Learner) -> None:
    """Work back from the end, crediting each choice with the surprises that followed it."""
    later, later_win = final.copy(), win_shares(final)
    near, far, for_win = np.zeros_like(later), np.zeros_like(later), np.zeros_like(later_win)
    for step in reversed(steps):
        who, to_come = step.who, np.zeros(step.live.shape, "f")
        to_come[step.live] = learner.ranks(step.ranks)
        expected = step.points + to_come
        step.race = np.column_stack([step.race, expected.sum(1) / 2])
        win = learner.race(step.race)
        near[who] = later[who] - expected + TRACE * near[who]
        far[who] = later[who] - expected + FAR_TRACE * far[who]
        for_win[who] = later_win[who] - win + TRACE * for_win[who]
        later[who], later_win[who] = expected, win
        for_sets = np.where(step.held, near[who], far[who]).sum(1)
        step.advantage = (1 - WINNING) * for_sets + WINNING * for_win[who] / WIN_PER_SET
        step.rank_targets, step.race_targets = (to_come + near[who])[step.live], win + for_win[who]


def batches(steps: list[Step], rng: Random) -> list[list[Step]]:
    """The steps dealt at random into batches of about the same number of choices."""
    sizes = np.zeros(sum(len(step.held) for step in steps) // BATCH)
    dealt: list[list[Step]] = [[] for _ in sizes]
    for step in rng.sample(steps, len(steps)):
        dealt[smallest := sizes.argmin()].append(step)
        sizes[smallest] += len(step.held)
    return [batch for batch in dealt if batch]


def practise(
    learner: Learner, others: dict[str, Network], left: float, seed: int
) -> tuple[Learner, float]:
    """Play a round and learn from it, on a copy. Return that, and its share of the wins."""
    learner, rng, dice = deepcopy(learner), Random(seed), np.random.default_rng(seed)
    steps, wins = [], []
    for seats in map(rng.choice, SEATS):
        kinds = seat_players(seats, dice)
        made, final = play(pick_rules(seats, rng), kinds, others | {"self": learner.policy}, dice)
        judge(made, final, learner)
        steps += made
        wins.append(win_shares(final)[kinds == SELF].mean())
    for batch in batches(steps, rng) + batches(steps, rng):
        choices = Choices(*map(np.concatenate, zip(*(step.made for step in batch), strict=True)))
        advantage = np.concatenate([step.advantage for step in batch])
        learner.policy.improve(choices, advantage, 0.0015 * (0.02 + left), 0.08 * left)
    for batch in batches(steps, rng):
        ranks = zip(*((step.ranks, step.rank_targets) for step in batch), strict=True)
        race = zip(*((step.race, step.race_targets) for step in batch), strict=True)
        for critic, (rows, targets) in ((learner.ranks, ranks), (learner.race, race)):
            critic.fit(np.concatenate(rows), np.concatenate(targets), 0.0002 + 0.002 * left)
    return learner, float(np.mean(wins))


def load(path: str) -> Network:
    """The `crowd` network of a file of weights."""
    lines = [line.split() for line in Path(path).read_text().splitlines()]
    rows = [line[1:] for line in lines if line[0] == "crowd"]
    sizes = [len(row) - 1 for row in rows if row[0] == "bias"]
    network = Network([[row[0] for row in rows].index("bias"), *sizes], np.random.default_rng(0))
    numbers = (float(number) for row in rows for number in row[1:])
    for part in network.parts:
        part.flat = np.fromiter(numbers, "f", part.size)
    return network


def train(rounds: int, rival: str | None) -> Iterator[tuple[Network, float]]:
    """After each round, the policy and its share of wins. Two processes average what they learn."""
    rng, seeds = Random("train crowd"), np.random.default_rng(0)
    learner = Learner(
        Network((len(NAMES), *LAYERS), seeds),
        Network((RANK_FACTS + len(KINDS), 64, 32), seeds),
        Network((RACE_FACTS + len(KINDS) + 1, 32), seeds),
    )
    past, fixed = [], {"rival": load(rival)} if rival else {}
    with ProcessPoolExecutor(1) as helper:
        for done in range(rounds):
            if done % 20 == 0:
                past.append(learner.policy)
            others = {name: rng.choice(past[len(past) // 3 :]) for name in ("past", "rival")}
            job = learner, others | fixed, 1 - done / rounds
            second = helper.submit(practise, *job, 2 * done + 1)
            (learner, share), (twin, twin_share) = practise(*job, 2 * done), second.result()
            for network, other in zip(learner, twin, strict=True):
                for part, same in zip(network.parts, other.parts, strict=True):
                    part += (same - part) / 2
            yield learner.policy, (share + twin_share) / 2
