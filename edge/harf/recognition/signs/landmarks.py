"""The landmark classifier's input: the hand's shape, blind to its size and place, and how it looks."""

import numpy as np

from harf.core.arrays import Floats
from harf.core.hand import BONES, Hand

_FIRST, _SECOND = np.triu_indices(21, k=1)
_BONE_STARTS, _BONE_ENDS = np.array(BONES).T
_POINTS = np.eye(21, dtype=np.float32)
# One product gives each point about the centre, each bone, and the line between each pair of points.
_TO_VECTORS = np.concatenate(
    [_POINTS - 1 / 21, _POINTS[_BONE_ENDS] - _POINTS[_BONE_STARTS], _POINTS[_FIRST] - _POINTS[_SECOND]]
)
_SHORT_BONE = 0.05  # a bone that points at the camera has no direction worth trusting
_HAS_EMBEDDING = np.ones(1, np.float32)

EMBEDDING_SIZE = 672
MIRROR_SIGNS = np.concatenate([-np.ones(21 + 20), np.ones(21 + 20 + len(_FIRST))], dtype=np.float32)
"""Multiplying shape features by these gives the other hand's."""
SHAPE_SIZE = len(MIRROR_SIGNS)
INPUT_SIZE = SHAPE_SIZE + EMBEDDING_SIZE + 1


def normalise(points: Floats) -> Floats:
    """... x 21 x 2 (or 3), centred, at a root-mean-square distance of 1 from the centre."""
    centred = points - points.mean(axis=-2, keepdims=True)
    return centred / np.sqrt((centred**2).sum(axis=(-2, -1), keepdims=True) / 21 + 1e-12)


def shape_features(points: Floats) -> Floats:
    """... x 21 x 2 to ... x 292: the x and then the y of points and bone directions, then all distances."""
    vectors = _TO_VECTORS @ points.astype(np.float32, copy=False)
    lengths = np.abs(vectors.view(np.complex64))[..., 0]
    size = np.sqrt(np.add.reduce(np.square(lengths[..., :21]), axis=-1, keepdims=True) / 21) + 1e-6
    lengths[..., :21] = size
    lengths[..., 21:41] += _SHORT_BONE * size
    directions = vectors[..., :41, :] / lengths[..., :41, None]
    return np.concatenate([directions[..., 0], directions[..., 1], lengths[..., 41:] / size], axis=-1)


def hand_input(hand: Hand) -> Floats:
    """The shape features, the embedding, and a 1 to say that there is an embedding."""
    if hand.is_rough:
        return table_input(hand.points)
    return np.concatenate([shape_features(hand.points), hand.embedding, _HAS_EMBEDDING])


def table_input(points: Floats) -> Floats:
    """A table has no picture, so zeros stand for the rest."""
    features = shape_features(points)
    return np.concatenate(
        [features, np.zeros((*features.shape[:-1], EMBEDDING_SIZE + 1), np.float32)], axis=-1
    )
