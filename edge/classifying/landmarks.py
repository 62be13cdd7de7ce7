"""The landmark classifier's input: the hand's shape, blind to its size and place."""

import numpy as np

from edge.arrays import Floats
from edge.tracking.hand import BONES, Hand

_FIRST, _SECOND = np.triu_indices(21, k=1)
_BONE_STARTS, _BONE_ENDS = np.array(BONES).T
_SHORT_BONE = 0.05  # a bone that points at the camera has no direction worth trusting

MIRROR_SIGNS = np.concatenate([-np.ones(21 + 20), np.ones(21 + 20 + len(_FIRST))], dtype=np.float32)
"""Multiplying shape features by these gives the other hand's."""


def normalise(points: Floats) -> Floats:
    """... x 21 x 2 (or 3), centred, at a root-mean-square distance of 1 from the centre."""
    centred = points - points.mean(axis=-2, keepdims=True)
    return centred / np.sqrt((centred**2).sum(axis=(-2, -1), keepdims=True) / 21 + 1e-12)


def shape_features(points: Floats) -> Floats:
    """... x 21 x 2 to ... x 292: the x and then the y of points and bone directions, then all distances."""
    plane = np.ascontiguousarray(normalise(points), np.float32).view(np.complex64)[..., 0]
    bones = plane[..., _BONE_ENDS] - plane[..., _BONE_STARTS]
    vectors = np.concatenate([plane, bones / (np.abs(bones) + _SHORT_BONE)], axis=-1)
    distances = np.abs(plane[..., _FIRST] - plane[..., _SECOND])
    return np.concatenate([vectors.real, vectors.imag, distances], axis=-1)


def hand_input(hand: Hand) -> Floats:
    return shape_features(hand.points)


def table_input(points: Floats) -> Floats:
    return shape_features(points)
