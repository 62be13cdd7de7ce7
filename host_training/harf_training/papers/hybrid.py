"""The optimised hybrid of Mahmoud, Ziedan and Zamel (2024): a CNN, four classical heads on its features,
and a weight for each of the five on each class.

The forest, the neighbours and the tree are no tensor operations. Each is distilled into one dense layer.
"""

import functools
from typing import Any

import keras
import numpy as np
from keras import layers
from scipy.special import softmax
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import Ridge
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from harf.core.arrays import Floats
from harf.core.errors import InputError
from harf.core.progress import busy
from harf_training.data.augmentation import random_affine
from harf_training.data.examples import Examples
from harf_training.evaluation.scores import score_outputs
from harf_training.papers.weight_search import combine, search
from harf_training.signs.fitting import Recipe, fit
from harf_training.signs.job import Job
from harf_training.signs.layers import softmax_head, standardiser
from harf_training.signs.linear import dense, inverse_temperature, svm_weights
from harf_training.signs.preparation import Prepared, prepare_pictures
from harf_training.signs.trained import Trained, predict

SIDE = 64
HEADS = ("cnn", "svm", "forest", "neighbours", "tree")
MAX_HEAD_EXAMPLES = 40_000
MAX_SEARCH_EXAMPLES = 10_000
_TREE_EXAMPLES = 4000  # drawn for each tree of the forest


def build(classes: int, scaling: keras.Layer) -> keras.Model:
    picture = keras.Input((SIDE, SIDE, 1))
    maps = scaling(picture)
    for width in (32, 64, 128, 128):
        maps = layers.MaxPooling2D()(layers.Conv2D(width, 3, activation="relu")(maps))
    wide = layers.Dropout(0.25)(layers.Dense(1024, activation="relu")(layers.Flatten()(maps)))
    features = layers.Dense(512, activation="relu", name="features")(wide)
    return keras.Model(picture, softmax_head(classes)(layers.Dropout(0.25)(features)))


def train(job: Job) -> Trained:
    data = prepare_pictures(job, side=SIDE)
    if not data.validation:
        raise InputError(
            "hybrid weighs its heads on the validation part, which is empty; use --split random."
        )
    recipe = Recipe(
        build=lambda: build(job.class_count, standardiser(data.training)),
        epochs=15,
        min_steps=600,
        batch_size=64,
        peak_rate=1.5e-3,
        smoothing=0.1,
        augment=functools.partial(random_affine, strength=0.4),
    )
    cnn, history = fit(recipe, data.training, data.validation, job)
    validation = data.validation.sample(MAX_SEARCH_EXAMPLES)
    with busy("fitting the classical heads"):
        heads = _Heads(cnn, data.training.sample(MAX_HEAD_EXAMPLES), validation, job.settings.seed)
        votes = heads.votes(validation)
    weights, searched = search(votes, validation.targets, job.settings)
    with busy("distilling the heads"):
        model = heads.distilled(weights * inverse_temperature(combine(weights, votes), validation.targets))
        details = {"search": searched, "accuracy_before_distilling": _accuracies(heads, weights, data)}
    return data.trained(model, history=history, details=details)


class _Heads:
    def __init__(self, cnn: keras.Model, training: Examples, validation: Examples, seed: int) -> None:
        self._cnn, self._classes = cnn, cnn.output_shape[-1]
        self._body = keras.Model(cnn.input, cnn.get_layer("features").output)
        self._softmax = cnn.layers[-1].get_weights()
        features = predict(self._body, training.inputs)
        svm = LinearSVC(C=0.1, dual=True, tol=0.01, random_state=seed).fit(features, training.targets)
        weights, biases = svm_weights(svm)
        factor = inverse_temperature(
            predict(self._body, validation.inputs) @ weights + biases, validation.targets
        )
        self._svm = factor * weights, factor * biases
        forest = RandomForestClassifier(
            max_samples=min(_TREE_EXAMPLES, len(training)), n_jobs=-1, random_state=seed
        )
        tree = DecisionTreeClassifier(max_features=0.25, random_state=seed)
        self._classical = [h.fit(features, training.targets) for h in (forest, KNeighborsClassifier(3), tree)]
        self._distillation_inputs = features[:: -(-len(features) // MAX_SEARCH_EXAMPLES)]

    def votes(self, examples: Examples) -> Floats:
        """Examples by heads by classes."""
        features = predict(self._body, examples.inputs)
        linear = [
            softmax(features @ weights + biases, axis=1) for weights, biases in (self._softmax, self._svm)
        ]
        classical = [head.predict_proba(features) for head in self._classical]
        return np.stack([*linear, *classical], axis=1).astype(np.float32)

    def distilled(self, weights: Floats) -> keras.Model:
        features = self._body.output
        votes: list[Any] = [dense(features, w, b, "softmax") for w, b in (self._softmax, self._svm)]
        for head in self._classical:
            student = Ridge().fit(self._distillation_inputs, head.predict_proba(self._distillation_inputs))
            votes.append(layers.ReLU(max_value=1)(dense(features, student.coef_.T, student.intercept_)))
        diagonals = np.vstack([np.diag(row) for row in weights])
        outputs = dense(layers.Concatenate()(votes), diagonals, np.zeros(self._classes), "softmax")
        return keras.Model(self._cnn.input, outputs)


def _accuracies(heads: _Heads, weights: Floats, data: Prepared) -> dict[str, float]:
    """On the test part, of each real head and of their weighted sum."""
    test, signs = data.test, data.job.vocabulary.signs
    if not test:
        return {}
    chunks = np.array_split(np.arange(len(test)), -(-len(test) // MAX_SEARCH_EXAMPLES))
    votes = np.concatenate([heads.votes(test.select(rows)) for rows in chunks])
    outputs = dict(zip(HEADS, votes.transpose(1, 0, 2), strict=True))
    outputs["ensemble"] = softmax(combine(weights, votes), axis=1)
    return {
        name: score_outputs(probabilities[:, : len(signs)], test.targets, test.missed, signs).accuracy
        for name, probabilities in outputs.items()
    }
