"""One typical pose for each sign, for the drawn hand."""

from collections.abc import Sequence

import numpy as np

from harf.core.arrays import Floats
from harf.recognition.signs.landmarks import normalise
from harf_training.hands.finding import Hands

_NEIGHBOURS = 12
_MOST_CANDIDATES = 600


def choose_poses(sources: Sequence[Hands], signs: Sequence[str]) -> dict[str, Floats]:
    """Each from the first source that has pictures of the sign, or else the first table that has it."""
    poses: dict[str, Floats] = {}
    for source in sorted(sources, key=lambda source: not source.has_depth):
        for place, sign in enumerate(signs):
            if sign not in poses and place in source.targets:
                poses[sign] = typical_pose(source.poses[source.targets == place])
    return poses


def typical_pose(poses: Floats) -> Floats:
    """The mean of the densest cluster among N x 21 x 2 or 3 poses of one hand, wrist at 0.

    A plain mean would blend a sign's regional forms into a shape that nobody makes.
    """
    poses = normalise(poses[:: -(-len(poses) // _MOST_CANDIDATES)])
    flat = poses.reshape(len(poses), -1)
    distances = np.linalg.norm(flat[:, None] - flat, axis=2)
    centre = np.quantile(distances, 0.3, axis=1).argmin()
    pose = poses[np.argsort(distances[centre])[: min(len(poses) // 3 + 1, _NEIGHBOURS)]].mean(axis=0)
    return pose - pose[0]
