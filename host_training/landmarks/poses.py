"""One typical pose for each sign, for the drawn hand."""

import numpy as np

from edge.arrays import Floats

_NEIGHBOURS = 12
_MOST_CANDIDATES = 600


def typical_pose(poses: Floats) -> Floats:
    """The mean of the densest cluster among N x 21 x 2 or 3 poses of one hand, wrist at 0.

    A plain mean would blend a sign's regional forms into a shape that nobody makes.
    """
    poses = poses[:: -(-len(poses) // _MOST_CANDIDATES)]
    poses = poses - poses.mean(axis=1, keepdims=True)
    poses = poses / np.sqrt((poses**2).sum(axis=2).mean(axis=1))[:, None, None]
    flat = poses.reshape(len(poses), -1)
    distances = np.linalg.norm(flat[:, None] - flat, axis=2)
    centre = np.quantile(distances, 0.3, axis=1).argmin()
    pose = poses[np.argsort(distances[centre])[:_NEIGHBOURS]].mean(axis=0)
    return pose - pose[0]
