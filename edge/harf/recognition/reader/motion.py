"""How far a hand has moved between two looks, in palm lengths."""

import operator
from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats


class Change(NamedTuple):
    travel: float
    """Of the palm."""
    bend: float
    """Of the two joints that moved most, relative to the palm: one finger is enough."""
    reshaping: float
    """The mean over all joints, relative to the palm."""


class Posture(NamedTuple):
    """In frame pixels, with points as complex numbers."""

    centre: complex
    joints: list[complex]
    """About the centre."""
    palm_length: float
    sway: complex

    def slide_from(self, earlier: "Posture") -> complex:
        """In the picture or against the body, whichever is less: neither a sway nor a nod is a slide."""
        shift = self.centre - earlier.centre
        least = min(shift, shift - (self.sway - earlier.sway), key=abs)
        return least / max(self.palm_length, earlier.palm_length)

    def change_from(self, earlier: "Posture") -> Change:
        unit = max(self.palm_length, earlier.palm_length)
        shifts = sorted(map(abs, map(operator.sub, self.joints, earlier.joints)))
        travel = abs(self.slide_from(earlier))
        return Change(travel, (shifts[-1] + shifts[-2]) / 2 / unit, sum(shifts) / len(shifts) / unit)


def posture_of(points: Floats, sway: complex = 0j) -> Posture:
    joints = np.ascontiguousarray(points, np.float32).view(np.complex64).ravel().tolist()
    wrist, index, middle, ring, little = joints[0], *joints[5::4]
    centre = (wrist + index + middle + ring + little) / 5
    # Whichever way the palm is turned, one of these is seen at nearly its full length.
    length = max(abs(index - wrist), abs(little - wrist), 1.5 * abs(index - little), 1e-6)
    return Posture(centre, [joint - centre for joint in joints], length, sway)
