"""Made-up hands that are no sign: resting, in between two signs, or in a shape of no meaning."""

import numpy as np
from sklearn.neighbors import NearestNeighbors

from harf.core.arrays import Floats
from harf.recognition.signs.landmarks import normalise, shape_features
from harf_training.hands.augmentation import BONE_PATHS, rotate

_LEAST_DISTANCE = 4.4  # in shape features; nine in ten signs of a left-out source lie nearer a training sign

# A right hand with its palm to the camera, in palm lengths.
_KNUCKLES = np.array([(0.28, -0.2, 0), (0.26, -0.97, 0), (0.03, -1, 0), (-0.17, -0.93, 0), (-0.35, -0.8, 0)])
_LENGTHS = np.array(
    [(0.36, 0.31, 0.26), (0.41, 0.24, 0.21), (0.45, 0.28, 0.22), (0.42, 0.26, 0.21), (0.32, 0.2, 0.19)]
)
_SPLAY = np.array([0.9, 0.2, 0, -0.15, -0.35])  # radians from upright, at full spread
_FULL_CURL = np.array([(0.5, 0.7, 0.9), *[(1.3, 1.7, 0.9)] * 4])  # radians at each joint


def make_non_signs(signs: Floats, count: int, generator: np.random.Generator) -> Floats:
    """Up to `count` 3D poses, none of which looks like any of the N x 21 x 3 `signs`."""
    share = count // 5
    some, others = (signs[generator.integers(len(signs), size=share)] for _ in range(2))
    between = some + (others - some) * generator.uniform(0.35, 0.65, (share, 1, 1))
    candidates = [
        _lowered(_relaxed(2 * share, generator), generator),
        _lowered(some, generator),
        rotate(_meaningless(share, generator), generator.normal(0, (1.2, 0.3, 0.5), (share, 3))),
        between,
    ]
    poses = normalise(np.concatenate(candidates).astype(np.float32))
    real = signs[..., :2]
    index = NearestNeighbors(n_neighbors=3).fit(shape_features(np.concatenate([real, real * (-1, 1)])))
    # The third nearest, so that one mislabelled resting hand cannot vouch for all resting hands.
    return poses[index.kneighbors(shape_features(poses[..., :2]))[0][:, -1] > _LEAST_DISTANCE]


def _relaxed(count: int, generator: np.random.Generator) -> Floats:
    curls = generator.beta(1.2, 2.5, (count, 1)) + generator.normal(0, 0.07, (count, 5))
    return _posed(curls.clip(0, 1), generator)


def _meaningless(count: int, generator: np.random.Generator) -> Floats:
    return _posed(generator.beta(0.6, 0.6, (count, 5)), generator)


def _lowered(poses: Floats, generator: np.random.Generator) -> Floats:
    """Hanging, or lying a little below sideways, with any side to the camera."""
    count = len(poses)
    roll = np.where(
        generator.random(count) < 0.6,
        generator.normal(np.pi, 0.35, count),
        generator.uniform(1.5, 2.6, count),
    )
    return rotate(
        poses,
        np.column_stack([generator.uniform(-np.pi, np.pi, count), generator.normal(0, 0.3, count), roll]),
    )


def _posed(curls: Floats, generator: np.random.Generator) -> Floats:
    """`curls` is N x 5, from 0 for a straight finger to 1 for a folded one."""
    count = len(curls)
    bends = np.cumsum(curls[..., None] * _FULL_CURL * generator.uniform(0.7, 1.2, (count, 1, 3)), axis=2)
    splay = (_SPLAY * generator.uniform(0.2, 1.1, (count, 1)))[..., None] + np.zeros(3)
    splay[:, 0] -= bends[:, 0]  # the thumb folds across the palm more than toward the camera
    bends[:, 0] = generator.uniform(0.1, 0.8, (count, 1))
    directions = np.stack(
        [np.sin(splay) * np.cos(bends), -np.cos(splay) * np.cos(bends), -np.sin(bends)], axis=-1
    )
    knuckles = np.broadcast_to(_KNUCKLES[:, None], (count, 5, 1, 3))
    return BONE_PATHS @ np.concatenate([knuckles, directions * _LENGTHS[..., None]], axis=2).reshape(
        count, 20, 3
    )
