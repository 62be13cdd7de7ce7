"""The graph: a dense network on the hand's shape, plus a linear model on the landmark network's embedding."""

import warnings

import keras
import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression

from harf.core.arrays import Floats
from harf.recognition.signs.landmarks import EMBEDDING_SIZE, INPUT_SIZE, MIRROR_SIGNS, SHAPE_SIZE
from harf_training.data.examples import Examples

_WIDTHS = (256, 256, 256)
_EMBEDDING_WEIGHT = 0.35  # the embedding carries over to new people and rooms less well than shape does


def shape_network(classes: int) -> keras.Model:
    features = values = keras.Input((SHAPE_SIZE,))
    for width in _WIDTHS:
        values = keras.layers.Dense(width, use_bias=False)(values)
        values = keras.layers.BatchNormalization(momentum=0.9)(values)
        values = keras.layers.Dropout(0.1)(keras.layers.ReLU()(values))
    return keras.Model(features, keras.layers.Softmax()(keras.layers.Dense(classes)(values)))


def fit_embedding_weights(pictured: Examples, signs: int) -> Floats:
    """Weights from the embedding and its flag to each sign's logit; zeros unless every sign has pictures."""
    of_signs = pictured.select(np.flatnonzero((pictured.targets < signs) & (pictured.inputs[:][:, -1] > 0)))
    if len(set(of_signs.targets.tolist())) < signs:
        return np.zeros((EMBEDDING_SIZE + 1, signs), np.float32)
    embeddings = of_signs.inputs[:][:, SHAPE_SIZE:-1]
    mean, spread = embeddings.mean(axis=0), embeddings.std(axis=0) + 0.02
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # stopping early does this model no harm
        linear = LogisticRegression(C=0.01, class_weight="balanced").fit(
            (embeddings - mean) / spread, of_signs.targets
        )
    weights = np.vstack(
        [linear.coef_.T / spread[:, None], linear.intercept_ - linear.coef_ @ (mean / spread)]
    )
    return _EMBEDDING_WEIGHT * (np.hstack([-weights, weights]) / 2 if signs == 2 else weights)


def join(shape: keras.Model, embedding_weights: Floats) -> keras.Model:
    """Shape alone says whether there is a sign; shape and embedding together say which."""
    ops, inputs = keras.ops, keras.Input((INPUT_SIZE,))
    features = inputs[:, :SHAPE_SIZE]
    # The mean over the shape and its mirror image makes left and right hands equal.
    mirrored = keras.layers.Rescaling(MIRROR_SIGNS.tolist())(features)
    both = keras.Model(shape.input, shape.layers[-1].input)(ops.concatenate([features, mirrored], axis=0))
    logits = ops.mean(ops.reshape(both, (2, -1, both.shape[-1])), axis=0)
    embedding_logits = keras.layers.Dense(embedding_weights.shape[1], use_bias=False)
    which = ops.softmax(logits[:, :-1] + embedding_logits(inputs[:, SHAPE_SIZE:]))
    embedding_logits.set_weights([embedding_weights])
    return keras.Model(inputs, which * (1 - ops.softmax(logits)[:, -1:]))
