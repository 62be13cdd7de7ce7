"""Harf's own picture model: a small residual network that is taught to ignore place, size, light and hand."""

import functools
import itertools
from typing import Any

import keras
import numpy as np
from keras import layers, ops

from harf.core.arrays import Floats
from harf_training.data.augmentation import random_affine, random_gamma
from harf_training.data.copies import are_near_copies
from harf_training.data.examples import Examples, each_row
from harf_training.signs.fitting import Recipe, fit
from harf_training.signs.job import Job
from harf_training.signs.layers import FusedBatchNorm, softmax_head
from harf_training.signs.preparation import prepare_pictures
from harf_training.signs.trained import Trained

SIDE = 64
_STEM_WIDTH = 16
_STAGE_WIDTHS = (48, 96, 160)
_BURST_DISCOUNT = 0.5


class ConvolutionMuon(keras.optimizers.Muon):
    """Keras's Muon takes only matrices; this one takes convolution kernels, flattened, and nothing else."""

    def _should_use_adamw(self, variable: Any) -> bool:
        return len(variable.shape) != 4 or variable.shape[2] == 1

    def zeropower_via_newtonschulz5(self, x: Any, steps: int) -> Any:
        return super().zeropower_via_newtonschulz5(ops.reshape(x, (-1, x.shape[-1])), steps)

    def assign_sub(self, variable: Any, value: Any) -> None:
        super().assign_sub(variable, ops.reshape(value, variable.shape))


def build(classes: int) -> keras.Model:
    picture = keras.Input((SIDE, SIDE, 1))
    maps = _convolve(layers.Rescaling(1 / 64, -2)(picture), _STEM_WIDTH, kernel=5, stride=2)
    for width in _STAGE_WIDTHS:
        maps = _convolve(maps, width, stride=2)
        maps = layers.Add()([maps, _convolve(_convolve(maps, width), width)])
    return keras.Model(picture, softmax_head(classes)(layers.GlobalAveragePooling2D()(maps)))


def train(job: Job) -> Trained:
    data = prepare_pictures(job, side=SIDE, stretch=True)
    recipe = Recipe(
        build=lambda: build(job.class_count),
        epochs=24,
        min_steps=500,
        batch_size=128,
        peak_rate=6e-3,
        optimiser=lambda rate: ConvolutionMuon(rate, weight_decay=0.1, momentum=0.9, ns_steps=4),
        smoothing=0.1,
        augment=functools.partial(_augment, strength=0.8),
        last_augment=functools.partial(_augment, strength=0.3),
        chances=_burst_chances(data.training),
    )
    model, history = fit(recipe, data.training, data.validation, job)
    return data.trained(model, history=history)


def _convolve(maps: Any, width: int, *, kernel: int = 3, stride: int = 1) -> Any:
    maps = layers.Conv2D(width, kernel, stride, padding="same", use_bias=False)(maps)
    return layers.ReLU()(FusedBatchNorm()(maps))


def _augment(pictures: Floats, generator: np.random.Generator, *, strength: float) -> Floats:
    return random_gamma(
        random_affine(pictures, generator, strength=strength, mirror=True), generator, strength=strength
    )


def _burst_chances(training: Examples) -> Floats:
    """Fifty frames of one hold teach little more than a few, so each is drawn less often."""
    changes = [not are_near_copies(*pair) for pair in itertools.pairwise(each_row(training.inputs))]
    bursts = np.cumsum([0, *changes])
    weights = np.bincount(bursts)[bursts] ** -_BURST_DISCOUNT
    return weights / weights.sum()
