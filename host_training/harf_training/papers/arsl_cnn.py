"""ArSL-CNN, of Alani and Cosma (2021)."""

import keras
from keras import layers

from harf_training.signs.fitting import Recipe, fit
from harf_training.signs.job import Job
from harf_training.signs.layers import FusedBatchNorm, recalibrate_batch_norms, softmax_head, standardiser
from harf_training.signs.preparation import prepare_pictures
from harf_training.signs.trained import Trained

SIDE = 64
_BLOCKS = (((32, 32), 0.1), ((64, 64), 0.1), ((128, 128), 0.3), ((256,), 0.3))


def build(classes: int, scaling: keras.Layer) -> keras.Model:
    picture = keras.Input((SIDE, SIDE, 1))
    maps = scaling(picture)
    for widths, dropout in _BLOCKS:
        for width in widths:
            maps = layers.Conv2D(width, 3, padding="same", activation="relu")(maps)
        maps = layers.Dropout(dropout)(layers.MaxPooling2D()(FusedBatchNorm()(maps)))
    features = layers.Dropout(0.5)(layers.Dense(512, activation="relu")(layers.Flatten()(maps)))
    return keras.Model(picture, softmax_head(classes)(features))


def train(job: Job) -> Trained:
    data = prepare_pictures(job, side=SIDE)
    recipe = Recipe(
        build=lambda: build(job.class_count, standardiser(data.training)),
        epochs=5,
        min_steps=300,
        batch_size=64,
        peak_rate=1e-3,
        smoothing=0.1,
    )
    model, history = fit(recipe, data.training, data.validation, job)
    recalibrate_batch_norms(model, data.training)
    return data.trained(model, history=history)
