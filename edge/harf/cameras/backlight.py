"""Back-light compensation for a camera that has none: more exposure while the pupil is a silhouette."""

import math

import numpy as np

from harf.core.frame import Frame

MAX_STOPS = 1.5
"""Black clothes before a bright wall also look back-lit, and more than this would burn out the hand."""
STEP_STOPS = 0.5
LOOK_SECONDS = 1.0
"""Time for the camera's own exposure to settle after a step."""

# Levels of 255, not tuned on a camera. Each pair is more than a step apart, so that nothing hunts.
_DARK, _LIT = 50, 80
_BRIGHT, _DULL = 140, 110
_MID_TONE_SHARE = 0.05
_SAMPLE_STEP = 16


class Backlight:
    def __init__(self) -> None:
        self._stops = 0.0
        self._looked_at = -math.inf

    def adjust(self, frame: Frame) -> float | None:
        """The stops to add to the camera's own exposure, when they change."""
        if frame.time - self._looked_at < LOOK_SECONDS:
            return None
        self._looked_at = frame.time
        levels = frame.pixels[::_SAMPLE_STEP, ::_SAMPLE_STEP].mean(axis=2)
        height, width = levels.shape
        is_middle = np.zeros(levels.shape, bool)
        is_middle[height // 5 :, width // 4 : -width // 4] = True
        middle, surround = levels[is_middle], levels[~is_middle]
        # A pupil fills a third of the middle, and a window a fifth of the rest, which a lit hand does not.
        pupil, window = np.percentile(middle, 33), np.percentile(surround, 80)
        # Dark clothes in a good light come with a lit face and hand. A silhouette has neither.
        has_mid_tones = np.mean((middle > _LIT) & (middle < 0.8 * window)) > _MID_TONE_SHARE
        if pupil < _DARK and window > _BRIGHT and not has_mid_tones and self._stops < MAX_STOPS:
            self._stops += STEP_STOPS
        elif (pupil > _LIT or window < _DULL) and self._stops > 0:
            self._stops -= STEP_STOPS
        else:
            return None
        return self._stops
