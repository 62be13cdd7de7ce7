"""A small dense network on the hand's shape, with a class for "no sign"."""

import logging
from collections.abc import Iterable, Sequence
from functools import cache

import keras
import numpy as np

from edge.arrays import Floats
from edge.bundle import open_bundle
from edge.classifying.landmarks import MIRROR_SIGNS, shape_features
from edge.errors import InputError
from edge.runtimes import open_runtime
from edge.tracking.stills import StillFinder
from host_training.data.sources import Source
from host_training.examples import Examples
from host_training.fitting import Recipe, fit
from host_training.job import Job
from host_training.landmarks.hands import Hands, as_examples, find_hands, thin_out
from host_training.landmarks.non_signs import make_non_signs
from host_training.landmarks.poses import choose_poses
from host_training.landmarks.redrawing import redraw
from host_training.landmarks.variations import borrow_depth, vary
from host_training.trained import Trained

_WIDTHS = (256, 256, 256)
_EPOCHS = 50
_REDRAWN_SHARE, _NON_SIGN_SHARE = 0.2, 0.14  # beside the real signs
_MOST_REDRAWN = 6000
_FULL_SOURCE = 2000  # a smaller source counts for less than the others
_CALIBRATION_COUNT = 1000

log = logging.getLogger(__name__)


def train(job: Job) -> Trained:
    def read(sources: Iterable[Source]) -> list[Hands]:
        return [find_hands(source, job.vocabulary, _finder().find) for source in sources]

    training, validation = (read(map(thin_out, part)) for part in (job.training, job.validation))
    return learn(job, training, as_examples(validation), as_examples(read(job.test)))


def learn(job: Job, sources: Sequence[Hands], validation: Examples, test: Examples | None = None) -> Trained:
    signs = job.vocabulary.signs
    seen = {target for source in sources for target in source.targets.tolist()}
    if unseen := [sign for place, sign in enumerate(signs) if place not in seen]:
        raise InputError(f'No hand was found in any training picture of "{unseen[0]}"; add clearer ones.')
    if missed := sum(len(source.missed) for source in sources):
        log.info("No hand was found in %d training pictures, which are left out.", missed)
    generator = np.random.default_rng(job.settings.seed)
    training, chances = _training_set(sources, len(signs), generator)
    recipe = Recipe(
        build=lambda: _network(len(signs) + 1),
        epochs=_EPOCHS,
        min_steps=1500,
        batch_size=256,
        peak_rate=3e-3,
        optimiser=lambda rate: keras.optimizers.AdamW(rate, weight_decay=0.1),
        smoothing=0.02,
        augment=lambda poses, generator: shape_features(vary(poses, generator)),
        chances=chances,
        mixed_precision=False,
    )
    fitted = fit(recipe, training, validation, job)
    return Trained(
        model=_for_either_hand(fitted.model),
        input={"kind": "landmarks"},
        calibration=shape_features(vary(training.sample(_CALIBRATION_COUNT).inputs[:], generator)),
        validation=validation or as_examples(sources).sample(_CALIBRATION_COUNT),  # for the parity check
        test=test,
        poses=choose_poses(sources, signs),
        history=fitted.history,
    )


def _training_set(
    sources: Sequence[Hands], no_sign: int, generator: np.random.Generator
) -> tuple[Examples, Floats]:
    """3D poses, real, redrawn and made up, and the chance of each to be picked for a batch."""
    poses = np.concatenate([_with_depth(source, sources, generator) for source in sources])
    targets = np.concatenate([source.targets for source in sources])
    # Even over the signs, and over each sign's sources.
    weights = np.concatenate(
        [min(len(s.targets) / _FULL_SOURCE, 1) / np.bincount(s.targets)[s.targets] for s in sources]
    )
    weights /= np.bincount(targets, weights)[targets]
    weights /= weights.sum()
    rows = generator.choice(len(poses), min(len(poses) // 3, _MOST_REDRAWN), p=weights)
    rows = rows[poses[rows, :, 2].any(axis=1)]
    drawn = redraw(poses[rows], targets[rows], _finder().find, generator)
    made_up = make_non_signs(poses[targets != no_sign], max(len(poses) // 2, 500), generator)
    examples = Examples(
        np.concatenate([poses, drawn.poses, made_up]),
        np.concatenate([targets, drawn.targets, np.full(len(made_up), no_sign)]),
    )
    shares = ((drawn.poses, _REDRAWN_SHARE), (made_up, _NON_SIGN_SHARE))
    chances = np.concatenate([weights, *(np.full(len(part), share) / len(part) for part, share in shares)])
    return examples, chances / chances.sum()


@cache
def _finder() -> StillFinder:
    return StillFinder(open_bundle(), open_runtime("tflite"))


def _with_depth(source: Hands, sources: Sequence[Hands], generator: np.random.Generator) -> Floats:
    if source.has_depth:
        return source.poses
    poses = np.zeros((len(source.poses), 21, 3), np.float32)
    for target in np.unique(source.targets):
        rows = source.targets == target
        solid = [poses[:0], *(other.poses[other.targets == target] for other in sources if other.has_depth)]
        poses[rows] = borrow_depth(source.poses[rows], np.concatenate(solid), generator)
    return poses


def _network(classes: int) -> keras.Model:
    features = values = keras.Input((len(MIRROR_SIGNS),))
    for width in _WIDTHS:
        values = keras.layers.Dense(width, use_bias=False)(values)
        values = keras.layers.BatchNormalization(momentum=0.9)(values)
        values = keras.layers.Dropout(0.1)(keras.layers.ReLU()(values))
    return keras.Model(features, keras.layers.Softmax()(keras.layers.Dense(classes)(values)))


def _for_either_hand(network: keras.Model) -> keras.Model:
    """Averages over the hand and its mirror image, which makes left and right exactly equal."""
    logits = keras.Model(network.input, network.layers[-1].input)
    features = keras.Input((len(MIRROR_SIGNS),))
    mirrored = keras.layers.Rescaling(MIRROR_SIGNS.tolist())(features)
    both = logits(keras.ops.concatenate([features, mirrored], axis=0))
    mean = keras.ops.mean(keras.ops.reshape(both, (2, -1, both.shape[-1])), axis=0)
    return keras.Model(features, keras.layers.Softmax()(mean)[:, :-1])
