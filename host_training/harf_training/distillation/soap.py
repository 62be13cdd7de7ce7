"""SOAP (Vyas and others 2024, arXiv 2409.11321): Adam along the principal axes of each matrix's gradients.

These networks have no normalisation, so a layer's inputs are correlated and plain Adam crawls.
"""

from typing import Any

import keras
import numpy as np
from keras import ops

_MOMENTUM, _POWER_MEMORY, _SPREAD_MEMORY = 0.9, 0.99, 0.99
_MOST_ROWS = 128  # turning more outputs than these costs more time than it saves


class Soap(keras.optimizers.Optimizer):
    """Every variable is a matrix of outputs by inputs. Nothing moves before the first `turn`."""

    def build(self, variables: list[Any]) -> None:
        super().build(variables)
        self._first_turn = self.add_variable((), "zeros")
        self._means, self._powers = (
            [self.add_variable_from_reference(variable, name) for variable in variables]
            for name in ("mean", "power")
        )
        self._spreads, self._axes = (
            [
                [self.add_variable((size, size), start) for size in _turned_sizes(variable.shape)]
                for variable in variables
            ]
            for start in ("zeros", "identity")
        )

    def update_step(self, gradient: Any, variable: Any, learning_rate: Any) -> None:
        index = self._get_variable_index(variable)
        axes, mean, power = self._axes[index], self._means[index], self._powers[index]
        for spread, rows in zip(self._spreads[index], (gradient, ops.transpose(gradient)), strict=False):
            self.assign(spread, _SPREAD_MEMORY * spread + ops.transpose(rows) @ rows)
        turned = _turned(gradient, axes) * ops.sign(self._first_turn)
        new_mean = _MOMENTUM * mean + (1 - _MOMENTUM) * turned
        new_power = _POWER_MEMORY * power + (1 - _POWER_MEMORY) * ops.square(turned)
        self.assign(mean, new_mean)
        self.assign(power, new_power)
        filled = 1 - ops.power(_POWER_MEMORY, ops.cast(self.iterations + 1, "float32") - self._first_turn)
        direction = new_mean / (ops.sqrt(new_power / filled) + 1e-10)
        self.assign_sub(variable, learning_rate * _turned(direction, [ops.transpose(a) for a in axes]))

    def turn(self) -> None:
        """Finds the axes anew; call it every few dozen steps. They keep their order, and so their power."""
        self._first_turn.assign(float(self._first_turn.numpy() or self.iterations.numpy()))
        for spreads, axes, mean in zip(self._spreads, self._axes, self._means, strict=True):
            changes = []
            for spread, old in zip(spreads, axes, strict=True):
                new = np.linalg.eigh(spread.numpy())[1]
                changes.append(old.numpy().T @ new)
                old.assign(new)
            mean.assign(_turned(mean, changes))


def _turned_sizes(shape: tuple[int, int]) -> list[int]:
    rows, columns = shape
    return [columns, rows] if rows <= _MOST_ROWS else [columns]


def _turned(matrix: Any, axes: list[Any]) -> Any:
    matrix = ops.matmul(matrix, axes[0])
    return ops.matmul(ops.transpose(axes[1]), matrix) if axes[1:] else matrix
