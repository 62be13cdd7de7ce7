"""Keras pieces that the picture networks share."""

from typing import Any

import keras
import numpy as np
import tensorflow as tf

from harf_training.data.examples import Examples, batches

_CALIBRATION_EXAMPLES = 1024


# Saved models name this layer "harf>FusedBatchNorm". Its module may move, but that name must stay.
@keras.saving.register_keras_serializable("harf")
class FusedBatchNorm(keras.layers.BatchNormalization):
    """Batch normalisation that trains in one kernel, where Keras makes a dozen passes over each map."""

    def __init__(self, momentum: float = 0.9, **options: Any) -> None:
        super().__init__(momentum=momentum, **options)

    def call(self, inputs: Any, training: bool | None = None, mask: Any = None) -> Any:
        if not training:
            return super().call(inputs, training=False)
        outputs, *moments = tf.compat.v1.nn.fused_batch_norm(
            inputs, self.gamma.value, self.beta.value, epsilon=self.epsilon
        )
        for moving, moment in zip((self.moving_mean, self.moving_variance), moments, strict=True):
            moving.assign(moving.value * self.momentum + moment * (1 - self.momentum))
        return outputs


def recalibrate_batch_norms(model: keras.Model, training: Examples) -> None:
    """Measures each batch norm's inputs as the device will see them. Dropout inflates them in training."""
    inputs = training.sample(_CALIBRATION_EXAMPLES).inputs
    for layer in model.layers:
        if isinstance(layer, FusedBatchNorm):
            probe = keras.Model(model.input, keras.ops.moments(layer.input, axes=[1, 2]))
            parts = [probe.predict_on_batch(batch) for batch in batches(inputs)]
            means, variances = np.concatenate(parts, axis=1)
            layer.moving_mean.assign(means.mean(axis=0))
            layer.moving_variance.assign(variances.mean(axis=0) + means.var(axis=0))


def standardiser(training: Examples) -> keras.Layer:
    """Takes pixels to zero mean and unit variance, to the nearest grey level."""
    counts = sum(np.bincount(batch.ravel(), minlength=256) for batch in batches(training.inputs))
    mean = round(np.average(np.arange(256), weights=counts))
    spread = max(round(np.average((np.arange(256) - mean) ** 2, weights=counts) ** 0.5), 1)
    return keras.layers.Rescaling(1 / spread, -mean / spread)


def softmax_head(classes: int) -> keras.Layer:
    # Half precision would round small probabilities to nothing, and with them their gradients.
    return keras.layers.Dense(classes, activation="softmax", dtype="float32")
