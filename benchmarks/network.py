"""A one-layer network that learns by Adam, for training."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]


class Network:
    """Maps each row of features to one number."""

    def __init__(self, inputs: int, units: int, rng: np.random.Generator) -> None:
        self.weights = rng.normal(0, inputs**-0.5, (inputs, units)).astype(np.float32)
        self.bias = np.zeros(units, np.float32)
        self.output = rng.normal(0, 0.05, units).astype(np.float32)
        self._parts = (self.weights, self.bias, self.output)
        self._moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self._parts]
        self._steps = 0

    def __call__(self, rows: Array) -> Array:
        self._rows = rows
        self._levels = np.maximum(rows @ self.weights + self.bias, 0)
        scores: Array = self._levels @ self.output
        return scores

    def climb(self, slope: Array, rate: float) -> None:
        """Take one step uphill, given the goal's slope at each output of the last call."""
        back = (self._levels > 0) * slope[:, None] * self.output
        slopes = (self._rows.T @ back, back.sum(0), slope @ self._levels)
        self._steps += 1
        rate *= (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for part, grad, (mean, square) in zip(self._parts, slopes, self._moments, strict=True):
            mean += 0.1 * (grad - mean)
            square += 0.001 * (grad * grad - square)
            part += rate * mean / (np.sqrt(square) + 1e-8)
