"""The hard level: a small network scores each ask. `benchmarks.train` learns its weights."""

import os
from collections.abc import Sequence
from functools import cache
from math import dist, hypot
from operator import add, mul
from typing import NamedTuple

from ..moves import Ask
from ..views import TableView
from .crowd import CROWD_FEATURES, describe_crowd
from .features import FEATURES, describe
from .odds import Odds

WEIGHTS = os.path.join(os.path.dirname(__file__), "weights.tsv")
SHALLOW = 15  # with two players dealt this many cards each, the pond is small


class Network(NamedTuple):
    """Layers of units, each its weights and its bias plus half their squared length."""

    layers: list[list[tuple[tuple[float, ...], float]]]
    output: list[float]
    sees_crowd: bool

    def score(self, row: Sequence[float]) -> float:
        point = tuple(map(float, row))
        for units in self.layers:
            # w·x = (|w|² + |x|² - |w-x|²) / 2, and `dist` is several times faster than a sum here.
            half = hypot(*point) ** 2 / 2
            levels = [offset + half - (d := dist(w, point)) * d / 2 for w, offset in units]
            point = tuple([level if level > 0 else 0.0 for level in levels])
        total: float = sum(map(mul, point, self.output, strict=True))
        return round(total, 9)  # equal asks stay equal on every machine


def network_name(table: TableView) -> str:
    """Each kind of game has its own network, since good play in one loses another."""
    if table.rules.winner == "first-out":
        return "shed"
    if len(table.hand_sizes) > 2:
        return "crowd"
    return "shallow" if table.rules.hand_size(2) >= SHALLOW else "heads_up"


def inputs(odds: Odds, sees_crowd: bool) -> tuple[list[Ask], list[tuple[float, ...]]]:
    """The asks worth weighing, and the numbers that a network is given for each."""
    asks, rows = describe(odds)
    if sees_crowd and len(asks) > 1:
        rows = list(map(add, rows, describe_crowd(odds, asks), strict=True))
    return asks, rows


def scores(odds: Odds, weights: str = WEIGHTS) -> dict[Ask, float]:
    """The score of each ask worth weighing. Only the gaps between them mean anything."""
    network = networks(weights)[network_name(odds.view.table)]
    asks, rows = inputs(odds, network.sees_crowd)
    if len(asks) == 1:
        return {asks[0]: 0.0}
    return dict(zip(asks, map(network.score, rows), strict=True))


def best_ask(odds: Odds, weights: str = WEIGHTS) -> Ask:
    scored = scores(odds, weights)
    return max(scored, key=scored.__getitem__)


@cache
def networks(path: str) -> dict[str, Network]:
    """Each line is a network, an input, and its weight in every unit. A bias ends a layer."""
    lines: dict[str, list[tuple[str, list[float]]]] = {}
    with open(path, encoding="ascii") as file:
        for network, name, *weights in map(str.split, file):
            lines.setdefault(network, []).append((name, list(map(float, weights))))
    return {network: _network(rows) for network, rows in lines.items()}


def _network(lines: list[tuple[str, list[float]]]) -> Network:
    names = tuple(name for name, _ in lines)
    features = names[: names.index("bias")]
    if features not in (FEATURES, FEATURES + CROWD_FEATURES):
        raise ValueError("The weights were learned for other features")
    layers = []
    inputs: list[list[float]] = []
    for name, row in lines[:-1]:
        if name == "bias":
            units = zip(zip(*inputs, strict=True), row, strict=True)
            layers.append([(weights, bias + hypot(*weights) ** 2 / 2) for weights, bias in units])
            inputs.clear()
        else:
            inputs.append(row)
    return Network(layers, lines[-1][1], features != FEATURES)
