"""Turned squares of a frame, and the one way that they are cut out for a network."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from edge.arrays import Floats, Image


class Region(NamedTuple):
    """A square in frame pixels, turned clockwise by `angle` radians."""

    x: float
    y: float
    size: float
    angle: float = 0.0

    def to_frame(self, side: int) -> Floats:
        """The 2x3 matrix from the pixels of a `side`-wide crop to the frame's."""
        cos, sin = math.cos(self.angle) * self.size / side, math.sin(self.angle) * self.size / side
        half = side / 2
        return np.array([[cos, -sin, self.x - half * (cos - sin)], [sin, cos, self.y - half * (sin + cos)]])


def crop(pixels: Image, region: Region, side: int) -> Image:
    """Cuts, turns and scales in one step, so the cost does not depend on the frame's size."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(
        pixels, region.to_frame(side), (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
