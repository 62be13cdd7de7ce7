"""Whether the pupil is lit, judged from a few hundred pixels, with or without a hand in view."""

import math
from typing import Literal

import cv2
import numpy as np

from harf.core.arrays import Image
from harf.core.hand import FINGERS, WRIST, Hand

LightFault = Literal["light", "backlit"]

_CELLS = (32, 24)
_FINER = 5  # enough to see the eyes in a niqab
_FINE_CELLS = (_FINER * _CELLS[0], _FINER * _CELLS[1])
_PALM = [WRIST, *(joints[0] for joints in FINGERS.values())]

# Levels are of a pixel's brightest channel. Tuned on karsl, closeup and word-signs, whose light was edited.
_LIT, _SHADOW, _GLARE = 90, 85, 245
_LIT_SHARE = 0.02
"""Little more than a hand: a dark wall behind a lit pupil is not dim."""
_GLARE_SHARE = 0.1
_DIM_HAND, _DIM_ROOM_SHARE = 45, 0.25
_CHANGE = 25
_FEWEST_CELLS = 2
_GLARE_MEMORY_SECONDS = 8.0
_REACH = 6  # cells from the edge of a figure to its face
_SKIN_RED, _SKIN_WARMTH = 60, 20  # warmth is red above blue: shadow takes a skin's colour with its light
_FEWEST_SKIN_SAMPLES = 20


class LightMeter:
    """A window alone is no fault: a shadow must have come before it, and show no lit skin."""

    def __init__(self) -> None:
        self.moved_at = -math.inf
        self._levels: Image | None = None
        self._glared_at = np.full(_CELLS[::-1], -np.inf)

    def look(self, pixels: Image, hand: Hand | None, now: float) -> LightFault | None:
        levels = _levels(cv2.resize(pixels, _CELLS, interpolation=cv2.INTER_LINEAR))
        before, self._levels = self._levels, levels
        if before is not None and np.count_nonzero(cv2.absdiff(levels, before) > _CHANGE) >= _FEWEST_CELLS:
            self.moved_at = now
        lit_share = np.count_nonzero(levels > _LIT) / levels.size
        if lit_share < _LIT_SHARE:
            return None if hand and _levels(_palm(pixels, hand)).mean() > _LIT else "light"
        glare = levels >= _GLARE
        if np.count_nonzero(glare) >= _GLARE_SHARE * levels.size:
            self._glared_at[glare] = now
            is_backlit = _is_in_shadow(_palm(pixels, hand)) if hand else self._has_shadow(pixels, levels, now)
            return "backlit" if is_backlit else None
        if hand and lit_share < _DIM_ROOM_SHARE and _levels(_palm(pixels, hand)).mean() < _DIM_HAND:
            return "light"  # a lamp or a screen is lit, and the pupil is not
        return None

    def _has_shadow(self, pixels: Image, levels: Image, now: float) -> bool:
        """Lit skin is what tells black clothes before a white wall from a shadow before a window."""
        columns = np.nonzero((levels < _SHADOW) & (self._glared_at > now - _GLARE_MEMORY_SECONDS))[1]
        if len(columns) < _FEWEST_CELLS:
            return False
        fine = cv2.blur(cv2.resize(pixels, _FINE_CELLS, interpolation=cv2.INTER_NEAREST), (2, 2))
        left, right = max(int(columns.min()) - _REACH, 0), int(columns.max()) + 1 + _REACH
        return bool(_is_lit_skin(fine[:, left * _FINER : right * _FINER]).sum() < _FEWEST_SKIN_SAMPLES)


def _levels(pixels: Image) -> Image:
    return np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])


def _palm(pixels: Image, hand: Hand) -> Image:
    """Pixels from halfway between the palm's middle and each of its corners."""
    corners = hand.points[_PALM]
    xs, ys = ((corners + corners.mean(axis=0)) / 2).astype(int).T
    return pixels[ys.clip(0, pixels.shape[0] - 1), xs.clip(0, pixels.shape[1] - 1)]


def _is_lit_skin(pixels: Image) -> Image:
    blue, red = pixels[..., 0], pixels[..., 2]
    return (red > _SKIN_RED) & (red < _GLARE) & (red.astype(np.int16) - blue > _SKIN_WARMTH)


def _is_in_shadow(palm: Image) -> bool:
    return bool(_levels(palm).mean() < _SHADOW and not _is_lit_skin(palm).any())
