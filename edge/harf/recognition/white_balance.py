"""Takes out a colour cast that the camera has left in. Every network reads worse under one."""

import math

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.frame import Frame

_THUMBNAIL = (32, 24)
_CAST, _MOST_GAIN = 1.4, 2.6  # of the brightest channel's peak over the dimmest's
_TOLERANCE = 0.15  # as a logarithm. Each change of gains looks like movement, so they seldom change
_CHECK_SECONDS = 0.5
_NEUTRAL = np.ones(3)


class WhiteBalance:
    """Follows one stream. A frame with no strong cast is handed back as it is."""

    def __init__(self) -> None:
        self._gains: Floats = _NEUTRAL
        self._checked_at = -math.inf

    def apply(self, frame: Frame) -> Frame:
        if frame.time - self._checked_at >= _CHECK_SECONDS:
            self._checked_at, gains = frame.time, _gains(frame.pixels)
            if np.abs(np.log(gains / self._gains)).max() > _TOLERANCE:
                self._gains = gains if gains.max() >= _CAST else _NEUTRAL
        if self._gains is _NEUTRAL:
            return frame
        return Frame(cv2.transform(frame.pixels, np.diag(self._gains)), frame.time)


def _gains(pixels: Image) -> Floats:
    """By each channel's peak, since a mean would take a green wall for a green light."""
    points = cv2.resize(pixels, (2 * _THUMBNAIL[0], 2 * _THUMBNAIL[1]), interpolation=cv2.INTER_NEAREST)
    peaks = cv2.resize(points, _THUMBNAIL, interpolation=cv2.INTER_AREA).max(axis=(0, 1)) + 1.0
    return np.minimum(peaks.max() / peaks, _MOST_GAIN)
