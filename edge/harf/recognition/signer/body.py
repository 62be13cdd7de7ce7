"""How far the signer's body has moved in the picture, as in a sway or when the camera is bumped."""

import cv2

from harf.core.arrays import Floats, Image
from harf.core.regions import Region
from harf.recognition.hands.crops import grey_crop
from harf.recognition.signer.past import Glimpse

_SIDE, _REACH = 16, 7  # pixels of the landmark's patch, and how far it is looked for
_LIKENESS = 0.6


class Body:
    """Follows the face or, for a hand alone, some other mark in the room."""

    def __init__(self, pixels: Image, mark: Region) -> None:
        self.mark = mark._replace(angle=0)
        self._patch = grey_crop(pixels, self.mark, _SIDE)

    def follow(self, pixels: Image) -> complex:
        """The shift since the last call, in frame pixels. It is 0 while the mark is hidden."""
        side, step = _SIDE + 2 * _REACH, self.mark.size / _SIDE
        around = grey_crop(pixels, self.mark._replace(size=side * step), side)
        matches = cv2.matchTemplate(around, self._patch, cv2.TM_CCOEFF_NORMED)
        _, likeness, _, (column, row) = cv2.minMaxLoc(matches)
        if likeness < _LIKENESS:
            return 0j
        shift = complex(_peak(matches[row], column) - _REACH, _peak(matches[:, column], row) - _REACH) * step
        self.mark = self.mark._replace(x=self.mark.x + shift.real, y=self.mark.y + shift.imag)
        return shift


def _peak(values: Floats, highest: int) -> float:
    """Between pixels, by the parabola through the highest value and its neighbours."""
    if not 0 < highest < len(values) - 1:
        return highest
    before, top, after = values[highest - 1 : highest + 2].tolist()
    return highest + (after - before) / (2 * (2 * top - before - after) + 1e-9)


def mark_in_room(glimpse: Glimpse, hand: Region) -> Region | None:
    """The sharpest corner away from the hand and the arm below it."""
    grey, scale = glimpse.grey, glimpse.scale
    x, y, size = (scale * length for length in hand[:3])
    mask = cv2.rectangle(grey * 0 + 1, (int(x - size), int(y - size)), (int(x + size), len(grey)), 0, -1)
    corners = cv2.goodFeaturesToTrack(grey, 1, 0.5, 1, mask=mask, blockSize=7)
    if corners is None:
        return None
    column, row = corners[0, 0].tolist()
    return Region(column / scale, row / scale, 0.15 * grey.shape[1] / scale)
