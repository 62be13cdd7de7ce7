"""Finds the part of the live picture that differs, to the eye, from what viewers already have."""

import math

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.kiosk.preview import Box

_BLOCK = 16
"""JPEG's own block, so that a patch decodes as that part of the whole picture would."""
_LEAST_CHANGES = {4: 12, _BLOCK: 2}
"""For a square of each side, in levels of any colour. The small one sees a blink or a thin line move. The
large one sees the light drift, which would show a patch's edges on a plain wall. Both are just above what
sensor noise of 6 levels does to the benchmark's footage."""
_MARGIN = 2
"""In pixels. The very tip of a moving finger is too small to count, and would be left behind as a speck."""


class SentPicture:
    """Parts that are not sent keep their old values, so that a slow change adds up."""

    def __init__(self) -> None:
        self._shape: tuple[int, ...] = ()
        self._means: dict[int, Image] = {}

    def update(self, picture: Image) -> Box | None:
        """The whole blocks around all that has changed, which then count as sent. At first, everything."""
        means, (height, width) = _means(picture), picture.shape[:2]
        if picture.shape != self._shape:
            self._shape, self._means = picture.shape, means
            return Box(0, 0, width, height)
        boxes = [box for side in means if (box := _changed(means[side], self._means[side], side))]
        if not boxes:
            return None
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        left, top = (max(min(edges), 0) // _BLOCK * _BLOCK for edges in (lefts, tops))
        right, bottom = (math.ceil(max(edges) / _BLOCK) * _BLOCK for edges in (rights, bottoms))
        for side, squares in means.items():
            part = np.s_[top // side : bottom // side, left // side : right // side]
            self._means[side][part] = squares[part]
        return Box(left, top, min(right, width), min(bottom, height))


def _means(picture: Image) -> dict[int, Image]:
    """Of the squares of each side. OpenCV halves a picture several times faster than it quarters one."""
    below, beside = (-length % _BLOCK for length in picture.shape[:2])
    if below or beside:
        picture = cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    means = {}
    for side in (2, 4, 8, _BLOCK):
        means[side] = picture = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return {side: means[side] for side in _LEAST_CHANGES}


def _changed(now: Image, sent: Image, side: int) -> Box | None:
    levels = cv2.absdiff(now, sent).reshape(len(now), -1)  # a square's three colours lie side by side
    x, y, width, height = cv2.boundingRect(
        cv2.threshold(levels, _LEAST_CHANGES[side], 1, cv2.THRESH_BINARY)[1]
    )
    if not width:
        return None
    left, right = x // 3, math.ceil((x + width) / 3)
    margin = _MARGIN if side < _BLOCK else 0
    return Box(left * side - margin, y * side - margin, right * side + margin, (y + height) * side + margin)
