"""The same sign by another hand, seen from another place."""

import numpy as np
from scipy.spatial.transform import Rotation

from harf.core.arrays import Floats
from harf.core.hand import BONES, WRIST
from harf.recognition.signs.landmarks import normalise

STARTS, ENDS = np.array(BONES).T
FINGER_OF_BONE = np.repeat(np.arange(5), 4)

_ROTATIONS = np.array([0.45, 0.2, 0.2])  # radians about the upright, sideways and camera axes
_WIDE_ROTATION_SHARE = 0.3  # these are rotated twice as far, which is where front-on views come from
_FLAT_ROTATION = 0.4  # a pose without depth rotated far would collapse into a line
_BONE_LENGTH, _FINGER_SWAY, _WRIST_SHIFT, _STRETCH, _JITTER = 0.06, 0.08, 0.12, 0.18, 0.06
_VIEWS_A_POSE, _MOST_VIEWS = 12, 6000


def _bone_paths() -> Floats:
    paths = np.zeros((21, len(BONES)), np.float32)
    for bone, (start, end) in enumerate(BONES):
        paths[end] = paths[start]
        paths[end, bone] = 1
    return paths


BONE_PATHS = _bone_paths()
"""Multiplied by a hand's bones, this gives its points."""


def augment_poses(poses: Floats, generator: np.random.Generator) -> Floats:
    """N x 21 x 3 normalised poses to N x 21 x 2 views, of either hand."""
    count = len(poses)

    def noise(spread: float, *shape: int) -> Floats:
        return spread * generator.standard_normal((count, *shape), np.float32)

    bones = poses[:, ENDS] - poses[:, STARTS]
    sway = noise(_FINGER_SWAY, 5, 3)[:, FINGER_OF_BONE] * (STARTS != WRIST)[:, None]
    growth = np.exp(noise(_BONE_LENGTH, 20, 1) + noise(_BONE_LENGTH, 5, 1)[:, FINGER_OF_BONE])
    hands = BONE_PATHS @ (bones * growth + sway * np.linalg.norm(bones, axis=2, keepdims=True))
    hands[:, WRIST] += noise(_WRIST_SHIFT, 3)
    angles = noise(1, 3) * _ROTATIONS * np.where(generator.random((count, 1)) < _WIDE_ROTATION_SHARE, 2, 1)
    angles[~poses[..., 2].any(axis=1), :2] *= _FLAT_ROTATION
    views = rotate(hands, angles)[..., :2] * np.exp(noise(_STRETCH, 1, 2))
    views[..., 0] *= generator.choice((-1, 1), (count, 1))
    return normalise(views) + noise(_JITTER, 21, 2) * generator.random((count, 1, 1), np.float32)


def rotate(poses: Floats, angles: Floats) -> Floats:
    """By N x 3 radians: about the upright axis, then the sideways one, then the camera's."""
    return poses @ Rotation.from_euler("yxz", angles).as_matrix().transpose(0, 2, 1).astype(np.float32)


def borrow_depth(flat: Floats, solid: Floats, generator: np.random.Generator) -> Floats:
    """Gives each of a table's hands the depth of the likest view of a 3D pose of the same sign."""
    depth = np.zeros(flat.shape[:2], np.float32)
    if len(solid):
        views = solid[generator.integers(len(solid), size=min(_VIEWS_A_POSE * len(solid), _MOST_VIEWS))]
        views = rotate(views, generator.normal(0, (0.6, 0.3, 0.3), (len(views), 3)))
        views = np.concatenate([views, views * np.array([-1, 1, 1], np.float32)])
        views /= np.sqrt((views[..., :2] ** 2).sum(axis=(1, 2), keepdims=True) / 21)
        depth = views[(flat.reshape(-1, 42) @ views[..., :2].reshape(-1, 42).T).argmax(axis=1), :, 2]
    return normalise(np.dstack([flat, depth]))
