"""Where a person's hand and chest are, given their face, and how large."""

import math
from functools import lru_cache

import cv2

from harf.core.hand import Hand
from harf.core.regions import Region

# Lengths are in face widths, of about 15 cm. The hand's figures are from some 20 people's "tune" clips.
_HAND_SIZE, _SMALLER, _LARGER = 1.4, 0.14, 0.25  # and the spread of its logarithm either way
_HAND_OUT, _INWARD, _OUTWARD = 1.3, 1.0, 0.7  # to its own side of the face, and the spread either way
_HAND_DOWN, _UPWARD, _DOWNWARD = 0.8, 0.8, 1.2
_WRONG_SIDE = 3.0  # what it costs to suppose that the network has mistaken left for right
_OWN_CHEST = 1.5  # in favour of whoever the hand is squarely in front of
_HAND_METRES = 0.19
SNUG, IMPLAUSIBLE = 7.0, 12.0  # misfits


@lru_cache(maxsize=4)
def face_size_of(hand: Hand) -> float:
    """What its owner's face should measure. The crop alone is small for a fist or a hand seen end-on."""
    spreads = (cv2.meanStdDev(points[:, None])[1][:2, 0] for points in (hand.points, hand.world))
    seen, real = (math.hypot(*spread) for spread in spreads)
    return math.sqrt(hand.region.size * _HAND_METRES * seen / max(real, 1e-6)) / _HAND_SIZE


def misfit(hand: Hand, face: Region) -> float:
    """How unlikely they are to be one person's: the summed squares of size, height and side, in spreads."""

    def squared(value: float, below: float, above: float) -> float:
        return (value / (below if value < 0 else above)) ** 2

    x, y, *_ = hand.region
    out = (x - face.x) / face.size * (-1 if hand.rightness > 0.5 else 1)
    return (
        squared(math.log(face_size_of(hand) / face.size), _SMALLER, _LARGER)
        + squared((y - face.y) / face.size - _HAND_DOWN, _UPWARD, _DOWNWARD)
        - _OWN_CHEST * is_on_chest(hand.region, face, 0.6)
        + min(
            squared(out - _HAND_OUT, _INWARD, _OUTWARD),
            squared(-out - _HAND_OUT, _INWARD, _OUTWARD) + _WRONG_SIDE,
        )
    )


def is_on_chest(thing: Region, wearer: Region, reach: float) -> bool:
    """Within `reach` of its middle."""
    across, down = abs(thing.x - wearer.x) / wearer.size, (thing.y - wearer.y) / wearer.size
    return across < reach and 1.1 < down < 4


def is_at_signing_height(hand: Region, face: Region) -> bool:
    return abs(hand.x - face.x) < 3 * face.size and hand.y - face.y < 1.7 * face.size
