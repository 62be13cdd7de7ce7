"""A found hand, and the numbering of its 21 landmarks."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from harf.core.arrays import Floats
from harf.core.regions import Region

WRIST = 0
FINGERS = {
    "thumb": (1, 2, 3, 4),
    "index": (5, 6, 7, 8),
    "middle": (9, 10, 11, 12),
    "ring": (13, 14, 15, 16),
    "little": (17, 18, 19, 20),
}
BONES = tuple(pair for joints in FINGERS.values() for pair in zip((WRIST, *joints[:-1]), joints, strict=True))


class Look(IntEnum):
    """How well a hand has been seen. A hold is judged by its best looks."""

    UNCHECKED = 0
    """By the tracker alone, which is never enough for a letter."""
    ROUGH = 1
    CLOSE = 2


@dataclass(frozen=True, eq=False)
class Hand:
    points: Floats
    """21x2 in frame pixels: x right, y down."""
    world: Floats
    """21x3 in metres, about the hand's centre, turned as its crop was; z is away from the camera."""
    presence: float
    rightness: float
    """The probability that this is a right hand, in an unmirrored picture."""
    embedding: Floats
    """The landmark network's pooled features: how the hand looks, beyond its joints. A tracker gives none."""
    region: Region
    """Where to look for this hand next."""

    @property
    def is_rough(self) -> bool:
        """Whether only the tracker has seen it."""
        return not self.embedding.size

    @cached_property
    def palm_centre(self) -> complex:
        """The mean of the wrist and the four knuckles, which stays put as fingers move."""
        joints = self.points.tolist()
        xs, ys = zip(joints[WRIST], *joints[5::4], strict=True)
        return complex(sum(xs), sum(ys)) / 5

    def has_shape_of(self, earlier: "Hand", within: float) -> bool:
        """Whether no joint has moved against the palm by more than `within` crop widths."""
        travel = self.palm_centre - earlier.palm_centre
        moved = earlier.points + np.array((travel.real, travel.imag), np.float32)
        return bool(abs(self.points - moved).max() < within * earlier.region.size)

    @property
    def is_hanging(self) -> bool:
        return self.region.points_down

    @property
    def pose(self) -> Floats:
        """21x3 in pixels about the wrist, z away from the camera: the sharp 2D points with metric depth."""
        flat, world = self.points - self.points.mean(axis=0), self.world - self.world.mean(axis=0)
        pixels_per_metre = np.linalg.norm(flat) / np.linalg.norm(world[:, :2])
        pose = np.column_stack([flat, world[:, 2] * pixels_per_metre])
        return pose - pose[WRIST]

    @property
    def right_pose(self) -> Floats:
        """`pose`, mirrored if this is a left hand."""
        return self.pose * np.array([1 if self.rightness >= 0.5 else -1, 1, 1], np.float32)
