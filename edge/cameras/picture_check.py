"""Notices a camera that delivers frames with nothing new in them."""

import numpy as np

from edge.cameras.camera import CameraFault
from edge.cameras.frame import Frame

PATIENCE_SECONDS = 3.0
DARKEST_USEFUL_LEVEL = 20
"""Of the brightest sample. A covered lens stays below it, video black (16) included."""
_SAMPLE_STEP = 8


class PictureCheck:
    """Outlives a reopening, so a camera that comes back with the same picture is still called frozen."""

    def __init__(self) -> None:
        self._previous: Frame | None = None
        self._lit_at = self._changed_at = 0.0

    def fault(self, frame: Frame, name: str) -> CameraFault | None:
        previous, self._previous = self._previous, frame
        sample = frame.pixels[::_SAMPLE_STEP, ::_SAMPLE_STEP]
        dark = sample.max() < DARKEST_USEFUL_LEVEL
        if previous is None or not dark:
            self._lit_at = frame.time
        # Sensor noise makes any two live frames differ. Compression can erase it from black ones.
        if (
            previous is None
            or dark
            or not np.array_equal(sample, previous.pixels[::_SAMPLE_STEP, ::_SAMPLE_STEP])
        ):
            self._changed_at = frame.time
        if frame.time - self._lit_at > PATIENCE_SECONDS:
            return CameraFault("dark", f"{name} sees only black; uncover its lens or switch on a light.")
        if frame.time - self._changed_at > PATIENCE_SECONDS:
            return CameraFault("frozen", f"{name} repeats one picture; unplug it and plug it in again.")
        return None
