"""A small network that learns by Adam, and the step that improves a policy (PPO)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]
Grid = NDArray[Any]
CLIP = 0.2


class Network:
    """Maps each row of features to one number."""

    def __init__(self, sizes: Sequence[int], rng: np.random.Generator) -> None:
        """The sizes are of the features, then of each layer."""
        self.layers = [
            (rng.normal(0, size**-0.5, (size, units)).astype("f"), np.zeros(units, "f"))
            for size, units in pairwise(sizes)
        ]
        self.output = rng.normal(0, 0.05, sizes[-1]).astype("f")
        self._moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self.parts]
        self._steps = 0

    @property
    def parts(self) -> list[Array]:
        return [*(part for layer in self.layers for part in layer), self.output]

    def __call__(self, rows: Array) -> Array:
        scores: Array = self.levels(rows)[-1] @ self.output
        return scores

    def levels(self, rows: Array) -> list[Array]:
        """The rows, then what each layer makes of them."""
        levels = [rows]
        for weights, bias in self.layers:
            level = levels[-1] @ weights
            level += bias
            levels.append(np.maximum(level, 0, out=level))
        return levels

    def fit(self, rows: Array, targets: Array, rate: float) -> None:
        """Take one step towards predicting the targets."""
        levels = self.levels(rows)
        self._climb(levels, (targets - levels[-1] @ self.output) / len(targets), rate)

    def improve(self, made: Choices, advantage: Grid, rate: float, curiosity: float) -> None:
        """Take one clipped step towards the choices that did better than expected."""
        sizes, levels = made.sizes, self.levels(made.rows)
        starts = np.cumsum(sizes) - sizes
        chances, picked = softmax(levels[-1] @ self.output, sizes), starts + made.picked
        advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
        ratio = chances[picked] / made.chance
        pull = np.where(np.sign(advantage) * (ratio - 1) > CLIP, 0, advantage * ratio)
        slope = -chances * np.repeat(pull, sizes)
        slope[picked] += pull
        logs = np.log(chances + 1e-12)
        mean_log = np.repeat(np.add.reduceat(chances * logs, starts), sizes)
        slope -= curiosity * chances * (logs - mean_log)
        self._climb(levels, (slope / len(sizes)).astype("f"), rate)

    def lines(self, features: Sequence[str]) -> Iterator[tuple[str, Array]]:
        """The named rows of weights, as `hard` reads them."""
        for weights, bias in self.layers:
            yield from zip(features, weights, strict=True)
            yield "bias", bias
            features = [f"unit_{unit}" for unit in range(len(bias))]
        yield "output", self.output

    def _climb(self, levels: list[Array], slope: Array, rate: float) -> None:
        """Take one step uphill, given the goal's slope at each output."""
        slopes, back = [slope @ levels[-1]], slope[:, None] * self.output
        for layer in reversed(range(len(self.layers))):
            back *= levels[layer + 1] > 0
            slopes[:0] = levels[layer].T @ back, back.sum(0)
            if layer:
                back = back @ self.layers[layer][0].T
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for part, grad, (mean, square) in zip(self.parts, slopes, self._moments, strict=True):
            mean += 0.1 * (grad - mean)
            square += 0.001 * (grad * grad - square)
            part += rate * mean / (np.sqrt(square) + 1e-8)


class Choices(NamedTuple):
    """The rows of many choices; and for each, how many, which was picked, and at what chance."""

    rows: Array
    sizes: Grid
    picked: Grid
    chance: Grid


def softmax(scores: Array, sizes: Grid) -> Array:
    """The chance of each row, within groups of these sizes."""
    starts = np.cumsum(sizes) - sizes
    weights = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    chances: Array = weights / np.repeat(np.add.reduceat(weights, starts), sizes)
    return chances
