"""A detector answers at many anchors for each thing that it sees."""

from collections.abc import Iterator

import numpy as np

from harf.core.arrays import Floats


def merge_anchors(
    points: Floats, sizes: Floats, scores: Floats, most: int
) -> Iterator[tuple[list[list[float]], float, float]]:
    """Each thing's mean points, mean size and best score. Anchors come surest first, each centre first."""
    left = sizes > 1
    for _ in range(most):
        if not left.any():
            return
        best = int(left.argmax())
        same = left & (np.abs(points[:, 0] - points[best, 0]).max(axis=1) <= sizes[best] / 2)
        left &= ~same
        weights = scores[same] / scores[same].sum()
        yield (
            np.tensordot(weights, points[same], 1).tolist(),
            float(weights @ sizes[same]),
            float(scores[best]),
        )
