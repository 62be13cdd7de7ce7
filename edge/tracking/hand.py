"""A found hand, and the numbering of its 21 landmarks."""

from dataclasses import dataclass

from edge.arrays import Floats
from edge.tracking.regions import Region

WRIST = 0
FINGERS = {
    "thumb": (1, 2, 3, 4),
    "index": (5, 6, 7, 8),
    "middle": (9, 10, 11, 12),
    "ring": (13, 14, 15, 16),
    "little": (17, 18, 19, 20),
}
BONES = tuple(pair for joints in FINGERS.values() for pair in zip((WRIST, *joints[:-1]), joints, strict=True))


@dataclass(frozen=True, eq=False)
class Hand:
    points: Floats
    """21x3 in frame pixels: x right, y down, z away from the camera, on the scale of x."""
    world: Floats
    """21x3 in metres, about the hand's centre, along the frame's axes."""
    presence: float
    rightness: float
    """The probability that this is a right hand, in an unmirrored picture."""
    embedding: Floats
    """The landmark network's pooled features."""
    region: Region
    """Where to look for this hand next."""
