"""How far a hand has moved between two looks, in palm lengths."""

from typing import NamedTuple

import numpy as np

from edge.arrays import Floats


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
    joints: Floats
    """About the centre."""
    palm_length: float

    def change_from(self, earlier: "Posture") -> Change:
        unit = max(self.palm_length, earlier.palm_length)
        shifts = sorted(np.abs(self.joints - earlier.joints).tolist())
        travel = abs(self.centre - earlier.centre)
        return Change(travel / unit, (shifts[-1] + shifts[-2]) / 2 / unit, sum(shifts) / len(shifts) / unit)


def posture_of(points: Floats) -> Posture:
    joints = np.ascontiguousarray(points, np.float32).view(np.complex64)[:, 0]
    wrist, index, middle, ring, little = joints[[0, 5, 9, 13, 17]].tolist()
    centre = (wrist + index + middle + ring + little) / 5
    # Whichever way the palm is turned, one of these is seen at nearly its full length.
    length = max(abs(index - wrist), abs(little - wrist), 1.5 * abs(index - little), 1e-6)
    return Posture(centre, joints - centre, length)
