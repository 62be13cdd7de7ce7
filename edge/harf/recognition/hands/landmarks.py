"""The landmark network: the hand in one region."""

import cmath

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.regions import Region, angle_of
from harf.models.runtime import Network
from harf.recognition.hands.crops import lit_crop

_STEADY_JOINTS = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]  # these move least as fingers curl
_NO_EMBEDDING = np.zeros(0, np.float32)


class LandmarkFinder:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._side = network.input_shape[0]

    def find(self, pixels: Image, region: Region, *, in_mirror: bool = False) -> Hand:
        """The network always answers; the hand's `presence` says whether to believe it."""
        picture = lit_crop(pixels, region, self._side)
        outputs = self.network.run(cv2.flip(picture, 1) if in_mirror else picture)
        if in_mirror:
            outputs["points"][::3] = self._side - outputs["points"][::3]
            outputs["world"][::3] *= -1
            outputs["rightness"] = 1 - outputs["rightness"]
        # Points as complex numbers: one product turns and scales them, faster than NumPy at this size.
        turn = cmath.rect(1, region.angle)
        step = turn * region.size / self._side
        corner = complex(region.x, region.y) - step * (1 + 1j) * self._side / 2
        in_crop = outputs["points"].tolist()
        points = [corner + step * complex(x, y) for x, y in zip(in_crop[::3], in_crop[1::3], strict=True)]
        return Hand(
            points=np.array(points, np.complex64).view(np.float32).reshape(21, 2),
            world=outputs["world"].reshape(21, 3),
            presence=outputs["presence"].item(),
            rightness=outputs["rightness"].item(),
            embedding=outputs.get("embedding", _NO_EMBEDDING),
            region=_region_around(points),
        )

    def presence_when_wiped(self, pixels: Image, region: Region) -> float:
        """With every dark line that is thinner than a finger filled in from the skin beside it."""
        brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (self._side // 20 | 1,) * 2)
        wiped = cv2.morphologyEx(lit_crop(pixels, region, self._side), cv2.MORPH_CLOSE, brush)
        return float(self.network.run(wiped)["presence"].item())


def mean_of(first: Hand, second: Hand) -> Hand:
    """Of one picture's straight and mirrored looks, in which the network makes different mistakes."""
    points = (first.points + second.points) / 2
    return Hand(
        points=points,
        world=(first.world + second.world) / 2,
        presence=(first.presence + second.presence) / 2,
        rightness=(first.rightness + second.rightness) / 2,
        embedding=(first.embedding + second.embedding) / 2,
        region=region_of(points),
    )


def region_of(points: Floats) -> Region:
    """Where tracking would next look for a hand at these 21x2 points."""
    return _region_around([complex(x, y) for x, y in points.tolist()])


def _region_around(points: list[complex]) -> Region:
    """The crop that the landmark network was trained to see for a hand at these frame points."""
    along = (points[5] + points[13]) / 4 + points[9] / 2 - points[0]
    angle = angle_of(along.real, along.imag)
    turn = cmath.rect(1, angle)
    upright = [points[joint] / turn for joint in _STEADY_JOINTS]
    xs, ys = [point.real for point in upright], [point.imag for point in upright]
    left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
    centre = complex((left + right) / 2, (top + bottom) / 2 - 0.1 * (bottom - top)) * turn
    return Region(centre.real, centre.imag, 2 * max(right - left, bottom - top, 1.0), angle)
