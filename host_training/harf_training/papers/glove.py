"""The four 30-15-30 networks of Maraqa and others (2012).

A still sign is shown to a recurrent network for a few steps. They are unrolled, so the graph has no state.
"""

from collections.abc import Callable
from typing import Any

import keras
import numpy as np
from keras import layers

from harf.core.arrays import Floats
from harf_training.papers.glove_colours import sample_colours
from harf_training.signs.fitting import Recipe, fit
from harf_training.signs.job import Job
from harf_training.signs.preparation import prepare
from harf_training.signs.trained import Trained

FEATURES = 30
HIDDEN = 15
STEPS = 4

Wiring = Callable[[Any, int], Any]
"""From the hidden units' input from the features, and the number of classes, to the outputs' scores."""


def feedforward(net_input: Any, classes: int) -> Any:
    return layers.Dense(classes)(_tanh(net_input))


def elman(net_input: Any, classes: int) -> Any:
    """The hidden units see their own last state."""
    hidden, hidden_to_hidden = _tanh(net_input), _link(HIDDEN)
    for _ in range(STEPS - 1):
        hidden = _tanh(net_input + hidden_to_hidden(hidden))
    return layers.Dense(classes)(hidden)


def jordan(net_input: Any, classes: int) -> Any:
    """Context units take the last output and each other's last state, and the hidden units see them."""
    hidden_to_output, context_to_hidden, context_to_context = (
        layers.Dense(classes),
        _link(HIDDEN),
        _link(classes),
    )
    scores, context = hidden_to_output(_tanh(net_input)), None
    for _ in range(STEPS - 1):
        output = layers.Softmax()(scores)
        context = output if context is None else output + context_to_context(context)
        scores = hidden_to_output(_tanh(net_input + context_to_hidden(context)))
    return scores


def recurrent(net_input: Any, classes: int) -> Any:
    """Every hidden and output unit sees the last state of every other."""
    hidden_to_output, all_to_hidden, all_to_output = layers.Dense(classes), _link(HIDDEN), _link(classes)
    hidden = _tanh(net_input)
    scores = hidden_to_output(hidden)
    for _ in range(STEPS - 1):
        state = layers.Concatenate()([hidden, layers.Softmax()(scores)])
        hidden = _tanh(net_input + all_to_hidden(state))
        scores = hidden_to_output(hidden) + all_to_output(state)
    return scores


def _link(units: int) -> keras.Layer:
    return layers.Dense(units, use_bias=False, kernel_initializer=keras.initializers.RandomNormal(0, 0.05))


def _tanh(net_input: Any) -> Any:
    return layers.Activation("tanh")(net_input)


def build(wiring: Wiring, classes: int) -> keras.Model:
    features = keras.Input((FEATURES,))
    return keras.Model(features, layers.Softmax()(wiring(layers.Dense(HIDDEN)(features), classes)))


def mirror_some(features: Floats, generator: np.random.Generator) -> Floats:
    """Half of the rows become the other hand's: the lengths stay, and an angle a becomes pi - a."""
    lengths, angles = np.split(features, 2, axis=1)
    mirrored = np.where(angles < 0, -1, 1).astype(np.float32) - angles
    return np.hstack([lengths, np.where(generator.random((len(features), 1)) < 0.5, mirrored, angles)])


def _trainer(wiring: Wiring) -> Callable[[Job], Trained]:
    def train(job: Job) -> Trained:
        photo = job.settings.glove
        data = prepare(job, {"kind": "glove", "colours": sample_colours(photo).to_json() if photo else None})
        recipe = Recipe(
            build=lambda: build(wiring, job.class_count),
            epochs=20,
            min_steps=6000,
            batch_size=128,
            peak_rate=0.02,
            optimiser=lambda rate: keras.optimizers.AdamW(rate, weight_decay=0.02),
            augment=mirror_some,
            mixed_precision=False,
        )
        model, history = fit(recipe, data.training, data.validation, job)
        return data.trained(model, history=history)

    return train


train_feedforward = _trainer(feedforward)
train_elman = _trainer(elman)
train_jordan = _trainer(jordan)
train_recurrent = _trainer(recurrent)
