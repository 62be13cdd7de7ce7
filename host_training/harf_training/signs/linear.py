"""Classical models as dense layers, so that no pickle has to reach the device."""

from typing import Any

import keras
import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from harf.core.arrays import Floats

_FACTOR_BOUNDS = (0.2, 30.0)
_SMOOTHING = 0.01


def dense(inputs: Any, weights: Floats, biases: Floats, activation: Any = None) -> Any:
    """`weights` is inputs by outputs."""
    layer = keras.layers.Dense(len(biases), activation=activation)
    outputs = layer(inputs)
    layer.set_weights([weights, biases])
    return outputs


def svm_weights(svm: Any) -> tuple[Floats, Floats]:
    """A fitted one-against-the-rest linear SVM, with a column for each class even where there are two."""
    weights, biases = svm.coef_.T, svm.intercept_
    if len(biases) == 1:
        return np.hstack([-weights, weights]), np.hstack([-biases, biases])
    return weights, biases


def inverse_temperature(scores: Floats, targets: Floats) -> float:
    """The factor that makes the softmax of `scores` a probability. It changes no best guess."""

    def loss(factor: float) -> float:
        logs = log_softmax(scores * factor, axis=1)
        # Without smoothing, examples that are all read correctly would ask for an infinite factor.
        return -(1 - _SMOOTHING) * logs[np.arange(len(targets)), targets].mean() - _SMOOTHING * logs.mean()

    return float(minimize_scalar(loss, bounds=_FACTOR_BOUNDS, method="bounded").x)
