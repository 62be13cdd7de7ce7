"""What one frame can tell of a hand that was already up, and has hardly moved since."""

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.crops import crop

_SIDE, _SPAN = 64, 1.8  # the patch, and its width in landmark crops
_FLESH = [1, 2, 5, 6, 9, 10, 13, 14, 17, 18]
# A hand's log brightness, blue and red, less its face's, in the "tune" clips. Palms are the lighter.
_LEAST, _MOST = (-0.25, -0.1, -0.16), (0.9, 0.18, 0.08)
_BARE = 0.05  # skin of any tone is redder than this
_EDGE = 14  # levels


def looks_real(pixels: Image, hand: Hand, face: Region | None) -> bool:
    """It has no picture's border around it, and the skin of its owner's face, unless that is covered."""
    middle = (hand.points.min(axis=0) + hand.points.max(axis=0)) / 2
    region = Region(middle[0], middle[1], _SPAN * hand.region.size)
    patch = cv2.resize(crop(pixels, region, 2 * _SIDE), (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    joints = np.clip((hand.points - middle) * _SIDE / region.size + _SIDE / 2, 0, _SIDE - 1).astype(int)
    if _borders(patch, joints) >= 3:
        return False
    if face is None:
        return True
    cheeks = _tone(crop(pixels, face._replace(size=face.size / 2), 8).reshape(-1, 3))
    difference = _tone(patch[joints[_FLESH, 1], joints[_FLESH, 0]]) - cheeks
    return bool(cheeks[2] < _BARE or np.all((difference > _LEAST) & (difference < _MOST)))


def _tone(samples: Image) -> Floats:
    blue, green, red = np.log(samples.T + 4.0)
    return np.median([green, blue - green, red - green], axis=1)


def _borders(patch: Image, joints: Floats) -> int:
    """On how many of its four sides a straight edge runs the hand's whole length."""
    count = 0
    for picture, (across, along) in ((patch, joints.T), (patch.transpose(1, 0, 2), joints.T[::-1])):
        middle, reach = (along.min() + along.max()) // 2, max(np.ptp(along), np.ptp(across)) // 2 + 2
        band = picture[max(middle - reach, 0) : middle + reach].astype(np.int16)
        across_it = np.abs(band[1:-1, 2:] - band[1:-1, :-2]).max(axis=2)
        along_it = np.abs(band[2:, 1:-1] - band[:-2, 1:-1]).max(axis=2)
        is_edge = across_it > np.maximum(_EDGE, along_it)  # clutter has edges too, but every way
        is_straight = is_edge.mean(axis=0) > 0.8
        count += is_straight[: max(across.min() - 3, 0)].any() + int(is_straight[across.max() + 2 :].any())
    return count
