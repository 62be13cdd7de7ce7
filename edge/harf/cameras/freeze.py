"""Notices a camera that keeps delivering one picture."""

import numpy as np

from harf.core.arrays import Image
from harf.core.frame import Frame

_SAMPLE_STEP = 8
_BLACK_LEVEL = 20


class FreezeWatch:
    """Outlives a reopening, so a camera that comes back with the same picture is still frozen."""

    def __init__(self) -> None:
        self._sample: Image = np.empty(0)
        self._changed_at = 0.0

    def seconds_unchanged(self, frame: Frame) -> float:
        previous, self._sample = self._sample, frame.pixels[::_SAMPLE_STEP, ::_SAMPLE_STEP].copy()
        # Sensor noise makes any two live frames differ, but compression erases it under a lens cap.
        if not np.array_equal(self._sample, previous) or self._sample.max() < _BLACK_LEVEL:
            self._changed_at = frame.time
        return frame.time - self._changed_at
