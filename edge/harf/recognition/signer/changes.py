"""Cheap tests of whether a picture has changed, which spare the networks most of their work."""

import cv2
import numpy as np

from harf.core.arrays import Floats, Image
from harf.core.regions import Region
from harf.recognition.hands.crops import grey_crop

_GRID_CELLS = 48  # along the frame's longer side
_SAMPLES = 4  # along a cell's side; their mean quarters the sensor's noise
_HAND_CELLS = 20
_HAND_SPAN = 0.8  # of the landmark crop, whose rim is background


def _cells(grey: Image) -> Image:
    return cv2.resize(grey, None, fx=1 / _SAMPLES, fy=1 / _SAMPLES, interpolation=cv2.INTER_AREA)


def _least_change(cells: Image) -> float:
    """In grey levels: less in a dim picture, where a hand has less contrast."""
    return min(max(0.06 * cv2.minMaxLoc(cells)[1], 6), 10)


class FrameChanges:
    """Which cells of a coarse grid differ from when they last changed. At first all do."""

    def __init__(self, width: int, height: int) -> None:
        self.cell = max(width, height) / _GRID_CELLS
        self.shape = (max(round(height / self.cell), 1), max(round(width / self.cell), 1))
        self.glimpse: Image = np.zeros((1, 1), np.uint8)
        """The latest frame, small and grey."""
        self._known: Image | None = None

    @property
    def has_begun(self) -> bool:
        return self._known is not None

    def update(self, pixels: Image) -> Floats:
        size = (self.shape[1] * _SAMPLES, self.shape[0] * _SAMPLES)
        self.glimpse = cv2.cvtColor(cv2.resize(pixels, size), cv2.COLOR_BGR2GRAY)
        cells = _cells(self.glimpse)
        if self._known is None:
            self._known = cells
            return np.ones(self.shape, bool)
        changed = cv2.absdiff(cells, self._known) > _least_change(cells)
        # Unchanged cells keep their old value, so that a slow movement adds up.
        self._known[changed] = cells[changed]
        return changed


class HandPatch:
    """How a hand looked when the landmark network last ran."""

    def __init__(self, pixels: Image, region: Region) -> None:
        self._region = region._replace(size=region.size * _HAND_SPAN)
        self._known = self._sample(pixels)

    def has_changed(self, pixels: Image) -> bool:
        return cv2.norm(self._sample(pixels), self._known, cv2.NORM_INF) > 1.2 * _least_change(self._known)

    def _sample(self, pixels: Image) -> Image:
        return _cells(grey_crop(pixels, self._region, _HAND_CELLS * _SAMPLES))
