"""The landmark network: the hand in one region."""

import math

import numpy as np

from edge.arrays import Floats, Image
from edge.runtimes import Network
from edge.tracking.hand import Hand
from edge.tracking.regions import Region, angle_of, lit_crop

_STEADY_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]  # these move least as fingers curl


class LandmarkFinder:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._side = network.input_shape[0]

    def find(self, pixels: Image, region: Region) -> Hand:
        """The network always answers; the hand's `presence` says whether to believe it."""
        outputs = self.network.run(lit_crop(pixels, region, self._side))
        cos, sin = math.cos(region.angle), math.sin(region.angle)
        turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]], np.float32)
        scale, half = region.size / self._side, self._side / 2
        points = (outputs["points"].reshape(21, 3)[:, :2] - half) @ turn[:2, :2] * scale + region[:2]
        return Hand(
            points=points.astype(np.float32),
            world=outputs["world"].reshape(21, 3) @ turn,
            presence=float(outputs["presence"][0]),
            rightness=float(outputs["rightness"][0]),
            embedding=outputs["embedding"],
            region=region_around(points),
        )


def region_around(points: Floats) -> Region:
    """The crop that the landmark network was trained to see for a hand at these frame points."""
    angle = angle_of(*((points[5] + points[13]) / 4 + points[9] / 2 - points[0]).tolist())
    cos, sin = math.cos(angle), math.sin(angle)
    upright = points[_STEADY_JOINTS] @ ((cos, -sin), (sin, cos))
    (left, top), (right, bottom) = upright.min(axis=0).tolist(), upright.max(axis=0).tolist()
    x, y = (left + right) / 2, (top + bottom) / 2 - 0.1 * (bottom - top)
    return Region(x * cos - y * sin, x * sin + y * cos, 2 * max(right - left, bottom - top, 1.0), angle)
