"""Training the default classifier."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import keras
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.progress import busy
from harf.models.runtime import open_runtime
from harf.recognition.hands.networks import load_hand_networks
from harf.recognition.signer.stills import StillFinder
from harf.recognition.signs.landmarks import SHAPE_SIZE, shape_features, table_input
from harf_training.data.examples import Examples, check_found
from harf_training.data.sources import Source
from harf_training.hands.augmentation import augment_poses, borrow_depth
from harf_training.hands.finding import Hands, as_examples, find_hands, thin_out
from harf_training.hands.non_signs import make_non_signs
from harf_training.hands.poses import choose_poses
from harf_training.hands.redrawing import clearest_view, redraw
from harf_training.signs.fitting import Recipe, fit
from harf_training.signs.job import Job
from harf_training.signs.landmark_network import fit_embedding_weights, join, shape_network
from harf_training.signs.trained import Trained

_EPOCHS = 30
_REDRAWN_SHARE, _NON_SIGN_SHARE = 0.2, 0.14  # beside the real signs
_MOST_REDRAWN = 6000
_FULL_SOURCE = 2000  # a smaller source counts for less than the others
_CALIBRATION_COUNT = 600


def train(job: Job) -> Trained:
    def read(sources: Iterable[Source], find: Callable[[Image], Hand | None]) -> list[Hands]:
        return [find_hands(source, job.vocabulary, find) for source in sources]

    finder = _finder(job)
    # It learns from single looks, which are what a video gives it. It is tested as photos are read.
    training, validation = (
        read(map(thin_out, part), finder.find_at_one_look) for part in (job.training, job.validation)
    )
    return learn(job, training, as_examples(validation), as_examples(read(job.test, finder.find)))


def learn(job: Job, sources: Sequence[Hands], validation: Examples, test: Examples | None = None) -> Trained:
    signs, real = job.vocabulary.signs, as_examples(sources)
    check_found(real, signs)
    finder = _finder(job)
    generator = np.random.default_rng(job.settings.seed)
    poses = np.concatenate([_with_depth(source, sources, generator) for source in sources])
    chances = _even_chances(sources)
    rows = generator.choice(len(poses), min(len(poses) // 3, _MOST_REDRAWN), p=chances)
    rows = rows[poses[rows, :, 2].any(axis=1)]
    drawn = redraw(poses[rows], real.targets[rows], finder.find_at_one_look, generator)
    made_up = make_non_signs(poses[real.targets < len(signs)], max(len(poses) // 3, 500), generator)

    training = Examples(
        np.concatenate([poses, drawn.poses, made_up]),
        np.concatenate([real.targets, drawn.targets, np.full(len(made_up), len(signs))]),
    )
    shares = ((drawn.poses, _REDRAWN_SHARE), (made_up, _NON_SIGN_SHARE))
    chances = np.concatenate([chances, *(np.full(len(part), share) / len(part) for part, share in shares)])
    shapes = replace(validation, inputs=validation.inputs[:][:, :SHAPE_SIZE])
    fitted = fit(_recipe(len(signs) + 1, chances / chances.sum()), training, shapes, job)
    pictured = as_examples([source for source in (*sources, drawn) if source.has_depth])
    with busy("fitting the embedding and choosing poses"):
        model = join(fitted.model, fit_embedding_weights(pictured, len(signs)))
        drawable = {
            sign: clearest_view(pose, signs.index(sign), finder.find_at_one_look, model)
            if pose.shape[1] == 3
            else pose
            for sign, pose in choose_poses(sources, signs).items()
        }

    varied = table_input(augment_poses(training.sample(_CALIBRATION_COUNT).inputs[:], generator))
    return Trained(
        model=model,
        input={"kind": "landmarks"},
        calibration=np.concatenate([real.sample(_CALIBRATION_COUNT).inputs[:], varied]),
        validation=validation or real.sample(2000),  # conversion is checked on these
        test=test,
        poses=drawable,
        history=fitted.history,
    )


def _recipe(classes: int, chances: Floats) -> Recipe:
    return Recipe(
        build=lambda: shape_network(classes),
        epochs=_EPOCHS,
        min_steps=1500,
        batch_size=256,
        peak_rate=3e-3,
        optimiser=lambda rate: keras.optimizers.AdamW(rate, weight_decay=0.1),
        smoothing=0.02,
        augment=lambda poses, generator: shape_features(augment_poses(poses, generator)),
        chances=chances,
        mixed_precision=False,
    )


def _even_chances(sources: Sequence[Hands]) -> Floats:
    """Of each hand to be picked: even over the signs, and over each sign's sources."""
    targets = np.concatenate([source.targets for source in sources])
    weights = np.concatenate(
        [min(len(s.targets) / _FULL_SOURCE, 1) / np.bincount(s.targets)[s.targets] for s in sources]
    )
    weights /= np.bincount(targets, weights)[targets]
    return weights / weights.sum()


def _with_depth(source: Hands, sources: Sequence[Hands], generator: np.random.Generator) -> Floats:
    if source.has_depth:
        return source.poses
    poses = np.zeros((len(source.poses), 21, 3), np.float32)
    for target in np.unique(source.targets):
        rows = source.targets == target
        solid = [poses[:0], *(other.poses[other.targets == target] for other in sources if other.has_depth)]
        poses[rows] = borrow_depth(source.poses[rows], np.concatenate(solid), generator)
    return poses


def _finder(job: Job) -> StillFinder:
    return StillFinder(load_hand_networks(job.hands, open_runtime("tflite")))
