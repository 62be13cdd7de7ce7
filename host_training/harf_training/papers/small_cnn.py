"""The three-convolution CNN of Myagila and Kilavo (2021). The paper gives no widths."""

import keras
from keras import layers

from harf_training.signs.fitting import Recipe, fit
from harf_training.signs.job import Job
from harf_training.signs.layers import softmax_head, standardiser
from harf_training.signs.preparation import prepare_pictures
from harf_training.signs.trained import Trained

SIDE = 256


def build(classes: int, scaling: keras.Layer) -> keras.Model:
    picture = keras.Input((SIDE, SIDE, 1))
    maps = scaling(picture)
    for width, kernel, stride in ((16, 5, 2), (32, 3, 2), (64, 3, 1)):
        maps = layers.Conv2D(width, kernel, stride, padding="same", activation="relu")(maps)
        maps = layers.MaxPooling2D()(maps)
    features = layers.Dropout(0.3)(layers.Dense(128, activation="relu")(layers.Flatten()(maps)))
    return keras.Model(picture, softmax_head(classes)(features))


def train(job: Job) -> Trained:
    data = prepare_pictures(job, side=SIDE, segment=True)
    recipe = Recipe(
        build=lambda: build(job.class_count, standardiser(data.training)),
        epochs=15,
        min_steps=300,
        batch_size=32,
        peak_rate=2e-3,
        smoothing=0.1,
        patience=4,
    )
    model, history = fit(recipe, data.training, data.validation, job)
    return data.trained(model, history=history)
