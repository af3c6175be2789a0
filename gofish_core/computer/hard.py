"""The hard level: a one-layer network scores each ask. `benchmarks.train` learns its weights."""

import os
from functools import cache
from math import dist, hypot

from ..moves import Ask
from ..views import TableView
from .features import FEATURES, describe
from .odds import Odds

WEIGHTS = os.path.join(os.path.dirname(__file__), "weights.tsv")
SHALLOW = 15  # cards each, from which two players leave only a shallow pond


def network_name(table: TableView) -> str:
    """Each kind of game has its own network, since good play in one loses another."""
    if table.rules.winner == "first-out":
        return "shed"
    if len(table.hand_sizes) > 2:
        return "crowd"
    return "shallow" if table.rules.hand_size(2) >= SHALLOW else "duel"


def best_ask(odds: Odds) -> Ask:
    asks, rows = describe(odds)
    if len(asks) == 1:
        return asks[0]
    units = _networks()[network_name(odds.view.table)]
    scores = []
    for row in rows:
        # w·x = (|w|² + |x|² - |w-x|²) / 2, and `dist` is several times faster than a sum here.
        point = tuple(map(float, row))
        length, score = hypot(*point) ** 2, 0.0
        for weights, offset, output in units:
            level = offset + length - dist(weights, point) ** 2
            if level > 0:
                score += output * level
        scores.append(round(score, 9))  # equal asks stay equal on every machine
    return asks[scores.index(max(scores))]


@cache
def _networks() -> dict[str, list[tuple[tuple[float, ...], float, float]]]:
    """Each line of the file is a network's name, a feature, and its weight in every unit."""
    columns: dict[str, dict[str, list[float]]] = {}
    with open(WEIGHTS, encoding="ascii") as file:
        for network, feature, *weights in map(str.split, file):
            columns.setdefault(network, {})[feature] = list(map(float, weights))
    return {
        network: [
            (weights, hypot(*weights) ** 2 + 2 * bias, output)
            for weights, bias, output in zip(
                zip(*(rows[feature] for feature in FEATURES), strict=True),
                rows["bias"],
                rows["output"],
                strict=True,
            )
        ]
        for network, rows in columns.items()
    }
