"""Turned squares of a frame."""

import math
from typing import NamedTuple

import numpy as np

from harf.core.arrays import Floats


class Region(NamedTuple):
    """A square in frame pixels, turned clockwise by `angle` radians."""

    x: float
    y: float
    size: float
    angle: float = 0.0

    def to_frame(self, side: int, *, origin: float = 0.0) -> Floats:
        """The 2x3 matrix from the pixels of a `side`-wide crop to the frame's, both counted from `origin`."""
        cos, sin = math.cos(self.angle) * self.size / side, math.sin(self.angle) * self.size / side
        half, x, y = side / 2 - origin, self.x - origin, self.y - origin
        return np.array([[cos, -sin, x - half * (cos - sin)], [sin, cos, y - half * (sin + cos)]])

    @property
    def centre(self) -> complex:
        return complex(self.x, self.y)

    def moved(self, by: complex) -> "Region":
        return Region(self.x + by.real, self.y + by.imag, self.size, self.angle)

    @property
    def points_down(self) -> bool:
        """As a hand does that hangs at the side or lies on a desk."""
        return abs(self.angle) > math.radians(135)

    def overlaps(self, other: "Region") -> bool:
        """Whether both are about the same hand."""
        return math.hypot(self.x - other.x, self.y - other.y) < 0.25 * max(self.size, other.size)

    def is_alike(self, other: "Region") -> bool:
        """In size."""
        return 0.6 < self.size / other.size < 1 / 0.6

    def is_same(self, other: "Region") -> bool:
        return self.overlaps(other) and self.is_alike(other)


def angle_of(dx: float, dy: float) -> float:
    """How far a direction in the frame is turned clockwise from straight up."""
    return math.atan2(dx, -dy)
