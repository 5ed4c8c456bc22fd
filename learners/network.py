"""A small neural network in numpy, with its gradient and Adam. It knows nothing of reinforcement learning."""

from contextlib import AbstractContextManager
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, Self

from msgspec import Struct

from sim.arrays import Array, np
from sim.counts import Count
from sim.dice import Dice

HIDDEN = (64, 64)
BLOCK = 256
"""Rows. More at once would take fresh memory from the system each time, which is slower than the sums."""
Layers = list[tuple[Array, Array]]
"""The weights and the biases of each."""


class Scale(Struct):
    """The mean and the spread of all the rows that it has been shown, so that units do not matter."""

    mean: Array
    variance: Array
    spread: Array
    count: Count = 0

    @classmethod
    def plain(cls, width: int) -> Self:
        return cls(np.zeros(width, "f4"), np.zeros(width, "f8"), np.ones(width, "f4"))

    def notice(self, rows: Array) -> None:
        self.count += len(rows)
        share, shift = len(rows) / self.count, rows.mean(axis=0, dtype="f8") - self.mean
        self.mean = (self.mean + share * shift).astype("f4")
        self.variance = (1 - share) * (self.variance + share * shift**2) + share * rows.var(
            axis=0, dtype="f8"
        )
        spread, size = np.sqrt(self.variance), abs(self.mean)
        # A number that has never varied has only its size to go by, or nothing.
        self.spread = np.where(spread > 1e-6 * size, spread, np.where(size, size, 1)).astype("f4")

    def standard(self, rows: Any) -> Array:
        standard = np.array(rows, "f4")
        standard -= self.mean
        standard /= self.spread
        return standard


class Network(Struct, dict=True):
    """Fully connected, with tanh between the layers. Inside, all numbers are on a standard scale."""

    sizes: tuple[Count, ...]
    inputs: Scale
    outputs: Scale
    weights: Array
    """All of them in one row, so that Adam moves them in one go."""
    momentum: Array
    power: Array
    """Adam's fading sums of the gradient and of its square."""
    updates: Count = 0

    @classmethod
    def new(cls, inputs: int, outputs: int, dice: Dice) -> Self:
        """Its last layer starts at 0, so that at first it has no opinion."""
        sizes = (inputs, *HIDDEN, outputs)
        count = sum((fan_in + 1) * fan_out for fan_in, fan_out in pairwise(sizes))
        network = cls(sizes, Scale.plain(inputs), Scale.plain(1), *np.zeros((3, count), "f4"))
        for weights, _ in network.layers[:-1]:
            weights.flat[:] = (2 * dice.randoms(weights.size) - 1) * (3 / len(weights)) ** 0.5
        return network

    @cached_property
    def layers(self) -> Layers:
        return self._cut(self.weights)

    def __call__(self, inputs: Any) -> Array:
        """For one row or for many, in their own units."""
        standard = self.inputs.standard(inputs)
        if standard.ndim == 1:
            outputs = self.forward(standard)[-1]
        else:
            outputs = np.vstack(
                [self.forward(standard[at : at + BLOCK])[-1] for at in range(0, len(standard), BLOCK)]
            )
        outputs *= self.outputs.spread
        outputs += self.outputs.mean
        return outputs

    def forward(self, standard: Array) -> list[Array]:
        """What goes into each layer, and last what comes out."""
        passed = [standard]
        for weights, biases in self.layers:
            sums = passed[-1].dot(weights)
            sums += biases
            passed.append(np.tanh(sums, sums) if len(passed) < len(self.layers) else sums)
        return passed

    def gradient(self, passed: list[Array], slope: Array) -> Array:
        """Backpropagation: from a loss's slope in each row's outputs, its mean slope in each weight."""
        (gradient, parts), slope, ones = self._gradient, slope / len(slope), np.ones(len(slope), slope.dtype)
        for layer in reversed(range(len(parts))):
            passed[layer].T.dot(slope, parts[layer][0])
            ones.dot(slope, parts[layer][1])
            if layer:
                slope = slope.dot(self.layers[layer][0].T)
                slope *= 1 - passed[layer] * passed[layer]  # the slope of tanh
        return gradient

    def descend(self, passed: list[Array], slope: Array, rate: float) -> None:
        """One step down that gradient by Adam (Kingma and Ba, 2015), with its usual constants."""
        gradient = self.gradient(passed, slope)
        self.updates += 1
        self.momentum *= 0.9
        self.momentum += gradient
        self.power *= 0.999
        self.power += gradient * gradient
        to_means = 0.1 / (1 - 0.9**self.updates) / (0.001 / (1 - 0.999**self.updates)) ** 0.5
        self.weights -= rate * to_means * self.momentum / (np.sqrt(self.power) + 1e-7)

    def fit(self, standard: Array, targets: Array, rate: float, chosen: Array | None = None) -> None:
        """One step down the loss ½ (output − target)², of all outputs or of the chosen ones."""
        passed = self.forward(standard)
        errors = passed[-1] - targets
        self.descend(passed, errors if chosen is None else errors * chosen, rate)

    @cached_property
    def _gradient(self) -> tuple[Array, Layers]:
        row = np.zeros_like(self.weights)
        return row, self._cut(row)

    def _cut(self, row: Array) -> Layers:
        layers = []
        for fan_in, fan_out in pairwise(self.sizes):
            weights, biases, row = np.split(row, [fan_in * fan_out, (fan_in + 1) * fan_out])
            layers.append((weights.reshape(fan_in, fan_out), biases))
        return layers


def one_thread() -> AbstractContextManager[object]:
    """On arrays this small, more threads are slower, and they fight those of other runs."""
    limited: AbstractContextManager[object] = _threads().limit(limits=1, user_api="blas")
    return limited


@cache
def _threads() -> Any:
    from threadpoolctl import ThreadpoolController

    np.zeros(0)  # loads numpy, since only what is loaded by now can be limited
    return ThreadpoolController()
